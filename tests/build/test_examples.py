"""The examples, built away from the checkout in each way that the embedding page gives."""

import functools
import re
import shutil
import subprocess
import unittest

from tests.boot.harness import boot
from tests.build.copies import run
from tests.build.installation import (
    STRICT,
    check_hosted_example,
    examples,
    hosted_cube,
    install,
    pkg_config,
)
from tests.docs.pages import DOCS
from tests.instruction_sets import INSTRUCTION_SETS
from tests.support import SOURCE, scratch, wait_until

HIGHER_HALF = 0xFFFFFFFF80000000

SHADER_USER = """
#include <tessera/tessera.h>
extern const tsr_shader ripples;
int main(void) { return !(volatile tsr_material){.shader = &ripples}.shader; }
"""

staged = functools.lru_cache(maxsize=None)(install)


class Examples(unittest.TestCase):
    def check_kernel(self, kernel):
        """It draws the hosted example's picture, on four CPUs, in the higher half."""
        symbols = run("nm", kernel / "build/cube.elf")
        self.assertGreater(int(re.search(r"(\w+) T tsr_render\n", symbols)[1], 16), HIGHER_HALF)
        self.assertNotIn("xmm", run("objdump", "-d", kernel / "build/main.o"))

        with boot(kernel / "build/cube.iso", cpus=4) as vm:
            all_four = re.compile(rb"tick (\w{8}) hash (\w{8}) cpus 0000000f")
            found = wait_until(lambda: all_four.search(vm.guest.read_serial()), "four CPUs to draw")
        expected, _picture = hosted_cube(int(found[1], 16), **pkg_config(staged()))
        self.assertEqual(found[2].decode(), expected)

    def test_none_is_left_out_here(self):
        folders = {path.parent.name for path in DOCS.glob("examples/*/Makefile")}
        self.assertEqual(folders, {"hosted", "kernel"})

    def test_the_hosted_one_with_the_installed_library(self):
        check_hosted_example(self, **pkg_config(staged()))

    def test_the_kernel_with_the_installed_library(self):
        kernel = examples() / "kernel"
        run("make", "GFX=", cwd=kernel, CFLAGS=STRICT, **pkg_config(staged()))
        self.check_kernel(kernel)

    def test_the_kernel_with_a_copy_of_gfx(self):
        kernel = examples() / "kernel"
        shutil.copytree(SOURCE / "gfx", kernel.parents[1] / "renderer")
        run("make", "-j2", "GFX=../../renderer", cwd=kernel, CFLAGS=STRICT)
        self.check_kernel(kernel)

    def test_a_shader_with_the_installed_flags(self):
        here = scratch()
        shader, _demo = (DOCS / "examples/pond.c").read_text().split("#if TSR_LANES == 1")
        (here / "shader.c").write_text(shader)
        (here / "main.c").write_text(SHADER_USER)

        def flags(*question):
            return run("pkg-config", *question, "tessera", **pkg_config(staged())).split()

        for simd in INSTRUCTION_SETS:
            own = *flags("--cflags"), *flags(f"--variable={simd}_cflags")
            run("gcc", *own, "-c", "shader.c", "-o", f"{simd}.o", cwd=here)
        run("gcc", "main.c", *here.glob("*.o"), *flags("--cflags", "--libs"), cwd=here)
        run(here / "a.out")

        once = ["gcc", "main.c", "shader.c", *flags("--cflags", "--libs")]
        said = subprocess.run(once, cwd=here, capture_output=True, text=True).stderr
        self.assertIn("a shader is compiled once for each vector width", said)
