"""Runs each file of Python tests in a process of its own, so that several can run at once."""

import dataclasses
import functools
import json
import os
import sys
import traceback
import unittest
from pathlib import Path

from tests.runner.outcome import FAILED, PASSED, SKIPPED, Outcome, attempt
from tests.support import SOURCE, scratch


class Collector(unittest.TestResult):
    """A test with subtests, such as the rows of a table, counts once for each of them."""

    def __init__(self):
        super().__init__()
        self.outcomes = []
        self.with_subtests = set()

    def record(self, test, error):
        detail = "".join(traceback.format_exception(*error)) if error else ""
        self.outcomes.append(Outcome(test.id(), FAILED if error else PASSED, detail))

    def addSuccess(self, test):
        if test.id() not in self.with_subtests:
            self.record(test, None)

    def addSubTest(self, test, subtest, error):
        self.with_subtests.add(test.id())
        self.record(subtest, error)

    def addSkip(self, test, reason):
        self.outcomes.append(Outcome(test.id(), SKIPPED, reason))

    def addUnexpectedSuccess(self, test):
        self.outcomes.append(Outcome(test.id(), FAILED, "it was expected to fail"))

    def addExpectedFailure(self, test, error):
        self.addSkip(test, "it is known to fail")

    addError = addFailure = record


def run_here(module, match, report):
    loader, collector = unittest.TestLoader(), Collector()
    loader.testNamePatterns = [f"*{match}*"]
    loader.loadTestsFromName(module).run(collector)
    Path(report).write_text(json.dumps(list(map(dataclasses.astuple, collector.outcomes))))


def run_apart(module, build, match):
    report = scratch() / "outcomes.json"
    command = [sys.executable, "-B", "-m", __name__, module, match, report]
    process = attempt(module, command, env={**os.environ, "TESSERA_BUILD": str(build)})
    if process.state == FAILED:
        return [process]
    return [Outcome(*fields) for fields in json.loads(report.read_bytes())]


def modules(*patterns):
    files = (file for pattern in patterns for file in sorted((SOURCE / "tests").glob(pattern)))
    return [f"tests.{file.parent.name}.{file.stem}" for file in files]


def jobs(names, build, match):
    return [functools.partial(run_apart, module, build, match) for module in names]


if __name__ == "__main__":
    run_here(*sys.argv[1:])
