"""Where the kernels and host programs come from: an installation, or a checkout's own build."""

import contextlib
import fcntl
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from .messages import Failure, note
from .processes import run_own, run_tool

SOURCE = Path(__file__).resolve().parents[2]
PACKAGES = SOURCE / "iso/packages.sh"

# Paths in a build directory. An installation keeps the same layout.
BAKER = "iso/baker/tessera-bake"
BENCHMARK = "iso/bench/tessera-bench"
BLANK_PROGRAM = "iso/sdk/tessera-blank"
BUNNY = "iso/bunny.tsm"
DEMO_LIST = "iso/demos.txt"
FLAG_LIST = "iso/sdk/flags.txt"
IMAGE = "tessera.iso"  # Every cross build has this target, and no other build does.
LEFT_OUT_LIST = "iso/left-out.txt"
PANEL_PROGRAM = "iso/panel.efi"

BUNNY_SOURCE = Path("/usr/share/glmark2/models/bunny.obj")

# The groups of packages.sh that Meson looks for. The others are needed only when running.
LIBRARY_GROUPS = {"models", "window", "bench", "units", "opengl", "mesa"}


def host_program(demo: str) -> str:
    return f"demos/tessera-{demo}"


def kernel(demo: str) -> str:
    return f"iso/{demo}.elf"


def runtime(kind: str, port: str) -> str:
    """What a user's "app" or "demo" is linked with."""
    return f"iso/sdk/libtessera-{kind}{'-kernel' * (port == 'kernel')}.a"


def glut_archive(port: str) -> str:
    """GLUT and OpenGL. The port "mesa" is the host, with llvmpipe for its OpenGL."""
    if port == "mesa":
        return "iso/mesa/libtessera-glut-mesa.a"
    return f"glut/libtessera-glut{'-kernel' * (port == 'kernel')}.a"


def can_build(folder: Path, name: str) -> bool:
    """Whether a configured build directory has a target that makes this file."""
    targets = json.loads((folder / "meson-info/intro-targets.json").read_bytes())
    return any(str(folder.resolve() / name) in target["filename"] for target in targets)


class Products:
    """A folder in which everything has been built already."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def require(self, *groups: str) -> None:
        """Fails unless these groups of packages.sh are here. Call it before the others."""
        self._refuse_left_out(groups)
        run_own(["sh", PACKAGES, "check", *(set(groups) - LIBRARY_GROUPS)])

    def can_have(self, group: str) -> bool:
        """Whether it was built with a group, or can still be."""
        return group not in self._table(LEFT_OUT_LIST)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def get(self, *names: str) -> list[Path]:
        for name in names:
            if not self.has(name):
                raise Failure(f"this build of Tessera has no {name}")
        return [self.folder / name for name in names]

    def demos(self) -> dict[str, str]:
        """Each demo's name and what it shows, in the menu's order."""
        return self._table(DEMO_LIST)

    def flags(self) -> dict[str, list[str]]:
        """The compiler's flags, by the names that iso/sdk/meson.build gives them."""
        return {name: words.split() for name, words in self._table(FLAG_LIST).items()}

    def _refuse_left_out(self, groups: Sequence[str]) -> None:
        """Meson lists each group that it had to do without, with what to tell the user."""
        left_out = self._table(LEFT_OUT_LIST)
        if notices := [left_out[group] for group in groups if group in left_out]:
            raise Failure("\n".join(notices))

    def _table(self, name: str) -> dict[str, str]:
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return dict(line.split("\t", 1) for line in lines if line)


class Checkout(Products):
    """Installs packages, configures and builds, each only when a command needs it."""

    def __init__(self) -> None:
        super().__init__(build_directory())

    def require(self, *groups: str) -> None:
        run_own(["sh", PACKAGES, "install", "build", *groups])
        found = LIBRARY_GROUPS.intersection(groups)
        if BUNNY_SOURCE.exists():
            found.add("bunny")
        with self._locked():
            # Meson does not notice a new library, so it looks again the first time one is needed.
            record = self.folder / "launcher-groups"
            known = set(record.read_text().split()) if record.exists() else set()
            if not (self.folder / "build.ninja").exists() or not found <= known:
                self._configure()
                record.write_text(" ".join(found | known))
            run_tool(["ninja", "build.ninja"], cwd=self.folder)
        self._refuse_left_out(groups)

    def can_have(self, group: str) -> bool:
        return True

    def has(self, name: str) -> bool:
        with self._locked():
            return can_build(self.folder, name)

    def get(self, *names: str) -> list[Path]:
        paths = super().get(*names)
        with self._locked():
            if "no work to do" in run_tool(["ninja", "-n", *names], cwd=self.folder):
                return paths
            built_before = any(self.folder.glob("gfx/*.a"))
            note("Building" if built_before else "Building, which takes minutes the first time")
            if not sys.stderr.isatty():
                run_tool(["ninja", "--quiet", *names], cwd=self.folder)
            elif subprocess.call(["ninja", *names], cwd=self.folder, stdout=sys.stderr) != 0:
                raise Failure("the build failed")
        return paths

    def _configure(self) -> None:
        note(f"Configuring {self.folder}")
        how = ["--cross-file", str(SOURCE / "cross-x86_64.ini")]
        state = self.folder / "meson-private/coredata.dat"
        if state.exists():
            # Meson 1.0 remembers for ever that a header was missing. With its state emptied it
            # starts again from the recorded options, and unlike --wipe keeps what was built.
            state.write_bytes(b"")
            how = ["--reconfigure"]
        run_tool(["meson", "setup", *how, self.folder, SOURCE])

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """Neither Meson nor Ninja may run twice at once in a directory."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(self.folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        finally:
            os.close(lock)


def is_usable(folder: Path) -> bool:
    """Whether it can be made, or is a cross build of this checkout that may be written to."""
    if not os.access(folder if folder.exists() else SOURCE, os.W_OK):
        return False
    try:
        info = json.loads((folder / "meson-info/meson-info.json").read_bytes())["directories"]
        here = Path(info["source"]) == SOURCE and Path(info["build"]) == folder.resolve()
        return here and can_build(folder, IMAGE)
    except (OSError, ValueError):
        return True


def build_directory() -> Path:
    if chosen := os.environ.get("TESSERA_BUILD"):
        return Path(chosen).resolve()
    for folder in SOURCE / "build", SOURCE / "build-cross":
        if is_usable(folder):
            return folder.resolve()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve()
    return cache / "tessera" / hashlib.sha256(bytes(SOURCE)).hexdigest()[:12]


def find_products() -> Products:
    ready = os.environ.get("TESSERA_PRODUCTS")
    return Products(Path(ready).resolve()) if ready else Checkout()
