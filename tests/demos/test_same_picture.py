"""Every demo has one picture, however it is drawn, and the demos' own switches do what they say."""

import json
import subprocess
import unittest

from iso.launcher.products import Products, host_program
from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.support import BUILD, without_waiting

# The size is no multiple of any tile, and the second frame has moved.
BASE = {"size": "203x131", "frames": 2, "hud": "off"}

# It measures for seconds before it draws, so test_slow_picture.py has it and `quick` does not.
SLOW_DEMO = "bench"

WAYS = [
    {"cpus": 1},
    {"cpus": 5},
    {"strategy": "tiles"},
    {"strategy": "bands"},
    {"strategy": "reference"},
    {"strategy": "tiles", "tile": 16, "binning": "box", "bin-memory": "64K"},
    {"strategy": "tiles", "tile": 32, "bin-memory": "64K", "cpus": 3},
    {"strategy": "tiles", "tile": 64, "binning": "box"},
    {"hud": "on"},
]
SIMD_WAYS = [{"simd": simd} for simd in INSTRUCTION_SETS]


def run(demo, **options):
    """The last report of each kind."""
    options = {**without_waiting(demo), **options}
    words = [f"{name}={value}" for name, value in {**BASE, **options}.items()]
    finished = subprocess.run(
        [BUILD / host_program(demo), *words], capture_output=True, text=True, timeout=300
    )
    return {report["event"]: report for report in map(json.loads, finished.stdout.splitlines())}


def picture(demo, **options):
    if "simd" in options:
        skip_unless_cpu_has(options["simd"])
    reports = run(demo, **options)
    if "result" not in reports:
        raise AssertionError(f"{demo} {options}: {reports}")
    return reports["result"]["hash"]


class SamePicture(unittest.TestCase):
    def demos(self):
        return [demo for demo in Products(BUILD).demos() if demo != SLOW_DEMO]

    def check_every_demo(self, ways):
        for demo in self.demos():
            expected = picture(demo)
            for way in ways:
                with self.subTest(demo=demo, **way):
                    self.assertEqual(picture(demo, **way), expected)

    def test_on_any_cpus_with_any_division_of_the_frame(self):
        self.check_every_demo(WAYS)

    def test_in_every_instruction_set(self):
        self.check_every_demo(SIMD_WAYS)


class Scenes(unittest.TestCase):
    def test_they_move(self):
        for demo in "binning", "bands", "glass", "race":
            with self.subTest(demo):
                self.assertNotEqual(picture(demo), picture(demo, frames=3))

    def test_they_survive_odd_sizes_with_the_hud(self):
        for demo in "binning", "bands", "glass", "race", "triangle", "tour":
            for size in "1x1", "3x700", "700x3":
                with self.subTest(demo, size=size):
                    self.assertEqual(picture(demo, size=size, hud="on"), picture(demo, size=size))

    def test_binning_overflows_its_smallest_pool_and_keeps_its_picture(self):
        roomy = run("binning", size="640x480")["result"]
        starved = run("binning", size="640x480", **{"bin-memory": "64K"})["result"]
        self.assertEqual(roomy["bin_overflows"], 0)
        self.assertGreater(starved["bin_overflows"], 0)
        self.assertEqual(starved["hash"], roomy["hash"])

    def test_binning_parts_are_in_the_picture_and_its_highlight_is_not(self):
        whole = picture("binning")
        self.assertNotEqual(picture("binning", slivers="off"), whole)
        self.assertNotEqual(picture("binning", backdrop="off"), whole)
        for number in 1, 97:
            self.assertEqual(picture("binning", hud="on", highlight=number), whole)

    def test_glass_does_not_depend_on_the_order_of_its_draws(self):
        self.assertEqual(picture("glass", reverse="on"), picture("glass"))


