"""Reads the command line, runs one command, and turns its failure into one message."""

import argparse
import os
import re
import signal
import tempfile
from pathlib import Path
from typing import NoReturn

from .commands import bake, bench, compare, compile, iso, new, render, run, test, view
from .messages import Failure, UsageError, note, printable
from .products import find_products
from .scenes import RESERVED_OPTIONS, encode
from .stage import Stage

# Each has a docstring, SUMMARY, add_arguments(parser) and main(args, products, work). One that
# calls add_scene_options or add_demo_options gets every option that it does not know in
# `args.options`.
COMMANDS = {
    "run": run,
    "iso": iso,
    "render": render,
    "view": view,
    "bake": bake,
    "new": new,
    "compile": compile,
    "compare": compare,
    "bench": bench,
    "test": test,
}

OVERVIEW = """usage: tessera COMMAND [ARGUMENTS]

{commands}

A SCENE is a demo's name, a model file, a baked .tsm file, or a program: .c files or a folder.
`tessera COMMAND --help` describes a command, and with a SCENE adds its options.
Exit status: 0 done, 1 failed, 2 wrong usage."""

RESERVED_BY_COMMAND = {"bench": {"llvmpipe", "scene", "sweep"}}


class Parser(argparse.ArgumentParser):
    reserved = RESERVED_OPTIONS

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message)}. See `{self.prog} --help`")

    def parse(self, words: list[str]) -> argparse.Namespace:
        """Unlike argparse alone, it lets a value or an existing file begin with a minus sign."""
        own: list[str] = []
        operands: list[str] = []
        options: dict[str, str] = {}
        while words and words[0] != "--":
            word = words.pop(0)
            flag, equals, value = word.partition("=")
            action = self._option_string_actions.get(flag)
            if action is None and not re.fullmatch(r"--\w[\w-]*", flag):
                is_operand = not word.startswith("-") or os.path.exists(word)
                (operands if is_operand else own).append(word)
            elif action is not None and action.nargs == 0:
                own.append(word)
            else:
                if not equals and words and not re.fullmatch(r"--[\w-]*(=.*)?", words[0]):
                    value = words.pop(0)
                if action is None and self._takes_scene_option(flag[2:]):
                    options[encode(flag[2:])] = encode(value)
                else:
                    own.append(f"{flag}={value}" if value else flag)
        operands += words[1:]
        if self.get_default("runs_demos") and {"-h", "--help"} & set(own):
            self._help_with_scenes(operands)
        args = self.parse_args(own + (["--", *operands] if operands else []))
        args.options = options
        return args

    def _help_with_scenes(self, scenes: list[str]) -> NoReturn:
        """The shared part comes first, since the rest may have to wait for a build."""
        print(self.format_help(), flush=True)
        if scenes:
            with tempfile.TemporaryDirectory(prefix="tessera-") as work:
                args = argparse.Namespace(asset=[], cflags=[], options={})
                stage = Stage(find_products(), args, Path(work))
                print("\n\n".join(stage.describe_options(scenes)))
        else:
            print(f"A demo or a model has more: `{self.prog} SCENE --help` lists them.")
        self.exit()

    def _takes_scene_option(self, name: str) -> bool:
        return self.get_default("options") is not None and name not in self.reserved


def dispatch(words: list[str]) -> None:
    listing = "\n".join(f"  {name:<9}{module.SUMMARY}" for name, module in COMMANDS.items())
    if not words:
        raise UsageError("which command?\n" + OVERVIEW.format(commands=listing))
    if words[0] == "help" and len(words) > 1:
        words = [words[1], "--help", *words[2:]]
    name = words[0]
    if name in ("-h", "--help", "help"):
        print(OVERVIEW.format(commands=listing))
        return
    if name not in COMMANDS:
        raise UsageError(f"no command {printable(name)}. The commands: {', '.join(COMMANDS)}")

    command = COMMANDS[name]
    parser = Parser(
        prog=f"tessera {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.reserved = RESERVED_OPTIONS | RESERVED_BY_COMMAND.get(name, set())
    command.add_arguments(parser)
    args = parser.parse(words[1:])
    with tempfile.TemporaryDirectory(prefix="tessera-") as work:
        command.main(args, find_products(), Path(work))


def unwind(number: int, _frame: object) -> NoReturn:
    """Ends the command through its `with` blocks, which stop QEMU and remove unfinished files."""
    raise SystemExit(128 + number)


def main(words: list[str]) -> int:
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)
    try:
        dispatch(words)
    except Failure as failure:
        if str(failure):
            note(f"tessera: {failure}")
        return failure.status
    except OSError as error:
        subject = f"{printable(str(error.filename))}: " if error.filename else ""
        note(f"tessera: {subject}{error.strerror or error}")
        return Failure.status
    return 0
