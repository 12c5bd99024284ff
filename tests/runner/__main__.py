"""Usage: python3 -m tests.runner [--list] [--match TEXT] [SUITE...]"""

import argparse
import collections
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, NamedTuple

from tests.runner import builds, linters, python_tests
from tests.runner.outcome import FAILED, PASSED, SKIPPED
from tests.support import SOURCE

NOTHING, CONFIGURED, BUILT = range(3)
DETAIL_LINES = 60


class Suite(NamedTuple):
    summary: str
    needs: int  # How far the main build has to be.
    packages: str  # Groups of iso/packages.sh, besides those of the main build.
    jobs: Callable  # From --match to functions, each of which returns a list of outcomes.


# The longest jobs come first, so that the short ones fill the gaps at the end.
SUITES = {
    "build": Suite(
        "installing, subprojects, clang, reproducible kernels, the tutorial and the examples",
        BUILT,
        "qemu clang git x11",
        lambda match: python_tests.jobs(lambda area: area == "build", match),
    ),
    "boot": Suite(
        "real images in QEMU and Bochs",
        BUILT,
        "qemu uefi bochs",
        lambda match: python_tests.jobs(lambda area: area == "boot", match),
    ),
    "asan": Suite(
        "the C unit tests under AddressSanitizer and UndefinedBehaviorSanitizer",
        NOTHING,
        "clang",
        lambda match: [lambda: builds.sanitized_tests("asan", "address,undefined", match)],
    ),
    "tsan": Suite(
        "the C unit tests under ThreadSanitizer",
        NOTHING,
        "clang",
        lambda match: [lambda: builds.thread_sanitized_tests(match)],
    ),
    "tools": Suite(
        "the launcher, the baker, the demos' host programs and the docs",
        BUILT,
        "qemu qemu-window uefi x11 git",
        lambda match: python_tests.jobs(lambda area: area not in ("build", "boot"), match),
    ),
    "unit": Suite(
        "the C unit tests",
        BUILT,
        "",
        lambda match: [lambda: builds.meson_tests(builds.MAIN, match, ["--no-rebuild"])],
    ),
    "style": Suite("clang-format, shellcheck, flake8, mypy", NOTHING, "style", linters.style_jobs),
    "tidy": Suite("clang-tidy", CONFIGURED, "tidy", linters.tidy_jobs),
}

MAIN_BUILD_PACKAGES = "build image models window bench units bunny"


class Tally:
    def __init__(self):
        self.counts = collections.Counter()

    def add(self, suite, outcomes, seconds):
        for outcome in outcomes:
            if outcome.state != PASSED:
                print(f"{outcome.state.upper()} {suite}: {outcome.name}")
                for line in outcome.detail.strip().splitlines()[-DETAIL_LINES:]:
                    print("    " + line)
        counts = collections.Counter(outcome.state for outcome in outcomes)
        self.counts += counts
        tallies = ", ".join(f"{state} {number}" for state, number in counts.items())
        print(f"{suite:<8}{seconds:6.0f} s  {tallies or 'nothing matches'}", flush=True)

    def finish(self):
        print(", ".join(f"{self.counts[state]} {state}" for state in (PASSED, FAILED, SKIPPED)))
        sys.exit(self.counts[FAILED] > 0 or not self.counts)


def timed(job):
    start = time.monotonic()
    return job(), time.monotonic() - start


def install_packages(suites):
    groups = {group for suite in suites.values() for group in suite.packages.split()}
    if set(suites) != {"style"}:
        groups.update(MAIN_BUILD_PACKAGES.split())
    if subprocess.call(["sh", SOURCE / "iso/packages.sh", "install", *sorted(groups)]):
        sys.exit(1)


def run(suites, match):
    tally = Tally()
    for step in [builds.configure_main, builds.build_main][:max(s.needs for s in suites.values())]:
        outcome, seconds = timed(step)
        tally.add("meson", [outcome], seconds)
        if outcome.state == FAILED:
            tally.finish()

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        started = {
            name: [pool.submit(timed, job) for job in suite.jobs(match)]
            for name, suite in suites.items()
        }
        for name, futures in started.items():
            results = [future.result() for future in futures]
            outcomes = [outcome for outcomes, _ in results for outcome in outcomes]
            tally.add(name, outcomes, sum(seconds for _, seconds in results))
    tally.finish()


def main():
    parser = argparse.ArgumentParser(prog="tessera test")
    parser.add_argument("suites", nargs="*")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--match", default="")
    args = parser.parse_args()
    if unknown := [name for name in args.suites if name not in SUITES]:
        print(f"tessera: no suite {unknown[0]}. The suites: {', '.join(SUITES)}", file=sys.stderr)
        sys.exit(2)
    suites = {name: suite for name, suite in SUITES.items() if name in (args.suites or SUITES)}
    if args.list:
        print("\n".join(f"{name:<8}{suite.summary}" for name, suite in suites.items()))
        return
    install_packages(suites)
    run(suites, args.match)


main()
