"""Runs other programs. Arguments are always a list: no shell ever sees a user's text."""

import contextlib
import ctypes
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Union

from .messages import Failure, UsageError, last_lines

Command = Sequence[Union[str, Path]]

PR_SET_PDEATHSIG = 1
prctl = ctypes.CDLL(None).prctl


@contextlib.contextmanager
def started(command: Command, **how: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """A process that outlives neither the block nor the launcher, even a killed one."""
    with subprocess.Popen(
        command, preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGTERM), **how
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def run_tool(command: Command, **how: Any) -> str:
    """Runs a program whose output is worth showing only if it fails, and returns that output."""
    with started(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **how
    ) as process:
        output = process.communicate()[0].decode(errors="replace")
    if process.returncode != 0:
        raise Failure(f"{Path(command[0]).name} failed:\n{last_lines(output)}")
    return output


def check_status(command: Command, status: int) -> None:
    """For Tessera's own programs, which explain a failure themselves unless a signal ends them."""
    if status < 0:
        raise Failure(f"{Path(command[0]).name} stopped: {signal.strsignal(-status)}")
    if status != 0:
        raise UsageError() if status == UsageError.status else Failure()


def output_of(command: Command, **how: Any) -> bytes:
    """Runs one of Tessera's own programs for its standard output."""
    with started(command, stdout=subprocess.PIPE, **how) as process:
        output: bytes = process.communicate()[0]
    check_status(command, process.returncode)
    return output


class Outcome(NamedTuple):
    status: int
    output: bytes
    messages: str

    @property
    def succeeded(self) -> bool:
        return self.status == 0


def run_together(commands: Sequence[Command]) -> list[Outcome]:
    """Starts them in order, a few more at a time than there are CPUs, and waits for them all."""
    outcomes = []
    batch = 2 * len(os.sched_getaffinity(0)) + 2
    for first in range(0, len(commands), batch):
        with contextlib.ExitStack() as stack:
            running = []
            for command in commands[first:first + batch]:
                out, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
                process = started(command, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)
                running.append((stack.enter_context(process), out, errors))
            for child, out, errors in running:
                status = child.wait()
                out.seek(0)
                errors.seek(0)
                outcomes.append(Outcome(status, out.read(), os.fsdecode(errors.read())))
    return outcomes


def run_own(command: Command, **how: Any) -> None:
    """Runs one of Tessera's own programs, with the launcher's input and output."""
    with started(command, **how) as process:
        check_status(command, process.wait())
