"""Wrong usage and bad input give one clear message, the right status, and no partial output."""

import os
import signal
import subprocess
import unittest

from iso.launcher.cli import COMMANDS, RESERVED_OPTIONS
from iso.launcher.qemu import QEMU
from tests.support import (
    SOURCE,
    TRIANGLE_OBJ,
    environment,
    scratch,
    stand_ins,
    tessera,
    wait_until,
)

OLD = b"what was there before"

# The command, its status, and what the message has to hold.
REFUSALS = [
    ("paint", 2, "paint", "render"),
    ("render", 2, "SCENE"),
    ("render clear binning", 2, "binning"),
    ("render teapot --out old", 2, "teapot", "clear"),
    ("render clear --colour red --out old", 2, "colour", "strategy"),
    ("render clear --strategy fast --out old", 2, "strategy", "tiles", "bands"),
    ("render clear --size 0x10 --out old", 2, "size", "8192"),
    ("render clear --out old --frames", 2, "frames"),
    ("render clear --frames --out old", 2, "frames"),
    ("render clear --out", 2, "--out"),
    ("render clear --check on --out old", 2, "--check"),
    ("render clear -x", 2, "-x"),
    ("render absent.glb --out old", 1, "absent.glb", "No such file"),
    ("render empty.obj --out old", 1, "empty.obj"),
    ("render junk.tsm --out old", 1, "junk.tsm"),
    ("render clear --out absent/frame.png", 1, "absent/frame.png"),
    ("render clear --out folder", 1, "folder"),
    ("render empty.obj --tile 7 --out old", 2, "tile"),
    ("view clear", 1, "display"),
    ("iso clear", 2, "--out"),
    ("iso clear --timeout -1 --out old", 2, "--timeout"),
    ("iso clear --simd neon --out old", 2, "simd", "avx2"),
    ("iso clear junk.tsm --out old", 1, "junk.tsm"),
    ("run clear --cpus 0", 2, "cpus"),
    ("run clear --cpus 256", 2, "cpus", "255"),
    ("run clear --vm virtualbox --cpus 65", 2, "cpus", "64"),
    ("render clear --bin-memory 65G --out old", 2, "bin-memory", "64G"),
    ("run clear --vm vmware", 2, "vmware", "virtualbox"),
    ("run empty.obj", 1, "empty.obj"),
    ("bake good.obj", 2, "--out"),
    ("bake good.obj --up x --out old", 2, "--up"),
    ("bake good.obj --size 8x8 --out old", 2, "--size"),
    ("bake good.obj --out good.obj", 2, "input"),
    ("bake folder --out old", 1, "folder"),
    ("bake empty.obj --out old", 1, "empty.obj"),
    ("test everything", 2, "everything", "boot"),
]

# What the launcher itself runs, apart from the tools of an image.
BASICS = ["sh", "python3", "dirname", "readlink", "grep"]
IMAGE_TOOLS = ["grub-mkrescue", "xorriso", "mformat"]


class Errors(unittest.TestCase):
    def setUp(self):
        self.here = scratch()
        (self.here / "folder").mkdir()
        self.files = {
            "old": OLD,
            "empty.obj": b"",
            "junk.tsm": bytes(range(256)),
            "good.obj": TRIANGLE_OBJ.encode(),
        }
        for name, content in self.files.items():
            (self.here / name).write_bytes(content)

    def assert_nothing_changed(self):
        now = {p.name: p.read_bytes() for p in self.here.iterdir() if p.name != "folder"}
        self.assertEqual(now, self.files)

    def assert_refused(self, finished, status, *words):
        self.assertEqual(finished.returncode, status, finished.stderr)
        self.assertEqual(finished.stdout, "")
        self.assertEqual(len(finished.stderr.splitlines()), 1, finished.stderr)
        for word in words:
            self.assertIn(word, finished.stderr)
        self.assert_nothing_changed()

    def test_refusals(self):
        for command, *expected in REFUSALS:
            with self.subTest(command):
                self.assert_refused(tessera(*command.split(), cwd=self.here), *expected)

    def test_a_value_cannot_bring_a_second_option(self):
        finished = tessera("render", "clear", "--size", "8x8 frames=2", cwd=self.here)
        self.assert_refused(finished, 2, "size")

    def test_no_message_offers_an_option_that_the_launcher_refuses(self):
        message = tessera("render", "model", "--colour", "red").stderr
        offered = set(message.partition("allowed: ")[2].strip().split(", "))
        self.assertIn("size", offered)
        self.assertEqual(offered & RESERVED_OPTIONS, set())

    def test_a_missing_tool_is_named(self):
        path = stand_ins({}, BASICS + ["grub-mkrescue", "mformat"])
        finished = tessera("iso", "clear", "--out", "old", cwd=self.here, PATH=path)
        self.assert_refused(finished, 1, "xorriso")

    def test_missing_virtualbox_is_named(self):
        path = stand_ins({}, BASICS + IMAGE_TOOLS)
        finished = tessera("run", "--vm", "virtualbox", cwd=self.here, PATH=path)
        self.assert_refused(finished, 1, "VBoxManage")

    def test_a_failing_tool_is_quoted(self):
        script = "echo half > image.iso; echo the disk is full >&2; exit 1"
        path = stand_ins({"grub2-mkrescue": script}, BASICS + IMAGE_TOOLS[1:])
        finished = tessera("iso", "clear", "--out", "old", cwd=self.here, PATH=path)
        self.assertEqual(finished.returncode, 1)
        self.assertEqual(finished.stderr, "tessera: grub2-mkrescue failed:\nthe disk is full\n")
        self.assert_nothing_changed()

    def test_a_display_that_does_not_open_suggests_headless(self):
        script = 'test "$2" = help && echo gtk && exit; echo gtk initialization failed >&2; exit 1'
        path = f"{stand_ins({QEMU: script}, [])}:{os.environ['PATH']}"
        finished = tessera("run", "clear", "--emulate", cwd=self.here, PATH=path, DISPLAY="stale")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("--headless", finished.stderr.splitlines()[-1])

    def test_an_interrupted_command_leaves_nothing_behind(self):
        temporary = scratch()
        command = [SOURCE / "tessera", "render", "clear", "--frames", "999999999", "--out", "old"]
        variables = environment(TMPDIR=temporary)
        with subprocess.Popen(command, cwd=self.here, env=variables) as launcher:
            wait_until(lambda: list(temporary.glob("tessera-*")), "the command to start")
            launcher.terminate()
        self.assertEqual(launcher.returncode, 128 + signal.SIGTERM)
        self.assertEqual(os.listdir(temporary), [])
        self.assert_nothing_changed()

    def test_help_needs_no_build(self):
        for command in COMMANDS:
            with self.subTest(command):
                finished = tessera(command, "--help", TESSERA_PRODUCTS=self.here / "absent")
                self.assertEqual(finished.returncode, 0)
                self.assertIn(f"usage: tessera {command}", finished.stdout)
                self.assertIn(f"\n  {command} ", tessera("--help").stdout)

    def test_help_may_come_before_the_command(self):
        self.assertIn("usage: tessera bake", tessera("help", "bake").stdout)

    def test_no_command_is_wrong_usage(self):
        finished = tessera()
        self.assertEqual((finished.returncode, finished.stdout), (2, ""))
        self.assertIn("usage: tessera", finished.stderr)
