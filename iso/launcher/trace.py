"""Turns `span` reports into a file in the Trace Event Format, which Perfetto opens."""

import argparse
import json
from pathlib import Path
from typing import Any, Optional

from .messages import Report
from .output import check_writable, choose_format, publish

FRAMES_TRACK = 1  # CPU n has the track n + 2.
DETAILS = ["frame", "pass", "x", "y", "triangles", "overflowed"]


def track_name(track: int, name: str) -> dict[str, Any]:
    return {"ph": "M", "pid": 1, "tid": track, "name": "thread_name", "args": {"name": name}}


def slice_of(span: Report) -> dict[str, Any]:
    """Its times are in microseconds."""
    return {
        "ph": "X",
        "pid": 1,
        "tid": FRAMES_TRACK if span["name"] == "frame" else FRAMES_TRACK + 1 + span["cpu"],
        "name": span["name"],
        "ts": round(1000 * span["ms_start"], 3),
        "dur": round(1000 * span["ms"], 3),
        "args": {name: span[name] for name in DETAILS if name in span},
    }


class Trace:
    """Follows a run's reports, and writes the file at its result. With no file it does nothing."""

    def __init__(self, args: argparse.Namespace, inputs: list[str], work: Path) -> None:
        self.out: Optional[Path] = args.trace
        self.draft = work / "trace.json"
        self.slices: list[dict[str, Any]] = []
        if self.out:
            check_writable(self.out, inputs, args.json)
            choose_format(self.out, ["json"])
            args.options["spans"] = "on"

    def take(self, report: Report) -> None:
        if self.out and report["event"] == "span":
            self.slices.append(slice_of(report))
        elif self.out and report["event"] == "result":
            title = f"Tessera: {report['scene']}"
            events = [
                {"ph": "M", "pid": 1, "name": "process_name", "args": {"name": title}},
                track_name(FRAMES_TRACK, "frames"),
                *(track_name(FRAMES_TRACK + 1 + n, f"CPU {n}") for n in range(report["cpus"])),
                *self.slices,
            ]
            self.draft.write_text(json.dumps({"traceEvents": events}))

    def save(self) -> None:
        """After a run that went well."""
        if self.out and self.draft.exists():
            publish(self.draft, self.out)
