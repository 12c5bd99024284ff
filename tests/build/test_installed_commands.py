"""Every command works from an installation that has been moved, and none of it needs a checkout."""

import lzma
import os
import unittest

from iso.launcher.cli import COMMANDS
from iso.launcher.products import kernel
from tests.boot.harness import PRODUCTS
from tests.build.copies import run
from tests.build.installation import install, launcher
from tests.support import (
    BUILD, SOURCE, TRIANGLE_OBJ, file_in_image, reports, scratch, tessera, without_waiting
)

SMALL = ("--size", "160x90", "--frames", "1", "--json")
SCREEN = ("--size", "640x480", "--hud", "off", "--frames", "1", "--json")


def hash_of(finished):
    return reports(finished)["result"]["hash"]


class Commands(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = install().rename(scratch() / "moved, with spaces")

    def setUp(self):
        self.here = scratch()
        (self.here / "triangle.obj").write_text(TRIANGLE_OBJ)
        self.installed = launcher(self.root, self.here)

    def expected(self, *words):
        return hash_of(tessera("render", *words, cwd=self.here))

    def test_each_command_has_a_test_here(self):
        self.assertEqual([name for name in COMMANDS if not hasattr(self, f"test_{name}")], [])

    def test_nothing_leads_back_to_the_checkout(self):
        folders = [os.fsencode(f"{folder}/") for folder in (SOURCE, BUILD)]
        for path in self.root.rglob("*"):
            self.assertFalse(path.is_symlink(), path)
            if path.is_file():
                content = path.read_bytes()
                if path.suffix == ".a":  # Its line tables may name the sources.
                    run("strip", "--strip-debug", "-o", self.here / "stripped", path)
                    content = (self.here / "stripped").read_bytes()
                self.assertFalse(any(folder in content for folder in folders), path)

    def test_render(self):
        for scene in [*PRODUCTS.demos(), "triangle.obj"]:
            words = [*SMALL, *(f"{name}={value}" for name, value in without_waiting(scene).items())]
            with self.subTest(scene):
                result = reports(self.installed("render", scene, *words))["result"]
                self.assertEqual(result["scene"], scene)
                self.assertEqual(result["hash"], self.expected(scene, *words))

    def test_view(self):
        finished = self.installed("view", "triangle.obj", *SMALL, SDL_VIDEODRIVER="dummy")
        self.assertEqual(hash_of(finished), self.expected("triangle.obj", *SMALL))

    def test_bake(self):
        reports(self.installed("bake", "triangle.obj", "--out", "triangle.tsm", "--json"))
        baked = self.installed("render", "triangle.tsm", *SMALL)
        self.assertEqual(hash_of(baked), self.expected("triangle.obj", *SMALL))

    def test_run(self):
        finished = self.installed("run", "triangle.obj", *SCREEN)
        self.assertEqual(hash_of(finished), self.expected("triangle.obj", *SCREEN))

    def test_iso(self):
        finished = self.installed("iso", "--out", "all.iso")
        self.assertEqual(finished.returncode, 0, finished.stderr)
        theme = file_in_image(self.here / "all.iso", "/boot/grub/theme/theme.txt")
        self.assertIn(b"boot_menu", theme)
        for demo in PRODUCTS.demos():
            packed = file_in_image(self.here / "all.iso", f"/boot/{demo}.elf.xz")
            self.assertTrue(lzma.decompress(packed) == (BUILD / kernel(demo)).read_bytes(), demo)

    def test_new(self):
        self.assertEqual(self.installed("new", "ball").returncode, 0)
        started = self.installed("render", "ball", *SMALL)
        self.assertEqual(hash_of(started), self.expected("ball", *SMALL))

    def test_compile(self):
        finished = self.installed("compile", SOURCE / "docs/examples/pond.c", "--out", "pond.o")
        self.assertEqual(finished.returncode, 0, finished.stderr)
        self.assertIn("ripples_avx512", run("nm", "--defined-only", self.here / "pond.o"))

    def test_compare(self):
        gears = SOURCE / "demos/gears.c"
        comparison = reports(self.installed("compare", gears, *SCREEN))["comparison"]
        self.assertTrue(comparison["matches"])
        self.assertEqual(comparison["hash"], self.expected("gears", *SCREEN))
        self.assertEqual(hash_of(self.installed("run", gears, *SCREEN)), comparison["hash"])

    def test_bench(self):
        one_way = ("--measure", "speed", "--cpus", "1", "--simd", "sse2")
        speed = reports(self.installed("bench", "triangle.obj", *one_way, *SMALL))["speed"]
        self.assertEqual(speed["hash"], self.expected("triangle.obj", *SMALL))
        self.assertTrue(speed["verified"])
        program = self.installed("bench", "--only", "gl-interior", *one_way, *SMALL)
        self.assertTrue(reports(program)["speed"]["verified"])

    def test_test(self):
        finished = self.installed("test")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("in a checkout", finished.stderr)
