"""Builds, bakes and checks what a command's scenes need."""

import argparse
import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Optional

from .baking import bake, baking_choices, is_baked, suggest_options
from .demo_options import DemoOptions
from .messages import Failure, UsageError, count, note, printable
from .output import check_readable
from .processes import output_of
from .products import BLANK_PROGRAM, BUNNY, PANEL_PROGRAM, Products, host_program, kernel
from .program.assets import bake_assets, find_assets, needs_baking
from .program.build import Builder, Built
from .program.pack import Item
from .program.sources import find_sources, is_linked, is_program, is_source, sources_in
from .scenes import Request, Scene, encode, read_requests

VIEWER = "model"  # The demo that draws a model.
GLUT_DEMO = "gears"  # It is a demo only where the group "opengl" is.
WITH_BUNNY = {VIEWER, "tour"}

NAMES_IN_MODEL = {"name", "animation", "camera", "variant"}  # Options to check with it loaded.

PROGRAM_HEAP_BYTES = 320 << 20  # A guess at what it will ask of malloc.


def may_be_demo(word: str) -> bool:
    return re.fullmatch(r"[\w-]+", word) is not None


def ask_options(products: Products, scene: Scene) -> DemoOptions:
    """Its host program has to be built. That fails, saying why, if any of its options is bad."""
    return DemoOptions.parse(output_of(scene.command(products, "check=on", "list-options=on")))


def join_sources(requests: Sequence[Request]) -> list[Request]:
    """Without repeats. The first .c file stands for them all, and options may follow the last."""
    first = next((request.word for request in requests if is_source(request.word)), "")
    joined: list[Request] = []
    for request in requests:
        if is_source(request.word):
            request = request._replace(word=first)
            if joined and joined[-1] == Request(first):
                joined.pop()
        joined.append(request)
    return list(dict.fromkeys(joined))


