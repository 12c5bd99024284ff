"""`tessera run` with no display."""

import json
import os
import subprocess
import unittest

from iso.launcher.processes import started
from tests.support import (
    SOURCE,
    TRIANGLE_OBJ,
    environment,
    png_crc,
    reports,
    scratch,
    tessera,
    wait_until,
)

PLAIN = ("--size", "640x480", "--hud", "off", "--frames", "2", "--json")


class Run(unittest.TestCase):
    def setUp(self):
        self.here = scratch()

    def test_it_emulates_a_smaller_screen_and_says_where_the_screenshot_is(self):
        finished = tessera("run", "clear", "--emulate", "--json", cwd=self.here)
        result = reports(finished)["result"]
        self.assertEqual((result["width"], result["height"], result["frames"]), (640, 480, 10))
        self.assertIn("Emulating", finished.stderr)
        self.assertIn(str(self.here / "tessera-clear.png"), finished.stderr)
        self.assertEqual(os.listdir(self.here), ["tessera-clear.png"])

    def test_a_model_has_the_hosts_hash_however_the_machine_starts_and_ends(self):
        (self.here / "a, b.obj").write_text(TRIANGLE_OBJ)
        temporary = scratch() / "x,y: z"
        temporary.mkdir()
        expected = reports(tessera("render", "a, b.obj", *PLAIN, cwd=self.here))["result"]["hash"]
        for how in "--cpus 3", "--uefi", "--exit poweroff", "--exit reboot":
            with self.subTest(how):
                shot = scratch() / "shot.png"
                words = ("run", "a, b.obj", *PLAIN, *how.split(), "--screenshot", shot)
                result = reports(tessera(*words, cwd=self.here, TMPDIR=temporary))["result"]
                self.assertEqual((result["hash"], png_crc(shot)), (expected, expected))
                self.assertEqual(os.listdir(temporary), [])
                if how == "--cpus 3":
                    self.assertEqual(result["cpus"], 3)

    def test_a_screenshot_has_the_format_that_its_name_asks_for(self):
        shot = self.here / "shot.PPM"
        result = reports(tessera("run", "clear", *PLAIN, "--out", shot))["result"]
        self.assertEqual((shot.read_bytes()[:2], png_crc(shot)), (b"P6", result["hash"]))

    def test_a_size_that_is_asked_for_does_not_shrink(self):
        words = ("run", "clear", "--emulate", "--size", "1280x720", "--frames", "1", "--json")
        self.assertEqual(reports(tessera(*words))["result"]["width"], 1280)

    def test_the_machine_has_a_tablet_and_its_work_can_be_traced(self):
        finished = tessera("run", "clear", *PLAIN, "--trace", "t.json", cwd=self.here)
        lines = map(json.loads, finished.stdout.splitlines())
        self.assertEqual([line["mouse"] for line in lines if line.get("bus") == "usb"], [True])
        events = json.loads((self.here / "t.json").read_bytes())["traceEvents"]
        self.assertEqual([event["name"] for event in events].count("clear"), 2 * 10 * 8)

    def test_a_kernel_error_is_status_1(self):
        words = ("run", "clear", "--emulate", "--simd", "avx512", "--frames", "1", "--json")
        finished = tessera(*words, cwd=self.here)
        self.assertEqual(finished.returncode, 1)
        self.assertEqual(json.loads(finished.stdout.splitlines()[-1])["event"], "error")
        self.assertIn("avx512", finished.stderr.splitlines()[-1])
        self.assertEqual(os.listdir(self.here), [])

    def test_the_machine_has_the_memory_that_its_options_need(self):
        self.assertIn("result", reports(tessera("run", "bands", *PLAIN, "--bin-memory", "300M")))

    def test_exit_hold_goes_on_after_the_report(self):
        command = [SOURCE / "tessera", "run", "clear", "--frames", "1", "--exit", "hold"]
        with started(command, cwd=self.here, env=environment(), stderr=subprocess.DEVNULL) as run:
            wait_until((self.here / "tessera-clear.png").exists, "the screenshot")
            self.assertRaises(subprocess.TimeoutExpired, run.wait, 1)
