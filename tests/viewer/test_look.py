"""The studio look, and the pictures that `render` writes."""

import subprocess
import unittest

from tests.baker.inputs import CUBE_TRIANGLES
from tests.support import png_crc, reports, scratch, tessera
from tests.viewer.exhibits import HEIGHT, RED, WIDTH, Exhibit, draw, is_red, sliding_box

INWARD = [face[::-1] for face in CUBE_TRIANGLES]


def room(faces=INWARD):
    exhibit = Exhibit()
    exhibit.box(size=(8, 3, 5), faces=faces)
    for x in 1, 3, 5:
        exhibit.box((x, 0.01, 1), (0.6, 0.6, 0.6), RED)
    return exhibit


class Studio(unittest.TestCase):
    def test_the_model_fills_the_view_from_three_quarters_in_its_own_colour(self):
        for size in (1, 1, 1), (9, 1, 1), (0.001, 0.009, 0.001):
            with self.subTest(size):
                exhibit = Exhibit()
                exhibit.box(size=size, color=(0.6, 0.05, 0.05))
                picture = draw(exhibit.baked(), look="studio")
                left, top, right, bottom = picture.extent(is_red)
                self.assertTrue(0 < left and right < WIDTH and 0 < top and bottom < HEIGHT)
                self.assertGreater(max((right - left) / WIDTH, (bottom - top) / HEIGHT), 0.8)
                self.assertTrue(all(at > side for at, side in zip(picture.eye[1:], size[1:])))
                red, green, blue = picture.at((left + right) // 2, (top + bottom) // 2)
                self.assertEqual(green, blue)
                self.assertAlmostEqual(red / green, 203 / 63, delta=0.5)

    def test_the_shadow_on_the_ground_is_soft_and_goes_with_the_option(self):
        def greys(**options):
            picture = draw(sliding_box(), look="studio", background="white", msaa=1, **options)
            return {r for r, g, b in picture.pixels if r == g == b}

        self.assertGreater(len(greys()), 40)
        self.assertEqual(greys(shadows="off"), {255})

    def test_given_options_win(self):
        view = {"eye": "3,2,4", "target": "0,0,0"}
        plain = {"shading": "lit", "shadows": "off", "msaa": 1, "background": "202830"}
        studio = draw(sliding_box(), look="studio", **plain, **view)
        self.assertEqual(studio.hash, draw(sliding_box(), **view).hash)

    def test_a_room_opens_from_inside(self):
        picture = draw(room().baked(), look="studio")
        self.assertTrue(all(0 < at < side for at, side in zip(picture.eye, (8, 3, 5))))
        self.assertTrue(picture.where(is_red))

    def test_a_room_opens_at_its_camera_and_a_thing_does_not(self):
        inside, outside = room(), Exhibit()
        outside.box()
        for exhibit, uses_it in (inside, True), (outside, False):
            exhibit.camera("view", (4, 1.5, 4.5), yfov=1)
            eye = draw(exhibit.baked(), look="studio").eye
            self.assertEqual(eye == [4, 1.5, 4.5], uses_it)

    def test_a_room_without_one_wall_is_seen_through_it(self):
        x, y, z = draw(room(INWARD[:-2]).baked(), look="studio").eye
        self.assertTrue(abs(x - 4) < 0.01 and abs(y - 1.5) < 0.01 and z > 5, (x, y, z))

    def test_a_hollow_or_inside_out_thing_is_no_room(self):
        cup, inside_out = Exhibit(), Exhibit()
        cup.box(size=(1, 1, 1), faces=CUBE_TRIANGLES[:6] + CUBE_TRIANGLES[8:])
        cup.box((0.1, 0.1, 0.1), (0.8, 0.9, 0.8), faces=INWARD[:6] + INWARD[8:])
        inside_out.box(faces=INWARD)
        for exhibit in cup, inside_out:
            self.assertGreater(min(draw(exhibit.baked(), look="studio").eye), 1)


class Shadows(unittest.TestCase):
    def test_they_are_as_sharp_on_a_large_model_as_on_a_small_one(self):
        def shaded(half):
            exhibit = Exhibit()
            exhibit.box((-half, -1, -half), (2 * half, 1, 2 * half))
            exhibit.box((0, 0, 0), (0.1, 1, 0.1), RED)
            view = {"eye": "-0.5,2,-0.5", "target": "-0.2,0,-0.7", "shadows": "on"}
            return set(draw(exhibit.baked(), **view).where(lambda r, g, b: 160 < g == r < 175))

        small = shaded(2)
        self.assertGreater(len(small), 400)
        for half in 40, 2000:
            self.assertLess(len(shaded(half) ^ small), 0.2 * len(small), half)


class Files(unittest.TestCase):
    def render(self, *words):
        folder = scratch()
        return tessera("render", sliding_box(), "--size", "40x30", *words, cwd=folder), folder

    def rgba(self, *words):
        _, folder = self.render(*words, "--out", "a.png")
        command = ["convert", folder / "a.png", "-depth", "8", "rgba:"]
        data = subprocess.run(command, capture_output=True, check=True).stdout
        return list(zip(*(data[i::4] for i in range(4))))

    def test_a_chosen_background(self):
        for word, color in ("#1A2b3c", (26, 43, 60)), ("00ff00", (0, 255, 0)), ("black", (0, 0, 0)):
            self.assertEqual(self.rgba("--background", word)[0], (*color, 255))
        for word in "fff", "1234567", "pink", "":
            finished, _ = self.render("--background", word)
            self.assertEqual(finished.returncode, 2)
            self.assertIn("RRGGBB", finished.stderr)

    def test_a_transparent_background_leaves_no_dark_fringe(self):
        pixels = self.rgba("--background", "transparent", "--msaa", "4", "--shading", "unlit")
        self.assertEqual({alpha for *_, alpha in pixels}, {0, 64, 128, 191, 255})
        self.assertEqual({tuple(rgb) for *rgb, alpha in pixels if alpha}, {(255, 0, 0)})

    def test_a_format_without_alpha_refuses_it(self):
        finished, folder = self.render("--background", "transparent", "--out", "a.jpg")
        self.assertEqual((finished.returncode, list(folder.iterdir())), (2, []))
        self.assertIn("allowed: .png, .tga", finished.stderr)

    def test_numbered_frames(self):
        _, folder = self.render("--animation", "up", "--frames", "3", "--out", "50% f%03d.png")
        names = [f"50% f00{number}.png" for number in range(3)]
        self.assertEqual(sorted(file.name for file in folder.iterdir()), names)
        for count, name in enumerate(names, 1):
            alone, _ = self.render("--animation", "up", "--frames", str(count), "--json")
            self.assertEqual(png_crc(folder / name), reports(alone)["result"]["hash"])

    def test_another_percent_sign_is_part_of_the_name(self):
        for name in "my%20duck.png", "100%done.png":
            _, folder = self.render("--frames", "2", "--out", name)
            self.assertEqual([file.name for file in folder.iterdir()], [name])
