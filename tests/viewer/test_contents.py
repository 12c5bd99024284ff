"""The viewer shows what a file holds besides its still triangles."""

import math
import random
import unittest

from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.viewer.exhibits import BLUE, GREEN, RED, Exhibit, draw, is_red, run, sliding_box

FIXED = {"eye": "3,3,12", "target": "3,3,0", "shading": "unlit"}


def still_box(corner):
    exhibit = Exhibit()
    exhibit.box(corner, color=RED)
    return draw(exhibit.baked(), **FIXED).hash


class Animation(unittest.TestCase):
    def test_frame_n_shows_n_sixtieths_of_a_second_and_loops(self):
        for animation, frames, corner in (
            ("0", 31, (3, 0, 0)),
            ("to%20the%20right", 16, (1.5, 0, 0)),
            ("up", 91, (0, 3, 0)),
            ("off", 31, (0, 0, 0)),
        ):
            with self.subTest(animation):
                moved = draw(sliding_box(), animation=animation, frames=frames, **FIXED)
                self.assertEqual(moved.hash, still_box(corner))

    def test_it_is_off_in_a_run_with_frames(self):
        self.assertEqual(draw(sliding_box(), frames=31, **FIXED).hash, still_box((0, 0, 0)))

    def test_the_whole_of_it_stays_in_view(self):
        for look in "plain", "studio":
            for frames in 1, 60:
                with self.subTest(look, frames=frames):
                    picture = draw(sliding_box(), animation=1, frames=frames, look=look)
                    _, top, _, bottom = picture.extent(is_red)
                    self.assertTrue(0 < top < bottom - 8 and bottom < 120, (top, bottom))

    def test_a_bad_choice_lists_the_good_ones(self):
        for option, value, allowed in (
            ("animation", "2", "off, 0 (to the right), 1 (up)"),
            ("animation", "down", "off, 0 (to the right), 1 (up)"),
            ("camera", "0", "off, as the model has none"),
        ):
            finished = run(sliding_box(), **{option: value})
            self.assertEqual(finished.returncode, 2)
            self.assertIn(f"'{value}' for option {option}; allowed: {allowed}", finished.stderr)

    def test_it_has_one_picture_in_the_studio(self):
        options = {"animation": 0, "frames": 9, "look": "studio"}
        expected = draw(sliding_box(), strategy="reference", **options).hash
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                skip_unless_cpu_has(simd)
                self.assertEqual(draw(sliding_box(), simd=simd, cpus=3, **options).hash, expected)


