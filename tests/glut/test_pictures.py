"""GLUT programs draw what Mesa and freeglut draw, and the same once they are booted."""

import subprocess
import unittest

from iso.launcher.pictures import Picture, differences, read_ppm
from iso.launcher.processes import started
from tests.glut.support import SAMPLES, pixel
from tests.programs.support import hash_of
from tests.support import environment, reports, scratch, tessera, wait_until

SHOWCASE = SAMPLES / "showcase.c"

# On llvmpipe alone, it fills its window from the left up to EDGE.
TWO_FACED = """#include <GL/glut.h>
#include <string.h>
void display(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    if (strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        glRectf(-1, -1, EDGE, 1);
    glFlush();
}
int main(void) {
    glutInitWindowSize(100, 10);
    glutCreateWindow("");
    glutDisplayFunc(display);
    glutMainLoop();
}
"""


def as_picture(png):
    subprocess.run(["convert", png, "-depth", "8", "-strip", png.with_suffix(".ppm")], check=True)
    return read_ppm(png.with_suffix(".ppm"))


def part_of(picture, left, top, width, height):
    rows = (picture.row(y)[3 * left:3 * (left + width)] for y in range(top, top + height))
    return Picture(width, height, b"".join(rows))


class Compare(unittest.TestCase):
    def test_a_pixel_differs_when_one_channel_is_more_than_eight_levels_away(self):
        ours = Picture(4, 1, bytes([100] * 12))
        theirs = Picture(4, 1, bytes([108, 92, 108, 100, 100, 109, 91, 100, 100, 0, 0, 0]))
        self.assertEqual(differences(ours, theirs), bytes([0, 255, 255, 255]))

    def test_two_percent_match_and_three_do_not(self):
        here = scratch()
        (here / "a.c").write_text(TWO_FACED)
        words = "compare", "a.c", "--out", "sides.png", "--cflags"
        report = reports(tessera(*words, "-DEDGE=-0.96", "--json", cwd=here))["comparison"]
        self.assertEqual((report["pixels_differing"], report["matches"]), (20, True))
        self.assertEqual(
            tessera(*words, "-DEDGE=-0.94", cwd=here).stdout,
            "a.c does not match llvmpipe: 30 of 100x10 pixels differ, but its frame is blank\n",
        )
        sides = as_picture(here / "sides.png")
        self.assertEqual([pixel(sides, x, 0)[0] for x in (0, 100, 103, 200)], [0, 255, 0, 255])

    def test_it_takes_only_an_opengl_program(self):
        here = scratch()
        (here / "plain.c").write_text("int main(void) { return 0; }\n")
        self.assertIn("does not use OpenGL", tessera("compare", "plain.c", cwd=here).stderr)
        self.assertEqual(tessera("compare", __file__).returncode, 2)


class Showcase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.here = scratch()
        finished = tessera("compare", SHOWCASE, "--json", "--out", cls.here / "sides.png")
        cls.report = reports(finished)["comparison"]
        cls.size = cls.report["width"], cls.report["height"]
        cls.sides = as_picture(cls.here / "sides.png")

    def test_it_matches_llvmpipe(self):
        self.assertGreater(self.report["pixels_drawn"], 25000)
        self.assertLess(self.report["pixels_differing"], 0.02 * self.report["pixels_drawn"])

    def test_on_llvmpipe_it_is_what_freeglut_shows_under_x11(self):
        program, shot = self.here / "x11", self.here / "shot.png"
        subprocess.run(["gcc", SHOWCASE, "-o", program, "-lglut", "-lGLU", "-lGL", "-lm"],
                       check=True)
        expected = part_of(self.sides, self.size[0], 0, *self.size)
        server = ["Xvfb", "-displayfd", "1", "-screen", "0", "%dx%dx24" % self.size]
        with started(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as x11:
            variables = environment(DISPLAY=":" + x11.stdout.readline().decode().strip())

            def is_shown():
                subprocess.run(["import", "-window", "root", shot], env=variables, check=True)
                differing = differences(as_picture(shot), expected)
                return differing.count(255) < len(differing) / 1000

            with started([program], env=variables):
                self.assertTrue(wait_until(is_shown, "freeglut's picture", 60))

    def test_it_boots_to_the_hosts_hash_in_the_middle_of_the_screen(self):
        screen = self.here / "screen.png"
        booted = tessera("run", SHOWCASE, "--emulate", "--frames", "1", "--json", "--out", screen)
        self.assertEqual(hash_of(booted), self.report["hash"])
        self.assertEqual(part_of(as_picture(screen), 80, 75, *self.size),
                         part_of(self.sides, 0, 0, *self.size))
