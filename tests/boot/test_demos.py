"""Every demo draws the host's picture on bare metal, and it reaches the screen."""

import re
import unittest

from iso.launcher.products import BUNNY, kernel
from tests.boot import bochs
from tests.boot.harness import PRODUCTS, boot, host_hash, image
from tests.build.copies import run
from tests.support import BUILD, SOURCE, wait_until, without_waiting

OPTIONS = {"size": "640x480", "hud": "off", "frames": 2}


def options_of(demo):
    return {**OPTIONS, **without_waiting(demo)}


class Demos(unittest.TestCase):
    def check(self, path, demo, model, cpus, **machine):
        with self.subTest(demo, cpus=cpus, **machine), boot(path, cpus=cpus, **machine) as vm:
            result = vm.wait_for("result")
            self.assertEqual((result["scene"], result["cpus"]), (demo, cpus))
            self.assertEqual(result["hash"], host_hash(demo, options_of(demo), model))
            self.assertEqual(result["hash"], vm.screen().crc)
            self.assertEqual([jobs > 0 for jobs in result["jobs_per_cpu"]], [True] * cpus)

    def test_every_demo_on_one_and_four_cpus(self):
        for demo in PRODUCTS.demos():
            path = image(demo, options_of(demo))
            self.check(path, demo, None, 1, cpu="qemu64")  # SSE2
            self.check(path, demo, None, 4, cpu="max")  # AVX2

    def test_the_game_is_played_to_its_end_in_64_mib(self):
        with boot(image("beacons", {"size": "640x480"}), memory_mib=64, cpus=2) as vm:
            vm.wait_for("adapt")
            vm.press("spc")
            wait_until(lambda: b"Lost, with a score of 0" in vm.guest.read_serial(), "the end", 300)

    def test_avx512_passes_the_selftest_in_bochs(self):
        """Its scene has masks and blending, which the table of machines does not draw."""
        with bochs.boot(image("selftest", {**OPTIONS, "frames": 1}), cpus=1) as vm:
            self.assertEqual(vm.wait_for("result")["simd"], "avx512")
        self.assertIn("x2apic", [report.get("apic") for report in vm.reports])
        checks = {r["name"]: r["result"] for r in vm.reports if r["event"] == "check"}
        self.assertEqual(checks["same picture: avx512"], "pass")

    def test_no_kernel_has_a_gather_that_bochs_refuses(self):
        for demo in "city", "model":
            code = run("objdump", "-d", "--no-show-raw-insn", BUILD / kernel(demo))
            index_registers = re.findall(r"gather.*,%[yz]mm(\d+),\d\)", code)
            self.assertLess(max(map(int, index_registers)), 16)

    def test_an_animated_model_in_the_studio(self):
        rigged = SOURCE / "tests/model/rigged.tsm"
        still = {**OPTIONS, "size": "320x200", "look": "studio"}
        playing = {**still, "animation": "bend"}
        expected = host_hash("model", playing, rigged)
        self.assertNotEqual(expected, host_hash("model", still, rigged))
        with boot(image("model", playing, rigged), cpus=2) as vm:
            self.assertEqual((vm.wait_for("result")["hash"], vm.screen().crc), (expected, expected))

    def test_the_bunny_under_both_firmwares(self):
        if not PRODUCTS.has(BUNNY):
            self.skipTest("glmark2-data is not installed")
        path = image("model", OPTIONS, BUILD / BUNNY)
        for uefi in False, True:
            self.check(path, "model", BUILD / BUNNY, 4, uefi=uefi)
