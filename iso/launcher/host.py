"""Runs a scene's host program and passes its reports on."""

import subprocess
from collections.abc import Callable, Iterable, Iterator

from .messages import Report, describe_result, describe_score, note, parse_report, print_report
from .processes import Command, check_status, started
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