class Stage:
    """The scenes of one command. Whatever is quick to refuse is refused before any model bakes."""

    def __init__(self, products: Products, args: argparse.Namespace, work: Path) -> None:
        self.products, self.args, self.work = products, args, work
        self._baked: dict[str, Path] = {}
        self._builders: dict[str, Builder] = {}
        self._built: dict[tuple[str, str], Built] = {}
        self._assets = find_assets(args.asset)

    def prepare(self, words: Sequence[str], groups: Sequence[str] = ()) -> list[Scene]:
        """`groups` are the packages that the command needs besides. No words mean every demo."""
        requests, demos = self._survey(words, groups)
        port = "kernel" if "image" in groups else "host"
        ours = [request for request in requests if request.word not in self._builders]
        self._build_demos({r.word if r.word in demos else VIEWER: None for r in ours}, port)
        for request in ours:
            demo = request.word if request.word in demos else VIEWER
            self._check(Scene(demo, "", demo, self._options(request)))
        self._note_unused_arguments([request.word for request in ours], demos)

        scenes = []
        for request in requests:
            if request.word in self._builders:
                scene = self._program(request, port)
            else:
                is_demo = request.word in demos
                scene = self._demo(request, demos) if is_demo else self._model(request)
                scene = self._measured(scene, scene.model) if port == "kernel" else scene
            scenes.append(replace(scene, summary=request.describe() or scene.summary))
        return scenes

    def prepare_one(self, words: Sequence[str], groups: Sequence[str] = ()) -> Scene:
        if len(requests := join_sources(read_requests(words))) > 1:
            raise UsageError(f"{printable(requests[1].word)} is a second SCENE, and this takes one")
        return self.prepare(words, groups)[0]

    def prepare_with_mesa(self, words: Sequence[str]) -> tuple[Scene, Scene]:
        """One program, on Tessera's OpenGL and on llvmpipe."""
        for request in read_requests(words):
            check_readable(request.word)
            if not is_program(request.word) or is_linked(request.word):
                raise UsageError(f"{printable(request.word)} is neither a .c file nor a folder")
        ours = self.prepare_one(words, ["opengl", "mesa", "mesa-programs"])
        if not self._builders:
            raise UsageError(f"{ours.name} is the demo. For that folder, write ./{ours.name}")
        built = self._build(next(iter(self._builders)), "mesa")
        return ours, replace(ours, program=built.executable, model=built.pack)

    def describe_options(self, words: Sequence[str]) -> Iterator[str]:
        """A paragraph of help for each demo and program among `words`, and one for all models."""
        names = [request.word for request in join_sources(read_requests(words))]
        self.products.require(*self._groups_for_demos(names))
        demos = self.products.demos()
        self._check_names(names, demos)
        self._find_programs(words, demos)
        for name in dict.fromkeys(n if n in [*demos, *self._builders] else VIEWER for n in names):
            if name in self._builders:
                self.products.require("programs")
                scene = Scene(name, "", "", program=self._build(name, "host").executable)
            else:
                self.products.get(host_program(name))
                scene = Scene("a model" if name == VIEWER else name, "", name)
            yield ask_options(self.products, scene).describe(printable(scene.name))

    def _survey(
        self, words: Sequence[str], groups: Sequence[str]
    ) -> tuple[list[Request], dict[str, str]]:
        """Gets the packages. Which plain words are demos is known only after the first of them."""
        names = [request.word for request in read_requests(words)]
        files = [name for name in names if not may_be_demo(name)]
        for file in files:
            check_readable(file)
        self._find_programs(files, ())
        self.products.require(*groups, *self._groups_for(files), *self._groups_for_demos(names))

        demos = self.products.demos()
        self._check_names(names, demos)
        self._find_programs(names, demos)
        if late := [name for name in names if name not in demos and name not in files]:
            self.products.require(*self._groups_for(late))
        for name in names:
            if name in demos and os.path.isdir(name) and sources_in(name):
                note(f"{name} is the demo. For the program in that folder, write ./{name}")
        return join_sources(read_requests(words)) or [Request(name) for name in demos], demos

    def _check_names(self, names: Sequence[str], demos: Collection[str]) -> None:
        for name in names:
            if may_be_demo(name) and name not in demos and not os.path.exists(name):
                raise UsageError(
                    f"{name} is neither a demo nor a file. The demos: {', '.join(demos)}"
                )

    def _find_programs(self, words: Sequence[str], demos: Collection[str]) -> None:
        for request in join_sources(read_requests(words)):
            word = request.word
            if word not in demos and word not in self._builders and is_program(word):
                sources = find_sources(word, [request.word for request in read_requests(words)])
                folder = self.work / f"program-{len(self._builders)}"
                self._builders[word] = Builder(sources, self.products, self.args, folder)

    def _groups_for(self, files: Sequence[str]) -> list[str]:
        programs = [file for file in files if file in self._builders or is_source(file)]
        models = [file for file in files if file not in programs and not is_baked(file)]
        if programs:
            models += filter(needs_baking, self._assets)
        return ["programs"] * bool(programs) + ["models"] * bool(models)

    def _groups_for_demos(self, names: Sequence[str]) -> list[str]:
        """No names mean every demo that there can be."""
        wanted = GLUT_DEMO in names if names else self.products.can_have("opengl")
        return ["opengl"] * wanted

    def _options(self, request: Request) -> dict[str, str]:
        return {**self.args.options, **dict(request.options)}

    def _check(self, scene: Scene) -> None:
        """An unused effect is no error, since one set of options goes to each scene of a menu."""
        if not ask_options(self.products, scene).has_effects:
            for name, value in ("shading", "pbr"), ("shadows", "on"):
                if scene.options.get(name) == value:
                    where = printable(scene.name)
                    note(f"--{name} {value} changes nothing in {where}, which has no such effect.")

    def _note_unused_arguments(self, words: Sequence[str], demos: Collection[str]) -> None:
        bakes_assets = self._builders and any(map(needs_baking, self._assets))
        if not bakes_assets and all(word in demos or is_baked(word) for word in words):
            for flag in baking_choices(self.args):
                note(f"{flag} changes nothing: it applies when a model file is baked.")
        for flag, given in ("--asset", self.args.asset), ("--cflags", self.args.cflags):
            if given and not self._builders:
                note(f"{flag} changes nothing: it applies to a program of your own.")

    def _build_demos(self, demos: Collection[str], port: str) -> None:
        if not set(demos) <= set(self.products.demos()) or not (demos or self._builders):
            raise Failure(f"this build of Tessera lacks the {VIEWER} demo; see Meson's -Ddemos")
        kernels = [*map(kernel, demos), PANEL_PROGRAM] if port == "kernel" else []
        if names := [*map(host_program, demos), *kernels]:
            self.products.get(*names)

    def _demo(self, request: Request, summaries: dict[str, str]) -> Scene:
        name, options = request.word, self._options(request)
        if name in WITH_BUNNY and self.products.has(BUNNY):
            (bunny,) = self.products.get(BUNNY)
            named = {"name": name} if name == VIEWER else {}
            return Scene(name, summaries[name], name, {**named, **options}, bunny)
        return Scene(name, summaries[name], name, options)

    def _model(self, request: Request) -> Scene:
        """A file is baked once, however many entries it has."""
        file, options = request.word, self._options(request)
        if file not in self._baked and not is_baked(file):
            self._baked[file] = self.work / f"model-{len(self._baked)}.tsm"
            summary = bake(self.products, self.args, file, self._baked[file])
            if "frames" in options or self.args.draws_one_frame:
                suggest_options(summary, options)
        name, baked = os.path.basename(file), self._baked.get(file, Path(file))
        return Scene(name, "", VIEWER, {"name": encode(name), **options}, baked)

    def _measured(self, scene: Scene, model: Optional[Path]) -> Scene:
        """Has the viewer draw one pixel of a model. So a damaged file never gets into an image,
        and a baked one needs no model library."""
        if not model:
            return scene
        named = {name: value for name, value in scene.options.items() if name in NAMES_IN_MODEL}
        trial = replace(scene, options={**named, "size": "1x1"})
        result = json.loads(output_of(trial.command(self.products)).splitlines()[-1])
        summary = scene.summary or count(result["triangles"], "triangle")
        # Under UEFI, GRUB keeps a quarter of the memory while it loads the file.
        model_bytes = max(result["memory_used"], model.stat().st_size * 4 // 3)
        return replace(scene, summary=summary, model_bytes=model_bytes)

    @cached_property
    def _baked_assets(self) -> list[Item]:
        return bake_assets(self._assets, self.products, self.args, self.work)

    def _build(self, word: str, port: str, simd: str = "auto") -> Built:
        if (word, port) not in self._built:
            self._built[word, port] = self._builders[word].build(port, self._baked_assets, simd)
        return self._built[word, port]

    def _program(self, request: Request, port: str) -> Scene:
        """A kernel's options are checked on the host: a demo's by itself, others by any program."""
        name, options = self._builders[request.word].sources.name, self._options(request)
        built = self._build(request.word, port, options.get("simd", "auto"))
        named = {} if built.is_demo else {"name": encode(name)}
        if port == "kernel" and not built.is_demo and "size" not in options:
            named["fill"] = "off"  # The menu gives every kernel a size.
        needed = PROGRAM_HEAP_BYTES + built.variable_bytes + 2 * built.pack.stat().st_size
        scene = Scene(name, "", "", {**named, **options}, built.pack, needed, built.executable)
        if built.is_demo:
            judge = self._build(request.word, "host", "scalar").executable
        else:
            (judge,) = self.products.get(BLANK_PROGRAM)
        self._check(replace(scene, model=None, program=judge))
        return scene
