"""The benchmark runs, draws what `render` draws, and does not vouch for pictures that differ."""

import itertools
import json
import math
import os
import unittest

from iso.launcher.bench.figures import COSTS, with_ratio
from tests.bench.still_life import write_still_life
from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.support import TRIANGLE_OBJ, reports, scratch, stand_ins, tessera

QUICK = ["--size", "160x90", "--frames", "2"]
ONE_WAY = ["--measure", "speed", "--cpus", "1", "--simd", "sse2", *QUICK]

MATERIALS = "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl blue\nKd 0 0 1\nd 0.5\n"


def events(finished, event):
    reports(finished)
    return [r for r in map(json.loads, finished.stdout.splitlines()) if r["event"] == event]


def write_panes(folder, name, first_z, second_z):
    """Two translucent triangles, one behind the other."""
    (folder / "panes.mtl").write_text(MATERIALS)
    panes = (
        f"usemtl {color}\nv -1 -1 {z}\nv 1 -1 {z}\nv 0 1 {z}\nf -3 -2 -1\n"
        for color, z in (("red", first_z), ("blue", second_z))
    )
    (folder / name).write_text("mtllib panes.mtl\n" + "".join(panes))


class Bench(unittest.TestCase):
    def test_the_check_fails_where_opengl_blends_in_the_wrong_order_or_nothing_shows(self):
        folder = scratch()
        write_panes(folder, "panes.obj", 0, 0.5)
        write_panes(folder, "swapped.obj", 0.5, 0)
        (folder / "list.tsv").write_text(
            "\ufeffname\tkind\tfile\teye\ttarget\tnear\tfar\r\n"
            "far first\tgood\tpanes.obj\t0,0,3\t0,0,0\t0.1\t100\r\n"
            "near first\tbad\tswapped.obj\t0,0,3\t0,0,0\t0.1\t100\r\n"
            "looking away\tblank\tpanes.obj\t0,0,3\t0,0,9\t0.1\t100\r\n\r\n"
        )
        finished = tessera("bench", "--list", folder / "list.tsv", "--json", *ONE_WAY)
        self.assertEqual(
            [(report["scene"], report["verified"]) for report in events(finished, "speed")],
            [("far first", True), ("near first", False), ("looking away", False)],
        )
        self.assertEqual([r["verified"] for r in events(finished, "mean")], [True, False, False])

        table = tessera("bench", "--list", folder / "list.tsv", "--only", "near first", *ONE_WAY)
        self.assertRegex(table.stdout, r"near first .* unverified [\d.]+x")

    def test_it_times_the_frames_that_render_draws(self):
        model = scratch() / "triangle.obj"
        model.write_text(TRIANGLE_OBJ)
        camera = ["--orbit", "20", "--json", *QUICK]
        expected = reports(tessera("render", model, *camera))["result"]["hash"]
        speeds = events(tessera("bench", model, "--measure", "speed", "--alone", *camera), "speed")
        self.assertEqual({report["hash"] for report in speeds}, {expected})
        self.assertIn(1, {report["cpus"] for report in speeds})
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                skip_unless_cpu_has(simd)
                self.assertIn(simd, {report["simd"] for report in speeds})

    def test_llvmpipes_package_is_named_only_when_it_is_needed(self):
        path = stand_ins({"find": ""}, ["sh", "python3", "dirname", "readlink", "grep"])
        words = ("bench", "--only", "knot", "--json", *ONE_WAY)
        refused = tessera(*words, PATH=path)
        self.assertEqual((refused.returncode, refused.stdout), (1, ""))
        self.assertIn("libgl1-mesa-dri", refused.stderr)
        self.assertIn("speed", reports(tessera(*words, "--alone", PATH=path)))

    def test_built_in_scenes_match_llvmpipe(self):
        finished = tessera("bench", "--only", "knot,hall", "--json", *ONE_WAY)
        knot, hall = events(finished, "speed")
        (mean,) = events(finished, "mean")
        self.assertTrue(knot["verified"] and hall["verified"], finished.stdout)
        self.assertAlmostEqual(knot["ratio"], knot["llvmpipe_ms"] / knot["ms"])
        self.assertAlmostEqual(mean["ratio"], math.sqrt(knot["ratio"] * hall["ratio"]))

    def test_the_scenes_of_a_game_match_llvmpipe(self):
        triangles = {"smoke": 1600, "foliage": 1000, "floor": 2, "many-slivers": 20000,
                     "lines": 20000, "scan": 1960000, "one-tile": 294000, "full-pool": 800000}
        finished = tessera("bench", "--only", ",".join(triangles), "--json", *ONE_WAY)
        speeds = {report["scene"]: report for report in events(finished, "speed")}
        self.assertEqual({name: r["triangles"] for name, r in speeds.items()}, triangles)
        self.assertEqual([name for name, r in speeds.items() if not r["verified"]], [])
        self.assertLess(speeds["one-tile"]["pixels_drawn"], 64 * 64)

        # What is timed is OpenGL's own lines, which are thinner, and they too must show.
        lines = speeds["lines"]
        self.assertLess(lines["llvmpipe_pixels"], 0.99 * lines["pixels_drawn"])
        self.assertFalse(with_ratio({**lines, "llvmpipe_pixels": 0})["verified"])

    def test_the_glut_programs_match_llvmpipe_and_three_ways_draw_one_model(self):
        finished = tessera("bench", "--only", "opengl", "--json", *ONE_WAY)
        speeds = {report["scene"]: report for report in events(finished, "speed")}
        self.assertEqual([report["verified"] for report in speeds.values()], [True] * 5)
        self.assertIn("llvmpipe", speeds["gl-gears"]["llvmpipe"])
        models = [speeds[f"gl-{way}"] for way in ("immediate", "arrays", "list")]
        self.assertEqual([report["triangles"] for report in models], [200000] * 3)
        self.assertEqual(len({report["llvmpipe_pixels"] for report in models}), 1)

    def test_the_full_pool_overflows_at_the_default_size(self):
        words = ["--measure", "speed", "--cpus", "1", "--simd", "auto", "--frames", "1", "--alone"]
        knot, full = events(tessera("bench", "--only", "knot,full-pool", "--json", *words), "speed")
        self.assertEqual(knot["bin_overflows"], 0)
        self.assertGreater(full["bin_overflows"], 0)

    def test_pbr_and_shadows_match_llvmpipe_and_the_viewer(self):
        model = write_still_life(scratch())
        hashes = set()
        for shading, shadows in itertools.product(["lit", "pbr"], ["off", "on"]):
            with self.subTest(shading=shading, shadows=shadows):
                look = ["--shading", shading, "--shadows", shadows, "--json"]
                (speed,) = events(tessera("bench", model, *look, *ONE_WAY), "speed")
                self.assertLess(speed["pixels_differing"], 0.002 * speed["pixels_drawn"])
                self.assertTrue(speed["verified"])
                drawn = reports(tessera("render", model, *look, *QUICK))["result"]
                for field in "hash", "triangles":
                    self.assertEqual(speed[field], drawn[field])
                hashes.add(speed["hash"])
        self.assertEqual(len(hashes), 4)

    def test_both_blend_pbr_layers_as_light(self):
        folder = scratch()
        write_panes(folder, "panes.obj", 0, 0.5)
        for msaa in "1", "4":
            with self.subTest(msaa=msaa):
                words = ["--shading", "pbr", "--msaa", msaa, "--json", *ONE_WAY]
                (speed,) = events(tessera("bench", folder / "panes.obj", *words), "speed")
                self.assertTrue(speed["verified"])

    def test_only_picks_scenes_and_costs(self):
        for only, expected in (
            ("floor,msaa", [("speed", "floor", None), ("cost", "floor", "msaa")]),
            ("sprites", [("cost", None, "sprites")]),
            ("lines", [("speed", "lines", None), ("cost", None, "lines")]),
            ("floor", [("speed", "floor", None)] + [
                ("cost", "floor", name) for name in ("serial", "pixels", "bin-memory", "msaa")
            ]),
        ):
            with self.subTest(only):
                words = ["--alone", "--cpus", "1", "--simd", "sse2", "--json", *QUICK]
                finished = tessera("bench", "--only", only, *words)
                found = events(finished, "speed") + events(finished, "cost")
                self.assertEqual(
                    [(r["event"], r.get("scene"), r.get("name")) for r in found], expected
                )

    def test_every_cost_is_measured(self):
        model = scratch() / "triangle.obj"
        model.write_text(TRIANGLE_OBJ)
        costs = events(tessera("bench", model, "--measure", "costs", "--json", *QUICK), "cost")
        self.assertCountEqual([report["name"] for report in costs], COSTS)
        self.assertEqual(max(report["cpus"] for report in costs), len(os.sched_getaffinity(0)))

    def test_bad_input_is_named(self):
        listing = scratch() / "commas.tsv"
        listing.write_text("name,file\nbunny,bunny.obj\n")
        for words, status, message in (
            (["--list", listing], 1, "tab-separated"),
            (["missing.obj"], 1, "missing.obj"),
            (["--only", "nothing"], 2, "knot, hall"),
            (["--only", "sprites", "--measure", "speed"], 2, "names no scene"),
            (["--only", "sprites", "--shading", "toon"], 2, "shading"),
            (["--hud", "on"], 2, "option hud"),
            (["--overlay", "bins"], 2, "option overlay"),
            (["--llvmpipe", "off"], 2, "--llvmpipe"),
            (["--cpus", "0"], 2, "cpus"),
        ):
            with self.subTest(message):
                finished = tessera("bench", *words)
                self.assertEqual((finished.returncode, finished.stdout), (status, ""))
                self.assertIn(message, finished.stderr)
