"""What the launcher tells its user, and the two ways in which a command ends badly."""

import json
import sys
from typing import Any

Report = dict[str, Any]


class Failure(Exception):
    """The command cannot go on. With no message, a program that it ran has already said why."""

    status = 1


class UsageError(Failure):
    status = 2


def printable(text: str) -> str:
    """Keeps a name to one line, and its control characters away from terminals and menus."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def last_lines(output: str, count: int = 20) -> str:
    return "\n".join(output.strip().splitlines()[-count:])


def parse_report(line: bytes) -> Report:
    """The event on one line of a serial port, which firmware writes to as well. Empty if none."""
    _, start, rest = line.partition(b"{")
    try:
        report: Report = json.loads(start + rest)
    except ValueError:
        return {}
    return report if "event" in report else {}


def print_report(report: Report) -> None:
    print(json.dumps(report, separators=(",", ":")), flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def describe_result(result: Report) -> str:
    if result["frames"] == 0:
        return f"{printable(result['scene'])}: finished, and drew no frame"
    return (
        f"{printable(result['scene'])}: {count(result['frames'], 'frame')} of "
        f"{result['width']}x{result['height']}, {count(result['triangles'], 'triangle')}, "
        f"{count(result['cpus'], 'CPU')}, {result['simd']}, {result['strategy']}: "
        f"{result['ms_median']:.2f} ms a frame, hash {result['hash']}"
    )


def describe_score(score: Report) -> str:
    steadiness = "" if score["steady"] else ", never steady"
    return (
        f"Score {score['score']:.1f} +/- {score['spread_percent']:.1f}%{steadiness};"
        f" Tessera {score['version']}, pictures {score['hash']}"
    )
