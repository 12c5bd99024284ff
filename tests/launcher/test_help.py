"""`--help` lists every option that a scene takes, and an option that does nothing says so."""

import re
import unittest

from iso.launcher.products import Products
from tests.support import BUILD, TRIANGLE_OBJ, scratch, tessera


def allowed(*words):
    """What the parser itself offers in place of a bad name or value."""
    return tessera("render", *words).stderr.partition("allowed: ")[2].strip()


def own_part(*words):
    return tessera(*words).stdout.partition("--wc on|off\n")[2]


class Help(unittest.TestCase):
    def test_every_option_of_every_demo_is_there(self):
        for demo in Products(BUILD).demos():
            with self.subTest(demo):
                listed = re.findall(r"--([\w-]+)", tessera("render", demo, "--help").stdout)
                self.assertLessEqual(set(allowed(demo, "--what", "1").split(", ")), set(listed))

    def test_each_own_option_has_a_meaning_its_values_and_a_default_that_it_takes(self):
        for demo in Products(BUILD).demos():
            for entry in own_part("render", demo, "--help").split("\n  --")[1:]:
                name, words = entry.split(maxsplit=1)
                with self.subTest(demo, option=name):
                    pattern = r"\w.* \((.*?)(?:; default (\S+))?\)"
                    values, default = re.match(pattern, " ".join(words.split())).groups()
                    self.assertEqual(values, allowed(demo, f"--{name}", "?" * 2000))
                    if default:
                        finished = tessera("render", demo, f"--{name}", default, "--size", "8x8")
                        self.assertEqual(finished.returncode, 0, finished.stderr)

    def test_every_command_that_takes_a_scene_has_them(self):
        for command in "run", "iso", "render", "view":
            with self.subTest(command):
                self.assertRegex(own_part(command, "city", "--help"), r"--fog +the haze")
                self.assertIn("--wireframe", own_part(command, "-h", "any.glb"))
                self.assertIn("SCENE --help", own_part(command, "--help"))

    def test_several_scenes_each_have_their_part(self):
        text = own_part("help", "iso", "city", "a.glb", "b.tsm", "selftest")
        self.assertEqual(re.findall("^options of (.*):", text, re.M), ["city", "a model"])
        self.assertIn("It starts with --shading pbr --shadows on.", text)
        self.assertIn("selftest has no options of its own", text)

    def test_an_unknown_scene_is_wrong_usage(self):
        finished = tessera("render", "teapot", "--help")
        self.assertEqual(finished.returncode, 2)
        self.assertIn("teapot is neither a demo nor a file", finished.stderr)

    def test_bench_offers_its_own_and_none_that_it_refuses(self):
        text = tessera("bench", "--help").stdout
        self.assertIn("--cpu-time on|off", text)
        self.assertNotRegex(text, "--hud|--shadows|pbr")


class UnusedOptions(unittest.TestCase):
    def test_each_is_named_only_where_it_does_nothing(self):
        model = scratch() / "a.obj"
        model.write_text(TRIANGLE_OBJ)
        for words in "--shading pbr", "--shadows on", "--up z", "--double-sided":
            with self.subTest(words):
                options = [*words.split(), "--size", "8x8"]
                unused = tessera("render", "clear", *options)
                self.assertEqual(unused.returncode, 0)
                self.assertRegex(unused.stderr, f"{options[0]} .*changes nothing")
                self.assertNotIn("changes nothing", tessera("render", model, *options).stderr)
