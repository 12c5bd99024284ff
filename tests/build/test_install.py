"""A fresh clone builds itself, and both it and the `meson dist` tarball install a whole tool."""

import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from iso.launcher.products import BAKER, kernel
from tests.build.copies import AS_A_USER, clone, run
from tests.docs.pages import DOCS, code_blocks
from tests.support import TRIANGLE_OBJ, file_in_image, png_crc, reports, scratch, tessera

SCENE = ("--size", "640x480", "--hud", "off", "--frames", "1", "--json")
FEW_PARTS = ("-Ddemos=clear,model", "-Dtests=false", "--libdir=lib")


class Install(unittest.TestCase):
    def check_installation(self, checkout, prefix):
        run("meson", "configure", "build", "--prefix", prefix, *FEW_PARTS, cwd=checkout)
        run("meson", "install", "-C", "build", cwd=checkout)
        config = file_in_image(checkout / "build/tessera.iso", "/boot/grub/grub.cfg")
        self.assertEqual((b"clear.elf" in config, b"bands.elf" in config), (True, False))
        shutil.rmtree(checkout)
        self.check_command(prefix / "bin/tessera")
        self.check_library(prefix)

    def check_command(self, command):
        here = scratch()
        (here / "triangle.obj").write_text(TRIANGLE_OBJ)
        expected = reports(tessera("render", "triangle.obj", *SCENE, cwd=here))["result"]["hash"]

        def installed(*words):
            return tessera(*words, cwd=here, command=command, **AS_A_USER)

        reports(installed("bake", "triangle.obj", "--out", "triangle.tsm", "--json"))
        for words in ("render", "triangle.tsm"), ("run", "triangle.obj"):
            self.assertEqual(reports(installed(*words, *SCENE))["result"]["hash"], expected)
        self.assertEqual(installed("iso", "--out", "all.iso").returncode, 0)
        self.assertIn(b"boot_menu", file_in_image(here / "all.iso", "/boot/grub/theme/theme.txt"))
        self.assertIn("in a checkout", installed("test").stderr)

    def check_library(self, prefix):
        hosted = shutil.copytree(DOCS / "examples", scratch() / "examples") / "hosted"
        run("make", "--always-make", cwd=hosted, PKG_CONFIG_PATH=prefix / "lib/pkgconfig")
        said = run("sh", "-c", "./cube 0 2>&1 > cube.ppm", cwd=hosted)
        self.assertEqual(said, f"hash {png_crc(hosted / 'cube.ppm')}\n")
        colours = run("identify", "-format", "%k", hosted / "cube.ppm")
        self.assertEqual(colours, "4", "the background and three lit faces")

    def check_tutorial(self, checkout):
        def pond(command, *words):
            finished = tessera(
                command, "pond", *SCENE, *words, command=checkout / "tessera", **AS_A_USER
            )
            return reports(finished)["result"]["hash"]

        table = checkout / "demos/meson.build"
        top, rest = table.read_text().split("demo_table = {\n")
        steps = zip(code_blocks("tutorial.md", "meson"), code_blocks("tutorial.md", "c"))
        hashes = []
        for row, source in steps:
            table.write_text(f"{top}demo_table = {{\n{row}{rest}")
            (checkout / "demos/pond.c").write_text(source)
            hashes.append(pond("render"))
        plain, shaded = hashes
        self.assertNotEqual(plain, shaded)
        self.assertEqual(pond("render", "--simd", "scalar", "--cpus", "1"), shaded)
        self.assertEqual(pond("run", "--cpus", "4"), shaded)

    def check_first_commands(self, checkout):
        commands = [("render", "clear"), ("run", "clear"), ("render", "clear")]
        with ThreadPoolExecutor() as pool:
            runs = [
                pool.submit(tessera, *words, *SCENE, command=checkout / "tessera", **AS_A_USER)
                for words in commands
            ]
        hashes = {reports(finished.result())["result"]["hash"] for finished in runs}
        self.assertEqual(hashes, {reports(tessera(*commands[0], *SCENE))["result"]["hash"]})
        self.assertFalse((checkout / "build" / BAKER).exists())
        self.assertEqual(run("git", "status", "--porcelain", cwd=checkout), "")

    def test_a_clone_and_its_tarball(self):
        """One test, because each step takes the build of the step before."""
        checkout, unpacked = clone("a clone, with spaces"), scratch()
        with self.subTest("several first commands at once"):
            self.check_first_commands(checkout)

        run("meson", "dist", "-C", "build", "--no-tests", "--formats=gztar", cwd=checkout)
        shutil.unpack_archive(*(checkout / "build/meson-dist").glob("*.tar.gz"), unpacked)
        (source,) = unpacked.iterdir()
        run("meson", "setup", "build", "--cross-file", "cross-x86_64.ini", *FEW_PARTS, cwd=source)

        with self.subTest("following the tutorial"):
            self.check_tutorial(checkout)

        prefixes = scratch() / "a prefix", scratch()
        for name, tree, prefix in zip(["clone", "tarball"], [checkout, source], prefixes):
            with self.subTest(f"installing the {name}"):
                self.check_installation(tree, prefix)

        with self.subTest("two builds give the same kernels"):
            for name in map(kernel, ["clear", "model"]):
                run("cmp", *(prefix / "libexec/tessera" / name for prefix in prefixes))
