"""Tells a program's own output from the reports, which come down the same pipe or serial line."""

import os
import sys

from ..messages import Report, parse_report, print_report

REPORT_START = b'{"event":"'

# A program may print JSON of its own, so a report also has to have these fields.
FIELDS = {
    "adapt": {"scale", "level"},
    "boot": {"scene", "width", "height", "cpus_found"},
    "cpus": {"apic_ids"},
    "device": {"change", "bus"},
    "error": {"message"},
    "machine": {"cpu", "clock_hz"},
    "notice": {"message"},
    "result": {"scene", "ms_median", "jobs_per_cpu", "hash"},
    "score": {"score", "spread_percent", "steady"},
    "span": {"name", "ms_start"},
}


def as_report(line: bytes) -> Report:
    report = parse_report(line) if line.startswith(REPORT_START) else {}
    fields = FIELDS.get(report.get("event", ""))
    return report if fields and report.keys() >= fields else {}


def as_output(text: bytes) -> Report:
    return {"event": "output", "text": os.fsdecode(text)}


def read_process_line(line: bytes) -> list[Report]:
    """A report may follow output that has no newline at its end."""
    start = max(line.rfind(REPORT_START), 0)
    if report := as_report(line[start:]):
        return [as_output(line[:start]), report] if start else [report]
    return [as_output(line)]


class SerialReader:
    """What comes before a kernel's first report, or after its last, is the firmware's."""

    def __init__(self) -> None:
        self.started = False

    def __call__(self, line: bytes) -> Report:
        report = as_report(line)
        if report:
            self.started = report["event"] not in ("result", "error")
        return report or (as_output(line + b"\n") if self.started else {})


def show_output(report: Report, as_json: bool) -> None:
    text = os.fsencode(report["text"])
    if as_json:
        print_report({**report, "text": text.decode(errors="replace")})
    else:
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()
