"""Turns the SCENE words and scene options of a command into things that can be drawn."""

import argparse
import json
import os
import re
import subprocess
import urllib.parse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Optional

from .demo_options import DemoOptions
from .menu import Entry
from .messages import Failure, Report, UsageError, count, note, printable
from .products import BAKER, BUNNY, PANEL_PROGRAM, Products, host_program, kernel
from .programs import Command, check_status, started

VIEWER = "model"  # The demo that draws a model.
WITH_BUNNY = {VIEWER, "tour"}

# The launcher gives these words to the host programs itself.
RESERVED_OPTIONS = {"check", "list-options", "model", "out", "window"}


@dataclass(frozen=True)
class Scene:
    name: str
    summary: str
    demo: str
    options: dict[str, str] = field(default_factory=dict)
    model: Optional[Path] = None
    model_bytes: int = 0  # The memory that it takes to draw the model, if it goes into an image.

    def command(self, products: Products, *words: str) -> list[str]:
        """The host program that draws it, with its arguments."""
        return [
            str(products.folder / host_program(self.demo)),
            *(f"{name}={value}" for name, value in self.options.items()),
            *([f"model={self.model}"] if self.model else []),
            *words,
        ]

    def entry(self, products: Products) -> Entry:
        path = products.folder / kernel(self.demo)
        return Entry(self.name, self.summary, path, self.options, self.model)


def encode(text: str) -> str:
    """Leaves nothing that means anything to GRUB or splits a word. Good values are unchanged."""
    return urllib.parse.quote(os.fsencode(text).decode(errors="replace"), safe=",+")


class Request(NamedTuple):
    """A SCENE word, and the `name=value` words that follow it."""

    word: str
    options: tuple[tuple[str, str], ...] = ()

    def describe(self) -> str:
        return " ".join(f"{name}={urllib.parse.unquote(value)}" for name, value in self.options)


def read_requests(words: Sequence[str]) -> list[Request]:
    """Without repeats. A file wins over an option of its name."""
    requests: list[Request] = []
    for word in words:
        name, _, value = word.partition("=")
        if not re.fullmatch(r"[a-z][a-z0-9-]*=.*", word, re.DOTALL) or os.path.exists(word):
            requests.append(Request(word))
        elif not requests:
            raise UsageError(f"{printable(word)} is an option of the SCENE before it, and has none")
        elif name in RESERVED_OPTIONS:
            raise UsageError(f"{name} is no option of a scene")
        else:
            last = requests[-1]
            requests[-1] = Request(last.word, (*last.options, (name, encode(value))))
    return list(dict.fromkeys(requests))


def add_baking_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--up", choices=["y", "z"], help="the model's up axis, if not its file's")
    parser.add_argument(
        "--double-sided", action="store_true", help="keep the back faces of a model's open meshes"
    )


def check_readable(path: str) -> None:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except OSError as error:
        raise Failure(f"cannot read {printable(path)}: {error.strerror}") from error


def output_of(command: Command) -> bytes:
    with started(command, stdout=subprocess.PIPE) as process:
        output: bytes = process.communicate()[0]
    check_status(command, process.returncode)
    return output


def bake(products: Products, args: argparse.Namespace, model: str, out: Path) -> Report:
    """Returns the baker's summary."""
    (baker,) = products.get(BAKER)
    choices = (["--up", args.up] if args.up else []) + ["--double-sided"] * args.double_sided
    summary: Report = json.loads(output_of([baker, *choices, "--json", "--out", out, "--", model]))
    return summary


def suggest_shading(summary: Report, options: dict[str, str]) -> None:
    if summary["pbr"] and "shading" not in options:
        note("It has physically based materials: try drawing it with --shading pbr.")


def is_baked(word: str) -> bool:
    return word.lower().endswith(".tsm")


def may_be_demo(word: str) -> bool:
    return re.fullmatch(r"[\w-]+", word) is not None


def ask_demo(products: Products, demo: str, options: dict[str, str]) -> DemoOptions:
    """Its host program has to be built. That fails, saying why, if any of `options` is bad."""
    command = Scene(demo, "", demo, options).command(products, "check=on", "list-options=on")
    return DemoOptions.parse(output_of(command))


def check_is_file(word: str, demos: Iterable[str]) -> None:
    if not os.path.exists(word):
        raise UsageError(f"{word} is neither a demo nor a file. The demos: {', '.join(demos)}")


