"""Times a GLUT program on Tessera's OpenGL and on llvmpipe, in turns, and compares their frames."""

import argparse
import os
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..host import last_frame
from ..messages import Report, parse_report
from ..pictures import differences
from ..processes import Command, output_of
from ..products import SOURCE, Products
from ..program.build import CPU_FLAGS, Builder
from ..program.sources import Sources
from .figures import STAGES
from .subjects import Subject

STOPWATCH = SOURCE / "iso/bench/programs/stopwatch.c"

DEFAULTS = {"size": "1280x720", "frames": "40"}  # As in the benchmark's own program.
CHECKED = ["size=1280x720", "frames=2"]  # The picture rule is stated for this size.
PASSED_ON = {"size", "strategy", "tile", "binning", "bin-memory"}

TURNS = 2
UNTIMED_FRAMES = 2  # In each turn. They compile shaders and fill caches.


def instruction_sets(options: dict[str, str]) -> list[str]:
    flags = Path("/proc/cpuinfo").read_text().split()
    here = [simd for simd, flag in CPU_FLAGS.items() if flag in flags]
    return [options["simd"]] if "simd" in options else [*here, "scalar"]


def cpu_name() -> str:
    found = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return found[1] if found else ""


class Rival:
    """One way to draw the program."""

    def __init__(self, command: Command, clock: str) -> None:
        self.command, self.clock = command, clock
        self.times: list[float] = []
        self.last: dict[str, Report] = {}  # The latest report of each kind.

    def take_turn(self) -> None:
        output = output_of(self.command, env={**os.environ, "TESSERA_MESA_NO_COPY": "1"})
        reports = list(filter(None, map(parse_report, output.splitlines())))
        laps = [report[self.clock] / 1e6 for report in reports if report["event"] == "lap"]
        self.times += laps[UNTIMED_FRAMES - 1:]
        self.last = {report["event"]: report for report in reports}

    def figures(self, name: str) -> Report:
        return {name: statistics.median(self.times), f"{name}_best": min(self.times)}


def check_pictures(ours: Path, theirs: Path, work: Path) -> Report:
    (_, our_frame), (_, their_frame) = (last_frame([p, *CHECKED], work) for p in (ours, theirs))
    return {
        "pixels_drawn": our_frame.count_drawn(),
        "llvmpipe_pixels": their_frame.count_drawn(),
        "pixels_differing": differences(our_frame, their_frame).count(255),
    }


def report_of(ours: Rival) -> Report:
    result = ours.last["result"]
    kept = "width height cpus simd triangles hash bin_bytes bin_overflows".split()
    return {
        "event": "speed",
        "cpu_name": cpu_name(),
        **{name: result[name] for name in [*kept, *(f"ms_{stage}" for stage in STAGES)]},
        "frames": len(ours.times),
        "renderer_bytes": ours.last["lap"]["heap"],
        **ours.figures("ms"),
    }


def measure_program(
    subject: Subject, args: argparse.Namespace, cpu_counts: Sequence[str], products: Products,
    work: Path,
) -> Iterator[Report]:
    source, *cflags = subject.program
    sources = Sources(subject.name, (str(SOURCE / source), str(STOPWATCH)))
    how = argparse.Namespace(cflags=[*cflags, "-Wl,--wrap=glutSwapBuffers"])
    builder = Builder(sources, products, how, work / subject.name)
    ours = builder.build("host", []).executable
    theirs = [] if args.alone else [builder.build("mesa", []).executable]
    check = check_pictures(ours, theirs[0], work) if theirs else {}

    options = {**DEFAULTS, **args.options}
    clock = "cpu" if options.get("cpu-time") == "on" else "wall"
    frames = (int(options["frames"]) + TURNS - 1) // TURNS + UNTIMED_FRAMES
    for cpus in cpu_counts:
        words = [f"{name}={value}" for name, value in options.items() if name in PASSED_ON]
        words += [f"cpus={cpus}", f"frames={frames}"]
        ways = [Rival([ours, *words, f"simd={simd}"], clock) for simd in instruction_sets(options)]
        peers = [Rival([program, *words], clock) for program in theirs]
        for rival in TURNS * [*ways, *peers]:
            rival.take_turn()
        beside: Report = {}
        for peer in peers:
            beside = {"llvmpipe": peer.last["lap"]["opengl"], **peer.figures("llvmpipe_ms")}
        for way in ways:
            yield {**report_of(way), **beside, **check}
