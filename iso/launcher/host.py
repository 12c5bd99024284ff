"""Runs a demo's host program and passes its reports on."""

import subprocess

from .messages import describe_result, note, parse_report, print_report
from .programs import Command, check_status, started


def draw(command: Command, as_json: bool) -> None:
    with started(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        for report in filter(None, map(parse_report, process.stdout)):
            if as_json:
                print_report(report)
            elif report["event"] == "result":
                note(describe_result(report))
        check_status(command, process.wait())
