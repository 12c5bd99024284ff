"""The example kernel builds from a copy of gfx/ alone, and draws the host's cube on four CPUs."""

import re
import shutil
import subprocess
import unittest

from tests.boot.harness import boot
from tests.build.copies import run
from tests.support import BUILD, SOURCE, scratch, wait_until

HIGHER_HALF = 0xFFFFFFFF80000000


def hosted_hash(examples, tick):
    sources = examples / "hosted/main.c", examples / "cube.c", BUILD / "gfx/libtessera.a"
    run("gcc", f"-I{SOURCE}/gfx/include", "-pthread", *sources, "-o", examples / "cube")
    finished = subprocess.run([examples / "cube", str(tick)], capture_output=True, check=True)
    return finished.stderr.split()[-1]


class ExampleKernel(unittest.TestCase):
    def test_it_draws_the_hosts_picture_on_four_cpus(self):
        here = scratch()
        shutil.copytree(SOURCE / "gfx", here / "renderer")
        examples = shutil.copytree(SOURCE / "docs/examples", here / "examples")
        kernel = examples / "kernel"
        shutil.rmtree(kernel / "build", ignore_errors=True)
        run("make", "-j2", "GFX=../../renderer", cwd=kernel, CFLAGS="-O0 -Wall -Wextra -Werror")

        symbols = run("nm", kernel / "build/cube.elf")
        self.assertGreater(int(re.search(r"(\w+) T tsr_render\n", symbols)[1], 16), HIGHER_HALF)
        self.assertNotIn("xmm", run("objdump", "-d", kernel / "build/main.o"))

        with boot(kernel / "build/cube.iso", cpus=4) as vm:
            all_four = re.compile(rb"tick (\w{8}) hash (\w{8}) cpus 0000000f")
            found = wait_until(lambda: all_four.search(vm.guest.read_serial()), "four CPUs to draw")
        self.assertEqual(found[2], hosted_hash(examples, int(found[1], 16)))
