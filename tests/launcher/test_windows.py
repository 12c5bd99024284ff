"""`view` and `run` in real windows, on an X server of the test's own."""

import contextlib
import json
import os
import subprocess
import unittest
import zlib

from iso.launcher.programs import started
from tests.support import SOURCE, TRIANGLE_OBJ, environment, reports, scratch, tessera, wait_until


class Windows(unittest.TestCase):
    def setUp(self):
        self.stack = contextlib.ExitStack()
        self.addCleanup(self.stack.close)
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"]
        server = self.stack.enter_context(
            started(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        self.display = ":" + server.stdout.readline().decode().strip()
        self.variables = environment(DISPLAY=self.display, NO_AT_BRIDGE=1, TMPDIR=scratch())
        self.here = scratch()
        (self.here / "triangle.obj").write_text(TRIANGLE_OBJ)

    def on_display(self, *command):
        return subprocess.run(command, env=self.variables, capture_output=True).stdout

    def open(self, *words):
        """Starts the launcher, and returns it with its window."""
        command = [SOURCE / "tessera", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        launcher = self.stack.enter_context(
            started(command, cwd=self.here, env=self.variables, **pipes)
        )
        search = ("xdotool", "search", "--onlyvisible", "--name", "Tessera")
        return launcher, wait_until(lambda: self.on_display(*search), "a window").split()[0]

    def crc(self, window):
        rgb = self.on_display("import", "-silent", "-window", window, "-depth", "8", "rgb:")
        return f"{zlib.crc32(rgb):08x}"

    def test_view_shows_what_render_draws_and_follows_keys_and_mouse(self):
        scene = ("triangle.obj", "--size", "320x200", "--hud", "off", "--orbit", "0")
        expected = reports(tessera("render", *scene, "--json", cwd=self.here))["result"]["hash"]
        launcher, window = self.open("view", *scene, "--adapt", "off")
        wait_until(lambda: self.crc(window) == expected, "the picture")

        self.on_display("xdotool", "mousemove", "--window", window, "100", "100")
        self.on_display("xdotool", "windowfocus", "--sync", window, "key", "u")
        wait_until(lambda: self.crc(window) != expected, "the HUD")
        self.on_display("xdotool", "key", "u")
        wait_until(lambda: self.crc(window) == expected, "the HUD to go")

        self.on_display(*"xdotool mousedown 1 mousemove_relative 30 0 mouseup 1".split())
        wait_until(lambda: self.crc(window) != expected, "the camera to turn")

        self.on_display("xdotool", "key", "Escape")
        self.assertEqual(launcher.wait(120), 0)

    def test_run_opens_a_window_and_takes_it_along_when_killed(self):
        launcher, _window = self.open("run", "clear", "--json", "--cpus", "1")
        boot = next(r for r in map(json.loads, launcher.stdout) if r["event"] == "boot")
        self.assertEqual(boot["scene"], "clear")
        self.assertEqual(os.listdir(self.here), ["triangle.obj"])
        launcher.kill()
        search = ("xdotool", "search", "--name", "Tessera")
        wait_until(lambda: not self.on_display(*search), "QEMU to end")
