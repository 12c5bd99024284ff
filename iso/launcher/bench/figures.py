"""Turns the benchmark program's times into ratios and means, and lays them out as tables."""

import statistics
from collections.abc import Sequence
from typing import Optional

from ..messages import Report, printable

# The share of the drawn pixels that may differ between two pictures that match.
TOLERANCE = 0.02
SLIVERS_TOLERANCE = 0.06  # That scene is nearly all edges.

# OpenGL's lines light one pixel in each row or column: on a diagonal, 71% of a rectangle's.
LEAST_COVERAGE = 0.7

# What each cost compares, and the most that it should be. These are measured for a scene...
SCENE_COSTS: dict[str, tuple[str, Optional[float]]] = {
    "serial": ("serial part of a frame, over all of it", 0.02),
    "cpus": ("all CPUs, over one", None),
    "pixels": ("all the pixels, over a tenth", 11),
    "bin-memory": ("bin-memory=64K, over the default", 5),
    "msaa": ("msaa=4, over msaa=1", 1.6),
}
# ...and these have scenes of their own.
FIXED_COSTS: dict[str, tuple[str, Optional[float]]] = {
    "triangles": ("980,000 triangles, over 98,000", 11),
    "draws": ("10,000 draws, over 1,000", 11),
    "sprites": ("800 shuffled sprites, over 80", 11),
    "sprites-msaa": ("the same sprites with msaa=4", 11),
    "lines": ("10,000 lines, over 1,000", 11),
    "scan": ("a scan of 1,960,000 triangles, over 196,000", 11),
    "one-tile": ("294,000 triangles in one tile, over 29,400", 11),
    "full-pool": ("200,000 instances, over 20,000", 11),
    "materials": ("10,000 materials, over one draw", 2),
    "clear": ("1920x1080 clear, over memset", 1.3),
    "tiny-frame": ("128x72 on all CPUs, over one", 1),
}
COSTS = {**SCENE_COSTS, **FIXED_COSTS}

STAGES = ["serial", "geometry", "tiles", "visibility", "shading", "blend", "store"]


def with_ratio(report: Report) -> Report:
    if report["event"] == "cost":
        return {**report, "ratio": report["ms"] / report["base_ms"]}
    if "llvmpipe_ms" not in report:
        return report
    tolerance = SLIVERS_TOLERANCE if report["scene"].split(".")[0] == "slivers" else TOLERANCE
    drawn, differing = report["pixels_drawn"], report["pixels_differing"]
    matches = drawn > 0 and differing <= tolerance * drawn  # Two blanks prove nothing.
    return {
        **report,
        "ratio": report["llvmpipe_ms"] / report["ms"],
        "verified": matches and report["llvmpipe_pixels"] >= LEAST_COVERAGE * drawn,
    }


def means(speeds: Sequence[Report]) -> list[Report]:
    groups: dict[tuple[str, int, str], list[Report]] = {}
    for report in speeds:
        if "ratio" in report:
            groups.setdefault((report["kind"], report["cpus"], report["simd"]), []).append(report)
    return [
        {
            "event": "mean",
            "kind": kind,
            "cpus": cpus,
            "simd": simd,
            "scenes": len(group),
            "ratio": statistics.geometric_mean(report["ratio"] for report in group),
            "verified": all(report["verified"] for report in group),
        }
        for (kind, cpus, simd), group in groups.items()
    ]


def table(rows: Sequence[dict[str, str]], text_columns: int) -> str:
    """The first columns are text, and the others are aligned as numbers."""
    lines = [list(rows[0]), *([printable(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if number < text_columns else cell.rjust(width)
            for number, (cell, width) in enumerate(zip(line, widths))
        ).rstrip()
        for line in lines
    )


def speedup(report: Report) -> str:
    return ("" if report["verified"] else "unverified ") + f"{report['ratio']:.1f}x"


def speed_row(report: Report, with_stages: bool) -> dict[str, str]:
    row = {
        "scene": report["scene"],
        "simd": report["simd"],
        "CPUs": str(report["cpus"]),
        "triangles": f"{report['triangles']:,}",
        "MiB": f"{report['renderer_bytes'] / 2**20:.1f}",
        "Tessera ms": f"{report['ms']:.2f}",
    }
    if "ratio" in report:
        row["llvmpipe ms"] = f"{report['llvmpipe_ms']:.2f}"
        row["ratio"] = speedup(report)
        row["differing"] = f"{report['pixels_differing'] / max(report['pixels_drawn'], 1):.2%}"
    if with_stages:
        row["best ms"] = f"{report['ms_best']:.2f}"
        row.update({stage: f"{report['ms_' + stage]:.2f}" for stage in STAGES})
    return row


def mean_row(report: Report) -> dict[str, str]:
    return {
        "geometric mean": report["kind"],
        "simd": report["simd"],
        "CPUs": str(report["cpus"]),
        "scenes": str(report["scenes"]),
        "ratio": speedup(report),
    }


def cost_row(report: Report) -> dict[str, str]:
    description, goal = COSTS[report["name"]]
    return {
        "cost": description,
        "scene": report.get("scene", ""),
        "CPUs": str(report["cpus"]),
        "ms": f"{report['ms']:.3f}",
        "over ms": f"{report['base_ms']:.3f}",
        "ratio": f"{report['ratio']:.3f}",
        "goal": "" if goal is None else ("missed " if report["ratio"] > goal else "") + str(goal),
    }


def describe(reports: Sequence[Report], with_stages: bool) -> str:
    speeds, averages, costs = (
        [report for report in reports if report["event"] == event]
        for event in ("speed", "mean", "cost")
    )
    parts = []
    if speeds:
        first = speeds[0]
        facts = [first["cpu_name"], f"{first['width']}x{first['height']}", first.get("llvmpipe")]
        parts.append("; ".join(filter(None, facts)))
        parts.append(table([speed_row(report, with_stages) for report in speeds], 2))
    if averages:
        parts.append(table([mean_row(report) for report in averages], 2))
    if costs:
        costs.sort(key=lambda report: list(COSTS).index(report["name"]))
        parts.append(table([cost_row(report) for report in costs], 2))
    return "\n\n".join(parts)
