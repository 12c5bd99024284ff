"""What became of one test."""

import subprocess
from dataclasses import dataclass

from tests.support import SOURCE

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"


@dataclass(frozen=True)
class Outcome:
    name: str
    state: str
    detail: str = ""


def attempt(name, command, **how):
    """A command as a test: it passes by exiting 0."""
    finished = subprocess.run(
        command,
        cwd=SOURCE,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        **how,
    )
    return Outcome(name, FAILED if finished.returncode else PASSED, finished.stdout)
