"""Runs a demo's host program and passes its reports on."""

import subprocess
from collections.abc import Callable

from .messages import Report, describe_result, describe_score, note, parse_report, print_report
from .programs import Command, check_status, started


def draw(command: Command, as_json: bool, *followers: Callable[[Report], None]) -> None:
    with started(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        for report in filter(None, map(parse_report, process.stdout)):
            for follow in followers:
                follow(report)
            if as_json:
                print_report(report)
            elif report["event"] == "result":
                note(describe_result(report))
            elif report["event"] == "score":
                note(describe_score(report))
        check_status(command, process.wait())
