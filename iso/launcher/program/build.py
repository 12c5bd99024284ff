"""From a program's sources to an executable for a port, and the pack that goes with it."""

import argparse
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..messages import Failure, UsageError, printable
from ..processes import run_tool
from ..products import Products, runtime
from .pack import Item, Kind, write_pack
from .places import list_places
from .sources import Sources
from .toolchain import WIDER, Toolchain

MULTIBOOT2_MAGIC = bytes.fromhex("d65052e8")
MULTIBOOT2_SEARCH = 32768

# The flag of /proc/cpuinfo that decides each wider instruction set, widest first.
CPU_FLAGS = {"avx512": "avx512vl", "avx2": "avx2", "sse2": "sse2"}

# The last port is the host again, with Mesa's OpenGL in place of Tessera's.
SUFFIXES = {"host": "", "kernel": ".elf", "mesa": "-mesa"}


class Built(NamedTuple):
    executable: Path
    pack: Path
    is_demo: bool  # It defines `this_demo` and no `main`, and may have options of its own.
    variable_bytes: int


def add_cflags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cflags",
        action="append",
        nargs="?",
        const="",
        default=[],
        metavar="FLAGS",
        help="for the compiler and the linker of a program, split as a shell would",
    )


def cflags_of(args: argparse.Namespace) -> list[str]:
    try:
        return [flag for text in args.cflags for flag in shlex.split(text)]
    except ValueError as error:
        raise UsageError(f"cannot split --cflags into words: {error}") from error


def widest_here() -> str:
    flags = Path("/proc/cpuinfo").read_text().split()
    return next(simd for simd, flag in CPU_FLAGS.items() if flag in flags)


class Builder:
    """Builds one program in a folder of its own. Its name there is the folder's."""

    def __init__(
        self, sources: Sources, products: Products, args: argparse.Namespace, folder: Path
    ) -> None:
        self.sources, self.products, self.args, self.folder = sources, products, args, folder
        self._compiled: dict[str, tuple[Toolchain, list[Path]]] = {}
        folder.mkdir()

    def build(self, port: str, assets: Sequence[Item], simd: str = "auto") -> Built:
        """A process will use one instruction set. A kernel may meet any."""
        out = self.folder / (self.folder.name + SUFFIXES[port])
        fast = WIDER if port == "kernel" else [widest_here() if simd == "auto" else simd]
        if self.sources.linked:
            self._check_linked(port)
            program, is_demo = Path(self.sources.linked).absolute(), False
        else:
            program, is_demo = out, self._compile(port, fast, out)

        places, pack = self.folder / "places", self.folder / f"{port}.pack"
        places.write_bytes(list_places(program, self.folder))
        write_pack([*assets, Item(Kind.PLACES, "", places)], pack)
        if port != "kernel":
            return Built(program, pack, is_demo, 0)
        run_tool(["objcopy", "--strip-all", program, out])  # GRUB would load the symbols too.
        return Built(out, pack, is_demo, int(run_tool(["size", out]).split("\n")[1].split()[2]))

    def _compile(self, port: str, fast: Sequence[str], out: Path) -> bool:
        machine = "kernel" if port == "kernel" else "host"
        if machine not in self._compiled:
            toolchain = Toolchain(self.products, machine, cflags_of(self.args), fast)
            self._compiled[machine] = toolchain, toolchain.compile(self.sources.files, self.folder)
        toolchain, objects = self._compiled[machine]
        if port == "mesa" and not toolchain.uses_opengl:
            raise Failure(f"{printable(self.sources.name)} does not use OpenGL")
        listing = run_tool(["nm", "--defined-only", "--extern-only", *objects])
        entries = set(re.findall(r" (main|this_demo)$", listing, re.M))
        if not entries:
            raise Failure(f"{printable(self.sources.name)} has no `main`. Name all of its .c files")
        is_demo = "main" not in entries
        (archive,) = self.products.get(runtime("demo" if is_demo else "app", machine))
        toolchain.link(objects, archive, out, port == "mesa")
        return is_demo

    def _check_linked(self, port: str) -> None:
        name = printable(self.sources.linked)
        content = Path(self.sources.linked).read_bytes()
        is_kernel = MULTIBOOT2_MAGIC in content[:MULTIBOOT2_SEARCH]
        if b'{"event":' not in content or is_kernel != (port == "kernel"):
            package = "tessera-app-kernel" if port == "kernel" else "tessera-app"
            raise Failure(f"{name} is not linked with {package}, as this command needs")
