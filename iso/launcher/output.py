"""Output files hold the format that their names promise, and appear whole or not at all."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from .messages import Failure, UsageError, printable

# Extensions that promise no format. arch/host/extension.c has the same rule.
NEUTRAL_EXTENSIONS = {"bak", "bin", "dat", "new", "old", "out", "part", "temp", "tmp"}


def choose_format(out: Path, allowed: Sequence[str]) -> str:
    """The extension that `out` asks for, or the first of `allowed` if it asks for none, as
    /dev/stdout, frame.001 and a name from mktemp do."""
    asked = out.suffix[1:].lower()
    if not re.fullmatch("[a-z0-9]{1,5}", asked) or asked.isdigit() or asked in NEUTRAL_EXTENSIONS:
        return allowed[0]
    if asked not in allowed:
        raise UsageError(
            f"cannot write {printable(str(out))} in the format that its name asks for; "
            f"allowed: {', '.join('.' + extension for extension in allowed)}"
        )
    return asked


def is_standard_output(out: Path) -> bool:
    """Whether it leads to the pipe or file that standard output goes to."""
    try:
        return os.path.samestat(out.stat(), os.fstat(1)) and not out.is_char_device()
    except OSError:
        return False


def is_stream(out: Path) -> bool:
    """A device, a pipe or standard output, which is written to and never replaced."""
    return (out.exists() and not out.is_file()) or is_standard_output(out)


def check_readable(path: str) -> None:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except OSError as error:
        raise Failure(f"cannot read {printable(path)}: {error.strerror}") from error


def check_writable(out: Path, inputs: Iterable[str] = (), with_reports: bool = False) -> None:
    """Refuses a hopeless destination before any work is done for it."""
    name = printable(str(out))
    folder = out.resolve().parent
    if out.is_dir():
        raise Failure(f"cannot write {name}: it is a folder")
    if out.exists() and any(os.path.exists(path) and out.samefile(path) for path in inputs):
        raise UsageError(f"cannot write {name}: it is also the input")
    if is_standard_output(out):
        if with_reports:
            raise UsageError(f"cannot write {name}: --json is using standard output")
        return
    if not is_stream(out) and not folder.is_dir():
        raise Failure(f"cannot write {name}: its folder does not exist")
    if (out.exists() and not os.access(out, os.W_OK)) or (
        not is_stream(out) and not os.access(folder, os.W_OK)
    ):
        raise Failure(f"cannot write {name}: permission denied")


def publish(finished: Path, out: Path) -> None:
    """Puts a copy of `finished` in the place of `out`, in one step."""
    try:
        if is_standard_output(out):
            # Opening it again by name would empty a file that the shell appends to.
            sys.stdout.flush()
            with finished.open("rb") as source, open(1, "wb", closefd=False) as stream:
                shutil.copyfileobj(source, stream)
            return
        if is_stream(out):
            with finished.open("rb") as source, out.open("wb") as stream:
                shutil.copyfileobj(source, stream)
            return
        target = out.resolve()
        with tempfile.TemporaryDirectory(prefix=".tessera-", dir=target.parent) as beside:
            copy = shutil.copyfile(finished, Path(beside, "copy"))
            if target.exists():
                shutil.copymode(target, copy)
            os.replace(copy, target)
    except OSError as error:
        raise Failure(f"cannot write {printable(str(out))}: {error.strerror}") from error
