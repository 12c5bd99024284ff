"""`--trace` writes what Perfetto needs: named tracks, and slices that never overlap on one."""

import json
import unittest

from tests.support import reports, scratch, tessera


class Trace(unittest.TestCase):
    def test_each_cpus_work_lies_inside_its_frame(self):
        path = scratch() / "trace.json"
        words = ("render", "glass", "--size", "256x128", "--frames", "3", "--cpus", "3", "--json")
        traced = reports(tessera(*words, "--trace", path))
        self.assertEqual(traced["result"]["hash"], reports(tessera(*words))["result"]["hash"])

        events = json.loads(path.read_bytes())["traceEvents"]
        tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        self.assertEqual(list(tracks.values()), ["frames", "CPU 0", "CPU 1", "CPU 2"])
        slices = sorted((e for e in events if e["ph"] == "X"), key=lambda e: e["ts"])
        frames = [e for e in slices if e["name"] == "frame"]
        self.assertEqual((len(frames), [e["name"] for e in slices].count("tile")), (3, 3 * 4 * 2))

        ends = dict.fromkeys(tracks, 0)
        for piece in slices:
            frame = frames[piece["args"]["frame"]]
            start, end = piece["ts"], round(piece["ts"] + piece["dur"], 3)
            self.assertGreaterEqual(start, max(ends[piece["tid"]], frame["ts"]))
            self.assertLessEqual(end, round(frame["ts"] + frame["dur"], 3))
            ends[piece["tid"]] = end

    def test_a_failed_run_leaves_the_old_file(self):
        path = scratch() / "trace.json"
        path.write_text("old")
        self.assertEqual(tessera("render", "clear", "--tile", "7", "--trace", path).returncode, 2)
        self.assertEqual(path.read_text(), "old")
