"""`view` and `run` in real windows, on an X server of the test's own."""

import contextlib
import json
import os
import re
import subprocess
import unittest
import zlib

from iso.launcher.processes import started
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
        return subprocess.run(command, env=self.variables, capture_output=True, timeout=120).stdout

    def open(self, *words):
        """Starts the launcher, and returns it once it has a window."""
        command = [SOURCE / "tessera", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        launcher = self.stack.enter_context(
            started(command, cwd=self.here, env=self.variables, **pipes)
        )
        wait_until(lambda: self.with_window("getwindowname"), "a window")
        return launcher

    def with_window(self, *commands):
        """It is looked for each time, since SDL may replace its window as it first draws."""
        return self.on_display("xdotool", "search", "--onlyvisible", "--name", "Tessera", *commands)

    def crc(self):
        """From the whole screen: given a window that has gone, `import` waits for a click."""
        geometry = self.with_window("getwindowgeometry", "--shell").decode()
        place = dict(re.findall(r"(\w+)=(\d+)", geometry))
        if not place:
            return None
        part = "{WIDTH}x{HEIGHT}+{X}+{Y}".format(**place)
        rgb = self.on_display(*f"import -silent -window root -crop {part} -depth 8 rgb:".split())
        return f"{zlib.crc32(rgb):08x}"

    def test_view_shows_what_render_draws_and_follows_keys_and_mouse(self):
        scene = ("triangle.obj", "--size", "320x200", "--hud", "off", "--orbit", "0")
        drawn = tessera("render", *scene, "--look", "studio", "--json", cwd=self.here)
        expected = reports(drawn)["result"]["hash"]
        launcher = self.open("view", *scene, "--adapt", "off")
        wait_until(lambda: self.crc() == expected, "the picture")

        self.with_window(*"mousemove --window %1 100 100 windowfocus --sync %1".split())
        for action, undo in [
            ("key u", "key u"),
            ("mousedown 1 mousemove_relative 30 0 mouseup 1", "key BackSpace"),
            ("mousedown 3 mousemove_relative 0 30 mouseup 3", "key BackSpace"),
            ("click 4", "key BackSpace"),
        ]:
            self.on_display("xdotool", *action.split())
            wait_until(lambda: self.crc() != expected, action)
            self.on_display("xdotool", *undo.split())
            wait_until(lambda: self.crc() == expected, undo)

        seen = set()
        self.on_display("xdotool", "keydown", "s")
        wait_until(lambda: seen.add(self.crc()) or len(seen) > 5, "the walk")
        self.on_display("xdotool", "keyup", "s", "key", "BackSpace")
        wait_until(lambda: self.crc() == expected, "the walk to end")

        self.on_display("xdotool", "key", "Escape")
        self.assertEqual(launcher.wait(120), 0)

    def test_run_opens_a_window_and_takes_it_along_when_killed(self):
        launcher = self.open("run", "clear", "--json", "--cpus", "1")
        boot = next(r for r in map(json.loads, launcher.stdout) if r["event"] == "boot")
        self.assertEqual(boot["scene"], "clear")
        self.assertEqual(os.listdir(self.here), ["triangle.obj"])
        launcher.kill()
        search = ("xdotool", "search", "--name", "Tessera")
        wait_until(lambda: not self.on_display(*search), "QEMU to end")
