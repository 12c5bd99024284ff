"""Why `run` emulates, when it does."""

import unittest
from unittest import mock

from iso.launcher import kvm
from tests.support import scratch


class Obstacles(unittest.TestCase):
    def setUp(self):
        self.device, self.cpuinfo = scratch() / "kvm", scratch() / "cpuinfo"
        self.device.touch()
        self.cpuinfo.write_text("flags : fpu sse2 vmx avx2\n")

    def obstacle(self):
        return kvm.obstacle(self.device, self.cpuinfo)

    def test_a_device_on_a_cpu_that_cannot_use_it(self):
        self.cpuinfo.write_text("flags : fpu sse2 svm_lock hypervisor\n")
        self.assertIn("no hardware virtualisation", self.obstacle())

    def test_no_device(self):
        self.device.unlink()
        self.assertEqual(self.obstacle(), f"there is no {self.device}")

    def test_a_closed_device_names_the_group(self):
        with mock.patch("os.access", return_value=False):
            self.assertIn("kvm group", self.obstacle())

    def test_the_test_guest_has_the_last_word(self):
        with mock.patch.object(kvm, "runs_a_guest", side_effect=[True, False]):
            self.assertIsNone(self.obstacle())
            self.assertIn("test guest", self.obstacle())

    def test_the_test_guest_tells_an_accelerator_that_works_from_one_that_does_not(self):
        with mock.patch.object(kvm, "PROBE_SECONDS", 120):
            self.assertTrue(kvm.runs_a_guest("tcg"))
            self.assertFalse(kvm.runs_a_guest("absent"))
