"""`render`, `bake` and `iso`, used as intended."""

import json
import os
import re
import stat
import unittest
from concurrent.futures import ThreadPoolExecutor

from iso.launcher.commands import SCENE_OPTIONS_HELP
from iso.launcher.products import BUNNY, Products
from tests.support import BUILD, TRIANGLE_OBJ, file_in_image, png_crc, reports, scratch, tessera

SMALL = ("--size", "96x64")


class WithTriangle(unittest.TestCase):
    def setUp(self):
        self.here = scratch() / "a folder, with spaces"
        self.here.mkdir()
        (self.here / "triangle.obj").write_text(TRIANGLE_OBJ)

    def run_here(self, *words):
        finished = tessera(*words, cwd=self.here)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished

    def render(self, *words):
        return reports(self.run_here("render", "--json", *SMALL, *words))["result"]


class Render(WithTriangle):
    def test_the_picture_has_the_reports_hash(self):
        result = self.render("triangle.obj", "--out", "my picture.png")
        self.assertEqual(png_crc(self.here / "my picture.png"), result["hash"])
        expected = {"scene": "triangle.obj", "triangles": 1, "frames": 1, "width": 96}
        self.assertEqual({name: result[name] for name in expected}, expected)

    def test_without_json_only_a_summary_is_shown(self):
        finished = self.run_here("render", "clear", *SMALL)
        self.assertEqual(finished.stdout, "")
        self.assertIn(self.render("clear")["hash"], finished.stderr)
        self.assertEqual(os.listdir(self.here), ["triangle.obj"])

    def test_a_value_may_begin_with_a_minus_sign(self):
        apart = self.render("triangle.obj", "--eye", "-1,0,2", "--out", "-1.png")
        self.assertEqual(apart["hash"], self.render("--eye=-1,0,2", "triangle.obj")["hash"])
        self.assertNotEqual(apart["hash"], self.render("triangle.obj", "--eye", "1,0,2")["hash"])
        self.assertTrue((self.here / "-1.png").exists())

    def test_baking_choices_reach_the_baker(self):
        behind = ("triangle.obj", "--eye", "0,0,-2")
        flags = [], ["--double-sided"], ["--single-sided"]
        usual, double, single = (self.render(*behind, *flag)["hash"] for flag in flags)
        self.assertEqual(usual, double)
        self.assertNotEqual(usual, single)
        self.assertNotEqual(
            self.render("triangle.obj")["hash"], self.render("triangle.obj", "--up", "z")["hash"]
        )

    def test_pbr_is_suggested_unless_a_shading_was_chosen(self):
        (self.here / "lamp.mtl").write_text("newmtl glow\nKe 1 1 1\n")
        (self.here / "lamp.obj").write_text("mtllib lamp.mtl\nusemtl glow\n" + TRIANGLE_OBJ)
        render = ("render", "lamp.obj", *SMALL)
        self.assertIn("--shading pbr", self.run_here(*render).stderr)
        self.assertNotIn("--shading pbr", self.run_here(*render, "--shading", "pbr").stderr)

    def test_a_demo_wins_over_a_file_of_its_name(self):
        (self.here / "clear").write_text("not a model")
        self.assertEqual(self.render("clear")["scene"], "clear")

    def test_the_model_demo_shows_the_bunny(self):
        if not (BUILD / BUNNY).exists():
            self.skipTest("glmark2-data is not installed")
        self.assertEqual(self.render("model")["hash"], self.render(BUILD / BUNNY)["hash"])

    def test_the_help_lists_only_what_the_parser_takes(self):
        allowed = tessera("render", "clear", "--nonsense", "1").stderr
        for name, values in re.findall(r"--(\S+) (\S+)", SCENE_OPTIONS_HELP):
            self.assertIn(name, allowed)
            if re.fullmatch(r"[a-z0-9|]+", values):
                refusal = tessera("render", "clear", f"--{name}", "nonsense").stderr
                for value in values.split("|"):
                    self.assertRegex(refusal, rf"\b{value}\b")


