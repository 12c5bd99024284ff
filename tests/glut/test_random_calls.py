"""Seeded sequences of OpenGL calls: against llvmpipe, and against themselves."""

import argparse
import json
import subprocess
import unittest
from typing import NamedTuple

from iso.launcher.pictures import TOLERANCE, Picture, differences, read_ppm
from iso.launcher.products import Products
from iso.launcher.program.build import Builder
from iso.launcher.program.sources import Sources
from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.support import BUILD, SOURCE, environment, scratch

CELL = 128
COLUMNS = 8


class Outcome(NamedTuple):
    answers: list
    hash: str
    picture: Picture


def cell_of(picture, index):
    left, top = index % COLUMNS * CELL, index // COLUMNS * CELL
    rows = (picture.row(y)[3 * left:3 * (left + CELL)] for y in range(top, top + CELL))
    return Picture(CELL, CELL, b"".join(rows))


class RandomCalls(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        files = tuple(map(str, sorted((SOURCE / "tests/gl/random").glob("*.c"))))
        args = argparse.Namespace(cflags=["-O0 -Wall -Wextra -Werror"])
        builder = Builder(Sources("random", files), Products(BUILD), args, scratch() / "random")
        cls.programs = {port: builder.build(port, []).executable for port in ("host", "mesa")}

    def run_on(self, port, *options, **variables):
        out = scratch() / "frame.ppm"
        finished = subprocess.run(
            [self.programs[port], "frames=1", f"out={out}", *options],
            # Nearly all of llvmpipe's time here goes on compiling its shaders.
            env=environment(GALLIVM_PERF="nopt", **variables),
            capture_output=True, text=True, timeout=600, check=True,
        )
        *answers, report = finished.stdout.splitlines()
        words = [line.split() for line in answers]
        return Outcome(words, json.loads(report)["hash"], read_ppm(out))

    def test_each_sequence_matches_llvmpipe_and_is_answered_alike(self):
        cells = 16
        ours, theirs = (self.run_on(port, "cpus=1", CELLS=str(cells), STEPS="30", LISTS="0")
                        for port in ("host", "mesa"))
        for index in range(cells):
            with self.subTest(seed=index):
                own, other = cell_of(ours.picture, index), cell_of(theirs.picture, index)
                self.assertLessEqual(differences(own, other).count(255), TOLERANCE * CELL * CELL)
        self.assertGreater(ours.picture.count_drawn(), cells * CELL * CELL / 2)

        self.assertEqual([words[:3] for words in ours.answers], [w[:3] for w in theirs.answers])
        self.assertIn("error", [words[2] for words in ours.answers])
        for own, other in zip(ours.answers, theirs.answers):
            for a, b in zip(own[3:], other[3:]):
                self.assertAlmostEqual(float(a), float(b), delta=0.001, msg=own)

    def test_display_lists_do_what_their_calls_do(self):
        direct, listed = (self.run_on("host", SEED="100", STEPS="80", LISTS=n) for n in "01")
        self.assertEqual(direct[:2], listed[:2])

    def test_no_setting_of_the_renderer_changes_a_pixel(self):
        settings = ["cpus=1", "strategy=bands", "strategy=reference", "tile=16", "bin-memory=64K",
                    *(f"simd={name}" for name in INSTRUCTION_SETS)]
        expected = self.run_on("host", SEED="200").hash
        for setting in settings:
            with self.subTest(setting):
                if setting.startswith("simd="):
                    skip_unless_cpu_has(setting.removeprefix("simd="))
                self.assertEqual(self.run_on("host", setting, SEED="200").hash, expected)
