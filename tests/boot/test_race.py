"""The race demo's race is a real one, which two emulated CPUs run into by themselves."""

import unittest

from tests.boot.harness import boot, image


class Race(unittest.TestCase):
    def test_two_cpus_race(self):
        with boot(image("race", {"size": "640x480"}), cpus=2, memory_mib=64) as vm:
            report = vm.wait_for("race")
        self.assertGreater(report["raced_pixels"], 0)
        # Five seconds at ten frames a second. Unlike a clock, this holds on a busy host.
        self.assertLessEqual(report["frames"], 50)