class Cameras(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        exhibit = Exhibit()
        exhibit.box((-2, -1, -1), (4, 2, 1), RED)
        exhibit.camera("near", (0, 0, 4), yfov=math.pi / 2)
        exhibit.camera("flat", (0, 0, 50), xmag=3, ymag=3, zfar=100)
        exhibit.camera("tilted", (0, 0, 4), math.pi / 2, yfov=math.pi / 2)
        exhibit.slide("away", exhibit.camera("moving", (0, 0, 0), yfov=math.pi / 2), (0, 0, 12))
        cls.model = exhibit.baked()

    def test_each_sees_what_its_lens_and_place_give(self):
        for camera, extent in (
            ("near", (50, 45, 110, 75)),
            ("1", (40, 40, 120, 80)),
            ("tilted", (65, 30, 95, 90)),
            ("moving", (60, 50, 100, 70)),
        ):
            with self.subTest(camera):
                picture = draw(self.model, camera=camera, animation=0, frames=31)
                self.assertEqual(picture.extent(is_red), extent)

    def test_the_reported_options_give_the_same_picture(self):
        for options in {}, {"frames": 40}, {"look": "studio"}, {"camera": 1}, {"camera": 2}:
            with self.subTest(**options):
                first = draw(self.model, **options)
                self.assertEqual(draw(self.model, **options | first.camera).hash, first.hash)


class Materials(unittest.TestCase):
    def test_a_variant_replaces_them(self):
        exhibit = Exhibit()
        names = [{"name": "moss"}, {"name": "sea"}]
        exhibit["extensions"] = {"KHR_materials_variants": {"variants": names}}
        paints = map(exhibit.paint, [GREEN, BLUE])
        swaps = [{"material": paint, "variants": [i]} for i, paint in enumerate(paints)]
        exhibit.box(color=RED, extensions={"KHR_materials_variants": {"mappings": swaps}})
        model = exhibit.baked()
        for variant, color in ("off", (255, 0, 0)), ("0", (0, 255, 0)), ("sea", (0, 0, 255)):
            self.assertEqual(draw(model, variant=variant, shading="unlit").at(80, 60), color)

    def test_a_lamp_lights_what_is_near_it_whatever_its_units(self):
        for intensity in 3, 50000:
            exhibit = Exhibit()
            exhibit.box((-2, -1, -1), (4, 2, 1))
            exhibit.lamp((-1, 0, 0.5), type="point", color=RED, intensity=intensity)
            model, front = exhibit.baked(), {"eye": "0,0,4", "target": "0,0,0", "shading": "pbr"}
            lit, unlit = draw(model, **front), draw(model, lamps="off", **front)
            (near_red, near_green, _), (far_red, far_green, _) = lit.at(54, 60), lit.at(120, 60)
            self.assertGreater(near_red, near_green + 50)
            self.assertLess(far_red - far_green, (near_red - near_green) / 2)
            self.assertGreater(far_green, 100)
            self.assertLess(abs(unlit.at(54, 60)[0] - unlit.at(54, 60)[1]), 10)


class Points(unittest.TestCase):
    def test_a_thinned_cloud_costs_less_and_has_no_holes(self):
        exhibit = Exhibit()
        exhibit.mesh([(i % 800, i // 800, 0) for i in range(800 * 800)], mode=0)
        model = exhibit.baked()
        thinned, whole = draw(model), draw(model, thin="off")
        self.assertEqual(whole.result["points"], 800 * 800)
        self.assertLess(thinned.result["points"], 800 * 800 / 20)
        shown, wanted = (len(p.where(lambda *rgb: min(rgb) > 200)) for p in (thinned, whole))
        self.assertGreater(wanted, 2000)
        self.assertGreater(shown, 0.94 * wanted)

    def scan(self, copies):
        """Red, lit points that pass through a green box, and out of view on every side."""
        exhibit, dice = Exhibit(), random.Random(1)
        exhibit.box(color=GREEN)
        points = [tuple(dice.uniform(-2, 3) for _ in range(3)) for _ in range(2001)]
        normals = {"NORMAL": exhibit.accessor([(0, 1, 0)] * 2001 * copies)}
        mesh = exhibit.mesh(points * copies, None, normals, mode=0, material=exhibit.paint(RED))
        exhibit.add("nodes", mesh=mesh, rotation=(0.6, 0, 0, 0.8))
        return exhibit.baked()

    def test_a_large_cloud_looks_as_a_small_one_does_on_any_number_of_cpus(self):
        small, large = self.scan(1), self.scan(11)
        view = {"eye": "1.5,1.5,2.5", "target": "0.5,0.5,0.5"}
        for options in {}, {"point_size": 1}, {"point_size": 7, "shading": "unlit"}:
            with self.subTest(**options):
                wanted, splatted = (draw(model, **view, **options) for model in (small, large))
                self.assertEqual(splatted.result["triangles_in"], 12)
                self.assertGreater(len(wanted.where(is_red)), 50)
                pairs = zip(wanted.pixels, splatted.pixels)
                differing = sum(max(abs(a - b) for a, b in zip(*pair)) > 1 for pair in pairs)
                self.assertLess(differing, 0.03 * len(wanted.where(is_red)))
                self.assertEqual(draw(large, **view, **options, cpus=1).hash, splatted.hash)
