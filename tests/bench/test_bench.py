"""The benchmark runs, draws what `render` draws, and does not vouch for pictures that differ."""

import json
import math
import os
import unittest

from iso.launcher.bench.figures import COSTS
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

    def test_every_cost_is_measured(self):
        words = ["--measure", "costs", "--only", "overdraw", "--json", *QUICK]
        costs = events(tessera("bench", *words), "cost")
        self.assertCountEqual([report["name"] for report in costs], COSTS)
        self.assertEqual(max(report["cpus"] for report in costs), len(os.sched_getaffinity(0)))

    def test_bad_input_is_named(self):
        listing = scratch() / "commas.tsv"
        listing.write_text("name,file\nbunny,bunny.obj\n")
        for words, status, message in (
            (["--list", listing], 1, "tab-separated"),
            (["missing.obj"], 1, "missing.obj"),
            (["--only", "nothing"], 2, "knot, hall"),
            (["--shading", "pbr"], 2, "shading=lit"),
            (["--hud", "on"], 2, "option hud"),
            (["--overlay", "bins"], 2, "option overlay"),
            (["--llvmpipe", "off"], 2, "--llvmpipe"),
            (["--cpus", "0"], 2, "cpus"),
        ):
            with self.subTest(message):
                finished = tessera("bench", *words)
                self.assertEqual((finished.returncode, finished.stdout), (status, ""))
                self.assertIn(message, finished.stderr)
