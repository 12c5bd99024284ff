"""Every demo draws the host's picture on bare metal, and it reaches the screen."""

import unittest

from iso.launcher.products import BUNNY
from tests.boot.harness import PRODUCTS, boot, host_hash, image
from tests.support import BUILD

OPTIONS = {"size": "640x480", "hud": "off", "frames": 2}


class Demos(unittest.TestCase):
    def check(self, path, demo, model, cpus, **machine):
        with self.subTest(demo, cpus=cpus, **machine), boot(path, cpus=cpus, **machine) as vm:
            result = vm.wait_for("result")
            self.assertEqual((result["scene"], result["cpus"]), (demo, cpus))
            self.assertEqual(result["hash"], host_hash(demo, OPTIONS, model))
            self.assertEqual(result["hash"], vm.screen().crc)
            self.assertEqual([jobs > 0 for jobs in result["jobs_per_cpu"]], [True] * cpus)

    def test_every_demo_on_one_and_four_cpus(self):
        for demo in PRODUCTS.demos():
            path = image(demo, OPTIONS)
            self.check(path, demo, None, 1, cpu="qemu64")  # SSE2
            self.check(path, demo, None, 4, cpu="max")  # AVX2

    def test_the_bunny_under_both_firmwares(self):
        if not PRODUCTS.has(BUNNY):
            self.skipTest("glmark2-data is not installed")
        path = image("model", OPTIONS, BUILD / BUNNY)
        for uefi in False, True:
            self.check(path, "model", BUILD / BUNNY, 4, uefi=uefi)
