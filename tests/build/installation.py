"""What `meson install` makes of the build under test, and ways to use any installation."""

import functools
import re
import shutil

from tests.build.copies import AS_A_USER, run
from tests.docs.pages import DOCS
from tests.support import BUILD, png_crc, scratch, tessera

STRICT = "-O0 -Wall -Wextra -Werror"


def install():
    """The root of a new, staged installation. It compiles nothing."""
    root = scratch()
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", root)
    return root


def launcher(root, cwd):
    """Runs the `tessera` command that is installed somewhere below `root`."""
    (command,) = root.rglob("bin/tessera")
    return functools.partial(tessera, cwd=cwd, command=command, **AS_A_USER)


def pkg_config(root):
    """The variables with which pkg-config finds a staged library and no other."""
    (file,) = root.rglob("tessera.pc")
    return {"PKG_CONFIG_LIBDIR": file.parent, "PKG_CONFIG_SYSROOT_DIR": root}


def examples():
    """A copy with no gfx/ above it, and with nothing built."""
    unbuilt = shutil.ignore_patterns("build", "cube")
    return shutil.copytree(DOCS / "examples", scratch() / "examples", ignore=unbuilt)


def hosted_cube(tick, **pkg_config_variables):
    """Builds and runs the hosted example. Returns the hash that it prints, and its picture."""
    folder = examples() / "hosted"
    run("make", cwd=folder, CFLAGS=STRICT, **pkg_config_variables)
    said = run("sh", "-c", f"./cube {tick} 2>&1 > cube.ppm", cwd=folder)
    return re.fullmatch(r"hash (\w{8})\n", said)[1], folder / "cube.ppm"


def check_hosted_example(test, **pkg_config_variables):
    said, picture = hosted_cube(0, **pkg_config_variables)
    test.assertEqual(said, png_crc(picture))
    colours = run("identify", "-format", "%k", picture)
    test.assertEqual(colours, "4", "the background and three lit faces")
