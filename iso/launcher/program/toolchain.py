"""Compiles and links C for one port."""

import os
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from ..messages import Failure
from ..processes import Command, Outcome, run_together, run_tool
from ..products import SOURCE, Products, glut_archive
from . import opengl
from .widths import Compilations, check_calls, share_variables

WIDER = ["sse2", "avx2", "avx512"]

# An installation keeps these at the same places as a checkout. The last is for demos.
INCLUDES = [f"-I{SOURCE}/{part}/include" for part in ("core", "gfx", "gl")]
INCLUDES += [f"-idirafter{SOURCE}"]
KERNEL_SCRIPT = SOURCE / "arch/x86_64/kernel.ld"

# All but the shaders is dropped. A variable then seems never to change, yet has to stay one.
SHADERS_ONLY = ["-fwhole-program", "-fno-ipa-reference-addressable", "-Dmain=tsr_unused_main"]

# The same pixels, for a fraction of the compiler's time.
UNHURRIED = ["-O1", "-DTSR_QUICK_BUILD"]


def operand(path: str) -> str:
    """GCC takes -x.c for an option, and @x.c for a file of them."""
    return os.path.join(".", path) if path.startswith(("-", "@")) else path


def pass_on(outcomes: Sequence[Outcome], explanation: str = "") -> None:
    """Shows the compiler's messages, and ends the command if it failed."""
    for outcome in outcomes:
        sys.stderr.buffer.write(os.fsencode(outcome.messages))
    sys.stderr.buffer.flush()
    if not all(outcome.succeeded for outcome in outcomes):
        raise Failure(explanation)


def assembly_paths(out: Path) -> list[Path]:
    return [Path(f"{out}.{simd}.s") for simd in ["scalar", *WIDER]]


def read_widths(file: str, out: Path) -> Compilations:
    scalar, *wider = (os.fsdecode(path.read_bytes()) for path in assembly_paths(out))
    return Compilations(file, scalar, wider)


def join_widths(compiled: Compilations, out: Path) -> None:
    assemblies, statics = share_variables(compiled)
    for path, assembly in zip(assembly_paths(out), assemblies):
        path.write_bytes(os.fsencode(assembly))
    pass_on(run_together([["gcc", "-c", path, "-o", f"{path}.o"] for path in assembly_paths(out)]))
    scalar, *wider = (f"{path}.o" for path in assembly_paths(out))
    for copy in wider:  # A constructor is to run once.
        run_tool(["objcopy", "-R", ".init_array*", "-R", ".fini_array*", copy])
    run_tool(["ld", "-r", "-o", out, scalar, *wider])
    if statics:
        run_tool(["objcopy", *(f"--localize-symbol={name}" for name in statics), out])


class Toolchain:
    """Shaders are fully optimised for the instruction sets in `fast`."""

    def __init__(
        self, products: Products, port: str, cflags: Sequence[str], fast: Collection[str] = WIDER
    ) -> None:
        self.products, self.port, self.cflags, self.fast = products, port, cflags, fast
        self.uses_opengl = False  # Until a file that is compiled includes its header.
        self.flags = products.flags()
        self.gcc = ["gcc", *(["-fdiagnostics-color=always"] if sys.stderr.isatty() else [])]
        if f"{port}-compile" not in self.flags:
            raise Failure("this build of Tessera has no kernels: it was made with no cross file")
        self.system = self.flags[f"{port}-compile"]
        if port == "kernel":
            # The system's own folder comes last, for libraries that are only a header.
            own = run_tool(["gcc", "-print-file-name=include"]).strip()
            self.system += ["-nostdinc", "-isystem", own, "-idirafter", "/usr/include"]

    def compile(self, files: Sequence[str], folder: Path) -> list[Path]:
        """An object for each file. Each file's messages are shown once, not once for each width."""
        objects = [folder / f"{self.port}-{n}.o" for n in range(len(files))]
        probes = [Path(f"{out}.i") for out in objects]
        probed = run_together(
            [self._command(file, "scalar", "-E", "-o", str(i)) for file, i in zip(files, probes)]
        )
        texts = [i.read_bytes() if i.exists() else b"" for i in probes]
        with_shaders = [b"simd/scalar.h" in text for text in texts]
        self.uses_opengl = any(map(opengl.is_used, texts, [each.messages for each in probed]))
        if self.uses_opengl:
            self.products.require("opengl", "opengl-programs")
        jobs = [
            self._jobs(file, out, shaders)
            for file, out, shaders in zip(files, objects, with_shaders)
        ]
        outcomes = iter(run_together([command for commands in jobs for command in commands]))
        by_file = [[next(outcomes) for _ in commands] for commands in jobs]
        pass_on([min(each, key=lambda outcome: outcome.succeeded) for each in by_file])
        compiled = {
            out: read_widths(file, out)
            for file, out, shaders in zip(files, objects, with_shaders)
            if shaders
        }
        check_calls(list(compiled.values()))
        for out, widths in compiled.items():
            join_widths(widths, out)
        return objects

    def link(self, objects: Sequence[Path], runtime: Path, out: Path, mesa: bool = False) -> None:
        """With `mesa`, a process gets llvmpipe in place of Tessera's OpenGL."""
        script = ["-T", str(KERNEL_SCRIPT)] if self.port == "kernel" else []
        how = ["-no-pie", *self.flags[f"{self.port}-link"], *script]
        own = self._with_opengl(mesa) if self.uses_opengl else self.cflags
        libraries = [*own, str(runtime), *self.flags[f"{self.port}-libraries"]]
        (linked,) = run_together([[*self.gcc, *how, "-o", out, *objects, *libraries]])
        pass_on([linked], opengl.explain_link(linked.messages) if self.uses_opengl else "")

    def _with_opengl(self, mesa: bool) -> list[str]:
        (archive,) = self.products.get(glut_archive("mesa" if mesa else self.port))
        glu = self.products.flags()["glu"]
        return [*opengl.link_flags(self.cflags), *glu, str(archive), *["-lOSMesa"] * mesa]

    def _command(self, file: str, simd: str, *last: str) -> Command:
        """The user's flags may replace the first ones here, but not those that exactness needs."""
        width = self.flags[simd] if last[0] != "-c" else []
        dialect = opengl.OLD_C if self.uses_opengl else ["-Werror=main"]
        common = "-fcommon" if self.uses_opengl and last[0] == "-c" else "-fno-common"
        return [
            *(*self.gcc, "-O2", "-g1", *dialect, *INCLUDES, *self.cflags, *self.system),
            *(*self.flags["exact"], "-fno-lto", common, *width),
            *(*last, "-x", "c", operand(file)),
        ]

    def _jobs(self, file: str, out: Path, shaders: bool) -> list[Command]:
        if not shaders:
            return [self._command(file, "scalar", "-c", "-o", str(out))]
        jobs = [self._command(file, "scalar", "-S", "-fno-ipa-reference-addressable", "-o",
                              f"{out}.scalar.s")]
        for simd in WIDER:
            effort = [] if simd in self.fast else UNHURRIED
            how = ["-S", "-w", "-g0", *SHADERS_ONLY, *effort, "-o", f"{out}.{simd}.s"]
            jobs.append(self._command(file, simd, *how))
        return jobs