class Output(WithTriangle):
    def test_a_link_and_its_files_mode_are_kept(self):
        (self.here / "real.png").touch(mode=0o640)
        (self.here / "link.png").symlink_to("real.png")
        result = self.render("clear", "--out", "link.png")
        self.assertEqual(png_crc(self.here / "real.png"), result["hash"])
        self.assertEqual(stat.S_IMODE((self.here / "real.png").stat().st_mode), 0o640)

    def test_a_pipe_is_written_to(self):
        pipe = self.here / "pipe"
        os.mkfifo(pipe)
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.render("clear", "--out", "pipe")
        self.assertEqual(os.read(reader, 4), b"\x89PNG")

    def test_commands_that_share_an_output_leave_a_whole_file(self):
        with ThreadPoolExecutor() as pool:
            runs = [
                pool.submit(self.render, "triangle.obj", "--fov", fov, "--out", "same.png")
                for fov in ("30", "50", "70", "90")
            ]
        self.assertIn(png_crc(self.here / "same.png"), [run.result()["hash"] for run in runs])
        self.assertEqual(sorted(os.listdir(self.here)), ["same.png", "triangle.obj"])


class Bake(WithTriangle):
    def test_a_baked_model_draws_as_its_source(self):
        finished = self.run_here("bake", "triangle.obj", "--out", "triangle.tsm", "--json")
        self.assertEqual(json.loads(finished.stdout)["triangles"], 1)
        self.assertEqual(self.render("triangle.tsm")["hash"], self.render("triangle.obj")["hash"])


class Iso(WithTriangle):
    def test_the_menu_has_each_scene_in_the_order_given(self):
        (self.here / "other.obj").write_text(TRIANGLE_OBJ + "f 3 2 1\n")
        words = ["other.obj", "clear", "triangle.obj", "--timeout", "3", "--tile", "32"]
        finished = self.run_here("iso", *words, "--out", "my.iso")
        config = file_in_image(self.here / "my.iso", "/boot/grub/grub.cfg").decode()

        names = re.findall(r"^(?:menuentry|submenu) ' (\S+)", config, re.MULTILINE)
        self.assertEqual(names, ["other.obj", "clear", "triangle.obj", "safe", "screen"])
        self.assertIn("set timeout=3\n", config)
        self.assertEqual(config.count(" tile=32 "), 4)
        self.assertEqual(config.count(" cpus=1 simd=sse2 wc=off usb=off "), 1)
        self.assertRegex(finished.stderr, r"Memory +\d+ MiB")
        self.assertIn("I/O APIC", finished.stderr)

    def test_options_after_a_scene_are_that_entrys_alone_and_a_file_is_baked_once(self):
        (self.here / "a=b.obj").write_text(TRIANGLE_OBJ)
        words = ["a=b.obj", "shading=pbr", "a=b.obj", "msaa=4", "name=x; halt", "clear", "flood=on"]
        finished = self.run_here("iso", *words, "--msaa", "1", "--out", "my.iso")
        config = file_in_image(self.here / "my.iso", "/boot/grub/grub.cfg").decode()
        self.assertEqual(
            re.findall(r"multiboot2 \S+ (.*) size", config)[:3],
            ["name=a%3Db.obj msaa=1 shading=pbr", "name=x%3B%20halt msaa=4", "msaa=1 flood=on"],
        )
        self.assertIn("' a=b.obj   shading=pbr'", config)
        self.assertEqual(finished.stderr.count("baked;"), 1)

    def test_a_bad_option_of_one_entry_is_refused(self):
        for words in ["tile=32", "clear"], ["clear", "out=x"], ["clear", "glass", "flood=on"]:
            finished = tessera("iso", *words, "--out", "my.iso", cwd=self.here)
            self.assertEqual(finished.returncode, 2, finished.stderr)

    def test_the_memory_that_it_asks_for_holds_the_bins(self):
        finished = self.run_here("iso", "clear", "--bin-memory", "5G", "--out", "my.img")
        self.assertGreater(int(re.search(r"Memory +(\d+) MiB", finished.stderr)[1]), 5 * 1024)

    def test_ninja_makes_a_small_hybrid_image_of_every_demo(self):
        image = BUILD / "tessera.iso"
        self.assertLessEqual(image.stat().st_size, 14_000_000)
        self.assertEqual(image.read_bytes()[510:512], b"\x55\xaa")
        self.assertEqual(file_in_image(image, "/EFI/BOOT/BOOTX64.EFI")[:2], b"MZ")
        config = file_in_image(image, "/boot/grub/grub.cfg").decode()
        for name, summary in Products(BUILD).demos().items():
            self.assertIn(f"multiboot2 /boot/{name}.elf.xz", config)
            self.assertIn(summary.split("'")[0], config)
