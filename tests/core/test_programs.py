"""The demos as host programs, and the compiler's part in keeping jobs from being lost."""

import functools
import json
import os
import resource
import subprocess
import unittest

from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.support import BUILD, SOURCE, environment, png_crc, scratch

LIMIT = 250 << 20


def run(demo, *words, **how):
    command = [BUILD / "demos" / f"tessera-{demo}", "size=200x130", *words]
    return subprocess.run(
        command, capture_output=True, text=True, env=environment(), timeout=120, **how
    )


def reports(demo, *words):
    finished = run(demo, *words)
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]


def result(demo, *words):
    return reports(demo, *words)[-1]


class Frames(unittest.TestCase):
    def test_how_a_demo_is_drawn_leaves_its_hash_alone(self):
        ways = ["cpus=1", "cpus=16", "simd=scalar", "strategy=bands", "strategy=reference",
                "tile=16", "binning=box", "bin-memory=64K"]
        for demo in ["clear", "model"]:
            hashes = {result(demo, "frames=3", way)["hash"] for way in ways}
            self.assertEqual(len(hashes), 1, demo)
            self.assertNotIn(result(demo, "frames=30")["hash"], hashes)

    def test_each_part_of_the_hud_is_seen_and_not_hashed(self):
        out = scratch() / "frame.png"
        plain = result("model", f"out={out}")["hash"]
        self.assertEqual(png_crc(out), plain)
        for overlay in ["none", "owner", "bins", "overdraw", "timeline"]:
            for size in ["1x1", "33x700", "200x130"]:
                words = [f"size={size}", f"overlay={overlay}", "stats=on", "keys=on", "step=2"]
                shown = result("model", *words, "hud=on", f"out={out}")
                self.assertEqual(shown["hash"], result("model", *words)["hash"])
            self.assertNotEqual(png_crc(out), plain)

    def test_frame_n_has_turned_n_times(self):
        self.assertEqual(
            result("model", "eye=0,1,4", "orbit=10", "frames=4")["hash"],
            result("model", "eye=0,1,4", "orbit=30", "frames=2")["hash"],
        )
        still = {result("model", "eye=0,1,4", f"frames={n}")["hash"] for n in (1, 9)}
        self.assertEqual(len(still), 1)

    def test_a_flooded_queue_loses_no_tile(self):
        for cpus in ["cpus=1", "cpus=4"]:
            flooded = result("clear", "flood=on", "frames=3", "tile=16", cpus)
            self.assertEqual(flooded["hash"], result("clear", "frames=3")["hash"])
            self.assertEqual(flooded["tiles_cleared"], 13 * 9)
        self.assertEqual(result("clear", "flood=on", "cpus=1")["tiles_run_on_the_spot"], 4 * 3)

    def test_the_selftest_passes(self):
        *checks, summary = reports("selftest", "cpus=3")
        results = {check["name"]: check["result"] for check in checks}
        skipped = {name for name, result in results.items() if result != "pass"}
        self.assertLessEqual(skipped, {"same picture: avx2", "same picture: avx512"})
        self.assertEqual(summary["checks_passed"], len(checks) - len(skipped))
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                skip_unless_cpu_has(simd)
                self.assertEqual(results[f"same picture: {simd}"], "pass")

    def test_the_bench_sweeps_everything(self):
        _score, *rows, _ = reports("bench", "cpus=3", "seconds=0")
        swept = {(row["sweep"], row[row["sweep"]]) for row in rows if row["ms_median"] > 0}
        self.assertLessEqual(
            {("cpus", 1), ("cpus", 2), ("cpus", 3),
             ("strategy", "tiles"), ("strategy", "bands"), ("strategy", "reference")},
            swept,
        )
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                skip_unless_cpu_has(simd)
                self.assertIn(("simd", simd), swept)


class Failures(unittest.TestCase):
    def test_each_has_a_message_a_report_and_a_status_and_keeps_the_old_picture(self):
        folder = scratch()
        out = folder / "old.png"
        out.write_text("old")
        for word, status, message in [
            ("colour=red", 2, "unknown option 'colour'"),
            ("eye=1, 2, 3", 2, "without spaces"),
            ("name=a%22b", 1, 'the model a"b was not loaded'),
            (f"model={folder}/none.tsm", 1, "No such file"),
            (f"model={folder}", 1, "not a regular file"),
            (f"model={out}", 1, "cannot open the model"),
            (f"out={folder}/none/new.png", 1, "cannot write"),
            ("window=on", 1, "window"),
        ]:
            finished = run("model", f"out={out}", word)
            error = json.loads(finished.stdout.splitlines()[-1])
            self.assertEqual((finished.returncode, error["event"]), (status, "error"), word)
            self.assertIn(message, error["message"])
            self.assertIn(message, finished.stderr)
            self.assertEqual((os.listdir(folder), out.read_text()), (["old.png"], "old"))

    def test_bin_memory_that_the_process_cannot_have_is_named(self):
        for limit in resource.RLIMIT_AS, resource.RLIMIT_DATA:
            lower = functools.partial(resource.setrlimit, limit, (LIMIT, LIMIT))
            finished = run("clear", "bin-memory=2G", preexec_fn=lower)
            self.assertEqual(finished.returncode, 1)
            self.assertRegex(finished.stderr, r"25\d\.\d MiB is available\. .*bin-memory")

    def test_checking_options_draws_nothing(self):
        self.assertEqual(reports("clear", "check=on", "flood=on"), [])
        self.assertEqual(run("model", "check=on", "flood=on").returncode, 2)

    def test_ignoring_a_refused_job_does_not_compile(self):
        def compile_call(compiler, prefix):
            source = f'#include "core/jobs.h"\nint f(void) {{ {prefix} job_try_submit(0, 0, 0); }}'
            command = [compiler, f"-I{SOURCE}", "-xc", "-S", "-o", scratch() / "out.s", "-"]
            return subprocess.run(command, input=source, capture_output=True, text=True)

        for compiler in ["gcc", "clang"]:
            self.assertEqual(compile_call(compiler, "return").returncode, 0)
            refused = compile_call(compiler, "")
            self.assertNotEqual(refused.returncode, 0)
            self.assertIn("unused-result", refused.stderr)
