"""Runs a scene's host program and passes its reports on."""

import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .messages import Report, describe_result, describe_score, note, parse_report, print_report
from .pictures import Picture, read_ppm
from .processes import Command, check_status, output_of, started
from .program.speech import read_process_line, show_output


def read_reports(lines: Iterable[bytes], has_output: bool) -> Iterator[Report]:
    for line in lines:
        yield from read_process_line(line) if has_output else filter(None, [parse_report(line)])


def draw(
    command: Command, has_output: bool, as_json: bool, *followers: Callable[[Report], None]
) -> None:
    """`has_output`: it is a user's program, which may print things of its own."""
    with started(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        for report in read_reports(process.stdout, has_output):
            for follow in followers:
                follow(report)
            if report["event"] == "output":
                show_output(report, as_json)
            elif as_json:
                print_report(report)
            elif report["event"] == "result":
                note(describe_result(report))
            elif report["event"] == "score":
                note(describe_score(report))
            elif report["event"] == "camera":
                note(report["camera"])
        check_status(command, process.wait())


def last_frame(command: Command, work: Path) -> tuple[Report, Picture]:
    """A program's `result` and its picture. What it prints is dropped."""
    out = work / "last.ppm"
    out.unlink(missing_ok=True)
    lines = output_of([*command, f"out={out}"]).splitlines()
    picture = read_ppm(out)
    return [r for r in read_reports(lines, True) if r["event"] == "result"][-1], picture