class Teaching(unittest.TestCase):
    def test_the_triangles_own_arithmetic_agrees_with_the_renderer(self):
        first = run("triangle", frames=1)["result"]
        # Legs of 27 pixels, less the centres on the long edge, which is neither top nor left.
        self.assertEqual((first["pixels_covered"], first["centres_on_edges"]), (27 * 28 // 2, 81))
        for frames in range(1, 1080, 37):
            for snap in "on", "off":
                result = run("triangle", size="8x8", frames=frames, snap=snap, cpus=1)["result"]
                self.assertEqual(result["disagreements"], 0, (frames, snap))

    def test_bands_measures_its_speed_up_for_the_hud_alone(self):
        self.assertNotIn("ms_one_cpu", run("bands")["result"])
        alone = run("bands", hud="on", cpus=1)["result"]
        self.assertEqual(alone["ms_one_cpu"], alone["ms_all_cpus"])
        shared = run("bands", hud="on", cpus=2)["result"]
        self.assertNotEqual(shared["ms_one_cpu"], shared["ms_all_cpus"])


class Tour(unittest.TestCase):
    ACTS = ["city", "clear", "triangle", "binning", "bands", "race", "glass", "model"]

    def test_each_act_is_its_demos_own_picture(self):
        for number, demo in enumerate(self.ACTS, 1):
            with self.subTest(demo):
                own = {"shading": "pbr"} if demo == "model" else {}
                self.assertEqual(picture("tour", act=number, hud="on"), picture(demo, **own))

    def test_the_next_act_starts_from_its_own_first_frame(self):
        result = run("tour", act=2, frames=10 * 60 + 2)["result"]
        self.assertEqual((result["act"], result["hash"]), ("triangle", picture("triangle")))

    def test_the_command_line_wins_over_an_acts_defaults(self):
        self.assertEqual(picture("tour", shadows="off"), picture("city", shadows="off"))


class Effects(unittest.TestCase):
    ALL = {"shading": "pbr", "shadows": "on", "msaa": 4}

    def test_together_they_keep_one_picture(self):
        for demo in "city", "model":
            expected = picture(demo, **self.ALL)
            for way in [{"strategy": "reference"}, {"strategy": "bands", "cpus": 3}, *SIMD_WAYS]:
                with self.subTest(demo=demo, **way):
                    self.assertEqual(picture(demo, **self.ALL, **way), expected)

    def test_each_switch_of_the_city_shows(self):
        switches = [{name: "off"} for name in ("shadows", "fog", "mirror", "glass", "traffic")]
        switches += [{}, {"shading": "lit"}, {"shading": "unlit"}, {"msaa": 4}]
        hashes = {picture("city", size="640x360", start=30, **switch) for switch in switches}
        self.assertEqual(len(hashes), len(switches))

    def test_the_city_is_full_throughout_its_flight(self):
        every_two_seconds = {"frames": 55, "speed": 120}
        result = run("city", size="160x90", census="on", **every_two_seconds)["result"]
        self.assertGreaterEqual(result["fewest_submitted"], 1_000_000)
        self.assertGreaterEqual(result["fewest_in_view"], 200_000)


class RaceDefects(unittest.TestCase):
    COUNTS = {"race": "raced_pixels", "drops": "dropped_pixels", "overflow": "overflowed_pixels"}

    def defects_seen(self, *switched_on, cpus):
        switches = {name: "on" if name in switched_on else "off" for name in self.COUNTS}
        report = run("race", size="640x480", hud="on", frames=5, cpus=cpus, **switches)["race"]
        return [name for name, field in self.COUNTS.items() if report[field] > 0]

    def test_with_none_the_picture_is_right(self):
        self.assertEqual(self.defects_seen(cpus=4), [])

    def test_each_shows_alone(self):
        self.assertEqual(self.defects_seen("drops", cpus=1), ["drops"])
        self.assertEqual(self.defects_seen("overflow", cpus=4), ["overflow"])

    def test_one_cpu_cannot_race(self):
        self.assertEqual(self.defects_seen("race", cpus=1), [])

    def test_slow_motion_races_even_on_one_cpu_unless_the_tile_is_locked(self):
        for race in "on", "off":
            slowly = {"size": "320x240", "hud": "on", "frames": 600, "slow": "on", "cpus": 1}
            report = run("race", race=race, **slowly)["race"]
            self.assertEqual(report["replayed_pixels"] > 0, race == "on")
            self.assertEqual(report["raced_pixels"], 0)
