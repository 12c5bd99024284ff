"""Kernels built by clang and lld draw what GCC's host programs draw."""

import unittest

from iso.launcher.products import kernel
from tests.boot.harness import PRODUCTS, boot, host_hash, image
from tests.build.copies import run
from tests.support import BUILD, SOURCE, WERROR, without_waiting

OPTIONS = {"size": "320x200", "hud": "off", "frames": 1}


class Clang(unittest.TestCase):
    def test_every_demo_has_the_same_hash(self):
        build = BUILD / "clang-kernels"  # It is kept, so that the next run compiles only changes.
        again = ["--reconfigure"] * (build / "build.ninja").exists()
        how = (*again, "--cross-file", SOURCE / "cross-x86_64-clang.ini", WERROR)
        log = run("meson", "setup", build, SOURCE, "-Dtests=false", *how, CFLAGS="-g0")
        self.assertRegex(log, r"C linker for the host machine: clang .* ld\.lld")
        run("ninja", *map(kernel, PRODUCTS.demos()), cwd=build)
        for demo in PRODUCTS.demos():
            options = {**OPTIONS, **without_waiting(demo)}
            path = image(demo, options, kernel=build / kernel(demo))
            with self.subTest(demo), boot(path, cpus=2) as vm:
                self.assertEqual(vm.wait_for("result")["hash"], host_hash(demo, options))
