"""A fresh clone builds itself and installs a whole tool. Its `meson dist` tarball is the same."""

import json
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from iso.launcher.products import BAKER, kernel
from tests.build.copies import AS_A_USER, clone, run
from tests.build.installation import check_hosted_example, launcher
from tests.docs.pages import DOCS, code_blocks
from tests.support import TRIANGLE_OBJ, file_in_image, reports, scratch, tessera

SCENE = ("--size", "640x480", "--hud", "off", "--frames", "1", "--json")
FEW_PARTS = ("-Ddemos=clear,model", "-Dtests=false", "--libdir=lib")
KERNELS = [kernel("clear"), kernel("model")]


def install_plan(tree):
    plan = json.loads((tree / "build/meson-info/intro-installed.json").read_bytes())
    return sorted(plan.values())


class Install(unittest.TestCase):
    def check_installation(self, checkout, prefix):
        run("meson", "install", "-C", "build", cwd=checkout)
        config = file_in_image(checkout / "build/tessera.iso", "/boot/grub/grub.cfg")
        self.assertEqual((b"clear.elf" in config, b"bands.elf" in config), (True, False))
        shutil.rmtree(checkout)
        self.check_command(prefix)
        check_hosted_example(self, PKG_CONFIG_PATH=prefix / "lib/pkgconfig")

    def check_command(self, prefix):
        """test_installed_commands.py has every command. These reach each kind of product."""
        here = scratch()
        (here / "triangle.obj").write_text(TRIANGLE_OBJ)
        expected = reports(tessera("render", "triangle.obj", *SCENE, cwd=here))["result"]["hash"]
        installed = launcher(prefix, here)
        for command in "render", "run":
            result = reports(installed(command, "triangle.obj", *SCENE))["result"]
            self.assertEqual(result["hash"], expected)
        one_way = ("--measure", "speed", "--cpus", "1", "--simd", "sse2")
        speed = reports(installed("bench", "triangle.obj", *one_way, *SCENE))["speed"]
        self.assertEqual(speed["hash"], expected)

    def check_new_demo(self, checkout):
        def pond(command, scene, *words):
            finished = tessera(
                command, scene, *SCENE, *words, command=checkout / "tessera", **AS_A_USER
            )
            return reports(finished)["result"]["hash"]

        outside = pond("render", DOCS / "examples/pond.c")
        table = checkout / "demos/meson.build"
        top, rest = table.read_text().split("demo_table = {\n")
        (row,) = code_blocks("demos.md", "meson")
        table.write_text(f"{top}demo_table = {{\n{row}{rest}")
        shutil.copy(DOCS / "examples/pond.c", checkout / "demos")
        self.assertEqual(pond("render", "pond", "--simd", "scalar", "--cpus", "1"), outside)
        self.assertEqual(pond("run", "pond", "--cpus", "4"), outside)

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
        with self.subTest("the tarball has every file"):
            run("diff", "--recursive", "--exclude=.git", clone("untouched"), source)

        with self.subTest("a demo of one's own, outside the tree and in it"):
            self.check_new_demo(checkout)

        prefix = scratch() / "a prefix"
        options = ("--prefix", prefix, *FEW_PARTS)
        run("meson", "setup", "--reconfigure", "build", *options, cwd=checkout)
        # With the same files and the same plan, building all of it again would show nothing new.
        run("meson", "setup", "build", "--cross-file", "cross-x86_64.ini", *options, cwd=source)
        with self.subTest("the tarball would install the same"):
            self.assertIn(str(prefix / "bin/tessera"), install_plan(source))
            self.assertEqual(install_plan(source), install_plan(checkout))

        with self.subTest("installing the clone"):
            self.check_installation(checkout, prefix)

        with self.subTest("the tarball builds the same kernels"):
            run("ninja", "-C", "build", *KERNELS, cwd=source)
            for name in KERNELS:
                run("cmp", source / "build" / name, prefix / "libexec/tessera" / name)
