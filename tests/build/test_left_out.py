"""A build that lacks a group of libraries says so, and names the packages, at every step."""

import shutil
import subprocess
import unittest
from pathlib import Path

from tests.build.copies import AS_A_USER, run
from tests.build.installation import check_hosted_example, launcher
from tests.support import SOURCE, TRIANGLE_OBJ, environment, reports, scratch

# What each part's notice says, and something of its remedy.
MODELS = "cannot bake or read a model file.*libassimp-dev.*libtinygltf-dev"
WINDOW = "cannot open a window.*libsdl2-dev"
BENCH = "cannot run `bench`.*libegl-dev"
OPENGL = "cannot link a program with OpenGL.*libglut-dev"
MESA = "cannot hold an OpenGL program against Mesa.*libosmesa6-dev"
KERNELS = "no kernels.*--cross-file"
UNITS = "no unit tests.*libcmocka-dev"

REFUSALS = {
    "bake triangle.obj --out triangle.tsm": [MODELS],
    "render triangle.obj": [MODELS],
    "view clear": [WINDOW],
    "view triangle.obj": [WINDOW, MODELS],
    "bench --only knot": [BENCH],
    "render gears": [OPENGL],
    "bench --only gl-list": [BENCH, OPENGL, MESA],
    "run clear": [KERNELS],
    "iso clear --out clear.iso": [KERNELS],
}

# Meson asks these when pkg-config has no answer.
NO_OTHER_FINDERS = "[binaries]\ncmake = 'false'\nsdl2-config = 'false'\n"


class LeftOut(unittest.TestCase):
    def setUp(self):
        """Meson finds only the libraries that every build needs, until `found` is changed."""
        self.build, self.prefix, self.found = scratch(), scratch(), scratch()
        for name in "libpng", "zlib":
            folder = run("pkg-config", "--variable=pcfiledir", name).strip()
            shutil.copy(Path(folder, f"{name}.pc"), self.found)

    def meson(self, *words):
        """Returns all that it says."""
        finished = subprocess.run(
            ["meson", *words],
            cwd=self.build,
            env=environment(**AS_A_USER, PKG_CONFIG_LIBDIR=self.found),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(finished.returncode, 0, finished.stdout)
        return finished.stdout

    def assert_notices(self, text, notices):
        self.assertEqual(text.count("This build ") - text.count("no bunny"), len(notices), text)
        for notice in notices:
            self.assertRegex(text, notice)

    def check_library_alone(self):
        native = scratch() / "native.ini"
        native.write_text(NO_OTHER_FINDERS)
        places = ("--native-file", native, "--prefix", self.prefix, "--libdir", "lib")
        said = self.meson("setup", *places, "-Ddemos=", "-Dtests=false", ".", SOURCE)
        self.assert_notices(said + self.meson("install"), [])
        self.assertFalse((self.prefix / "bin").exists())
        check_hosted_example(self, PKG_CONFIG_PATH=self.prefix / "lib/pkgconfig")

    def check_commands(self):
        here = scratch()
        (here / "triangle.obj").write_text(TRIANGLE_OBJ)
        installed = launcher(self.prefix, here)
        self.assertIn("result", reports(installed("render", "clear", "--size", "8x8", "--json")))
        for command, notices in REFUSALS.items():
            with self.subTest(command):
                finished = installed(*command.split())
                self.assertEqual((finished.returncode, finished.stdout), (1, ""))
                self.assert_notices(finished.stderr, notices)

    def test_a_machine_with_no_optional_library(self):
        """One test, because each step takes the build of the step before."""
        with self.subTest("the library alone misses nothing"):
            self.check_library_alone()

        with self.subTest("configuring"):
            options = ("-Ddemos=clear", "-Dtests=true")
            said = self.meson("setup", "--reconfigure", *options, ".", SOURCE)
            self.assert_notices(said, [MODELS, WINDOW, OPENGL, MESA, BENCH, KERNELS, UNITS])
        with self.subTest("installing"):
            said = self.meson("install")
            self.assert_notices(said, [MODELS, WINDOW, OPENGL, MESA, BENCH, KERNELS])
        self.check_commands()

        with self.subTest("the remedy works"):
            self.found = None
            self.assert_notices(self.meson("setup", "--wipe", ".", SOURCE), [KERNELS])
