"""An output file holds the format that its name promises, or the name is refused."""

import os
import subprocess
import unittest

from iso.launcher.commands.render import FORMATS
from iso.launcher.products import BAKER, host_program
from tests.support import (
    BUILD,
    SOURCE,
    TRIANGLE_OBJ,
    environment,
    png_crc,
    reports,
    scratch,
    tessera,
)

SIZE = "97x65"  # An odd width, since BMP pads its rows.
RENDER = ["render", "clear", "--size", SIZE]
PROGRAM = [BUILD / host_program("clear"), f"size={SIZE}"]

PNG, JPEG = b"\x89PNG", b"\xff\xd8\xff"
STARTS = {"png": PNG, "jpg": JPEG, "jpeg": JPEG, "bmp": b"BM", "tga": b"\0\0\x0a", "ppm": b"P6"}
NO_PROMISE = ["f", "f.", ".jpg", "f.001", "f.TMP", "tmp.Xq3ZkT91ab", "f.a-b", "d.jpg/f"]


def rgb(path):
    command = ["convert", path, "-auto-orient", "-depth", "8", "rgb:"]
    return subprocess.run(command, capture_output=True, check=True).stdout


class InFolder(unittest.TestCase):
    def setUp(self):
        self.here = scratch()
        (self.here / "d.jpg").mkdir()
        (self.here / "a.obj").write_text(TRIANGLE_OBJ)

    def call(self, *command, stdout=subprocess.PIPE):
        pipes = {"stdout": stdout, "stderr": subprocess.PIPE}
        return subprocess.run(command, cwd=self.here, env=environment(), timeout=120, **pipes)

    def both_ways(self, name):
        """The launcher's command and the host program's, for one picture."""
        return [SOURCE / "tessera", *RENDER, "--out", name], [*PROGRAM, f"out={name}"]


class Pictures(InFolder):
    def test_each_format_holds_the_frame(self):
        exact = self.here / "exact.png"
        result = reports(tessera(*RENDER, "--json", "--out", exact))["result"]
        self.assertEqual(png_crc(exact), result["hash"])
        for extension in [*FORMATS, "JPG", "Bmp"]:
            out = self.here / f"f.{extension}"
            for command in self.both_ways(out.name):
                with self.subTest(extension, program=command[0].name):
                    out.unlink(missing_ok=True)
                    self.assertEqual(self.call(*command).returncode, 0)
                    start = STARTS[extension.lower()]
                    self.assertEqual(out.read_bytes()[:len(start)], start)
                    errors = [abs(a - b) for a, b in zip(rgb(out), rgb(exact))]
                    self.assertEqual(len(errors), 97 * 65 * 3)
                    self.assertLessEqual(sum(errors) / len(errors), 3 if start == JPEG else 0)

    def test_a_name_that_promises_nothing_gets_a_png(self):
        for name in NO_PROMISE:
            for command in self.both_ways(name):
                with self.subTest(name, program=command[0].name):
                    (self.here / name).unlink(missing_ok=True)
                    self.assertEqual(self.call(*command).returncode, 0)
                    self.assertEqual((self.here / name).read_bytes()[:4], PNG)

    def test_standard_output_gets_the_picture_and_nothing_else(self):
        self.call(*PROGRAM, "out=f.png")
        picture = (self.here / "f.png").read_bytes()
        log = self.here / "log"
        for command in self.both_ways("/dev/stdout"):
            with self.subTest(command[0].name):
                self.assertEqual(self.call(*command).stdout, picture)
                log.write_bytes(b"before")
                with log.open("ab") as appended:
                    self.call(*command, stdout=appended)
                self.assertEqual(log.read_bytes(), b"before" + picture)

    def test_a_full_disk_is_a_failure_in_every_format(self):
        for extension in FORMATS:
            with self.subTest(extension):
                (self.here / f"full.{extension}").symlink_to("/dev/full")
                self.assertEqual(self.call(*PROGRAM, f"out=full.{extension}").returncode, 1)


class Refusals(InFolder):
    def assert_refused(self, finished, *words):
        self.assertEqual(finished.returncode, 2, finished.stderr)
        for word in words:
            self.assertIn(word, os.fsdecode(finished.stderr))
        self.assertCountEqual(os.listdir(self.here), ["a.obj", "d.jpg"])

    def test_the_launcher_refuses_before_it_needs_a_build(self):
        for command, *words in [
            ("render clear --out f.gif", "f.gif", ".png, .jpg"),
            ("render clear --out f.WEBP", "f.WEBP"),
            ("render clear --out f.png.gz", "f.png.gz"),
            ("run clear --screenshot f.jpg", "f.jpg", ".png, .ppm"),
            ("run clear --vm virtualbox --out f.ppm", "f.ppm", ".png"),
            ("bake a.obj --out f.glb", "f.glb", ".tsm"),
            ("bake a.obj --out f.3ds", "f.3ds"),
            ("iso clear --out f.vdi", "f.vdi", ".iso, .img"),
            ("iso clear --out f.qcow2", "f.qcow2"),
            ("render clear --json --out /dev/stdout", "--json"),
            ("run clear --json --out /dev/stdout", "--json"),
            ("bake a.obj --json --out /dev/stdout", "--json"),
        ]:
            with self.subTest(command):
                finished = tessera(*command.split(), cwd=self.here, TESSERA_PRODUCTS="absent")
                self.assert_refused(finished, *words)

    def test_a_host_program_refuses_before_it_draws_and_offers_what_the_launcher_does(self):
        finished = self.call(*PROGRAM, "frames=4000000000", "out=f.gif")
        self.assert_refused(finished, "f.gif", "allowed: ." + ", .".join(FORMATS) + "\n")

    def test_the_baker_refuses_another_format(self):
        self.assert_refused(self.call(BUILD / BAKER, "--out", "f.glb", "a.obj"), ".tsm")


class Models(InFolder):
    def test_any_name_that_promises_no_other_format_gets_the_same_bytes(self):
        piped = self.call(SOURCE / "tessera", "bake", "a.obj", "--out", "/dev/stdout").stdout
        for name in "f.TSM", "f", "f.tmp":
            with self.subTest(name):
                self.assertEqual(self.call(BUILD / BAKER, "--out", name, "a.obj").returncode, 0)
                self.assertEqual((self.here / name).read_bytes(), piped)

    def test_the_baker_writes_through_a_link(self):
        (self.here / "real.tsm").touch()
        (self.here / "link.tsm").symlink_to("real.tsm")
        self.call(BUILD / BAKER, "--out", "link.tsm", "a.obj")
        self.assertEqual(self.call(BUILD / BAKER, "--check", "real.tsm").returncode, 0)