def describe_options(products: Products, words: Sequence[str]) -> Iterator[str]:
    """A paragraph of help for each demo among `words`, and one for all the models."""
    products.require()
    demos = products.demos()
    words = [request.word for request in read_requests(words)]
    for word in words:
        if may_be_demo(word) and word not in demos:
            check_is_file(word, demos)
    for demo in dict.fromkeys(word if word in demos else VIEWER for word in words):
        products.get(host_program(demo))
        title = "a model" if demo == VIEWER else demo
        yield ask_demo(products, demo, {}).describe(title)


class Stage:
    """The scenes of one command. Whatever is quick to refuse is refused before any model bakes."""

    def __init__(self, products: Products, args: argparse.Namespace, work: Path) -> None:
        self.products, self.args, self.work = products, args, work
        self._baked: dict[str, Path] = {}

    def prepare(self, words: Sequence[str], groups: Sequence[str] = ()) -> list[Scene]:
        """`groups` are the packages that the command needs besides. No words mean every demo."""
        requests = read_requests(words)
        files = [request.word for request in requests if not may_be_demo(request.word)]
        for file in files:
            check_readable(file)
        self.products.require(*groups, *(["models"] if not all(map(is_baked, files)) else []))

        demos = self.products.demos()
        requests = requests or [Request(name) for name in demos]
        words = [request.word for request in requests]
        for word in words:
            if word not in demos and word not in files:
                check_is_file(word, demos)
                self.products.require("models")
        programs = dict.fromkeys(word if word in demos else VIEWER for word in words)
        for_image = "image" in groups
        self._build(list(programs), for_image)
        for request in requests:
            demo = request.word if request.word in demos else VIEWER
            options = self._options(request)
            if not ask_demo(self.products, demo, options).has_effects:
                self._note_unused_effects(demo, options)
        if all(word in demos or is_baked(word) for word in words):
            self._note_unused_baking_choices()
        scenes = []
        for request in requests:
            is_demo = request.word in demos
            scene = self._demo(request, demos[request.word]) if is_demo else self._model(request)
            scene = self._measured(scene, scene.model) if for_image and scene.model else scene
            scenes.append(replace(scene, summary=request.describe() or scene.summary))
        return scenes

    def _options(self, request: Request) -> dict[str, str]:
        return {**self.args.options, **dict(request.options)}

    def _note_unused_effects(self, demo: str, options: dict[str, str]) -> None:
        """It is no error, because one set of options goes to every scene of a menu."""
        for name, value in ("shading", "pbr"), ("shadows", "on"):
            if options.get(name) == value:
                note(f"--{name} {value} changes nothing in {demo}, which has no such effect.")

    def _note_unused_baking_choices(self) -> None:
        for flag, given in ("--up", self.args.up), ("--double-sided", self.args.double_sided):
            if given:
                note(f"{flag} changes nothing: it applies when a model file is baked.")

    def _build(self, demos: Sequence[str], with_kernels: bool) -> None:
        if not demos or not set(demos) <= set(self.products.demos()):
            raise Failure(f"this build of Tessera lacks the {VIEWER} demo; see Meson's -Ddemos")
        kernels = [*map(kernel, demos), PANEL_PROGRAM] if with_kernels else []
        self.products.get(*map(host_program, demos), *kernels)

    def _demo(self, request: Request, summary: str) -> Scene:
        name, options = request.word, self._options(request)
        if name in WITH_BUNNY and self.products.has(BUNNY):
            (bunny,) = self.products.get(BUNNY)
            named = {"name": name} if name == VIEWER else {}
            return Scene(name, summary, name, {**named, **options}, bunny)
        return Scene(name, summary, name, options)

    def _model(self, request: Request) -> Scene:
        """A file is baked once, however many entries it has."""
        file, options = request.word, self._options(request)
        if file not in self._baked and not is_baked(file):
            self._baked[file] = self.work / f"model-{len(self._baked)}.tsm"
            suggest_shading(bake(self.products, self.args, file, self._baked[file]), options)
        name, baked = os.path.basename(file), self._baked.get(file, Path(file))
        return Scene(name, "", VIEWER, {"name": encode(name), **options}, baked)

    def _measured(self, scene: Scene, model: Path) -> Scene:
        """Has the viewer draw one pixel of a model. So a damaged file never gets into an image,
        and a baked one needs no model library."""
        named = {"name": scene.options["name"]} if "name" in scene.options else {}
        trial = replace(scene, options={**named, "size": "1x1"})
        result = json.loads(output_of(trial.command(self.products)).splitlines()[-1])
        summary = scene.summary or count(result["triangles"], "triangle")
        # Never less than the baker's summary says, which allows for the file twice.
        model_bytes = max(result["memory_used"], 2 * model.stat().st_size)
        return replace(scene, summary=summary, model_bytes=model_bytes)
