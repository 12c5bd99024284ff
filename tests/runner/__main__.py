"""Usage: python3 -m tests.runner [--list] [--match TEXT] [SUITE...]"""

import argparse
import collections
import compileall
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.runner.outcome import FAILED, PASSED, SKIPPED
from tests.runner.suites import EVERY_TEST, SUITES
from tests.support import SOURCE

DETAIL_LINES = 60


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
    if subprocess.call(["sh", SOURCE / "iso/packages.sh", "install", *sorted(groups)]):
        sys.exit(1)


def run(suites, match):
    tally = Tally()
    for step in dict.fromkeys(step for suite in suites.values() for step in suite.steps):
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
    wanted = args.suites or (SUITES if args.list else EVERY_TEST)
    suites = {name: suite for name, suite in SUITES.items() if name in wanted}
    if args.list:
        print("\n".join(f"{name:<8}{suite.summary}" for name, suite in suites.items()))
        return
    install_packages(suites)
    compileall.compile_dir(SOURCE / "iso", quiet=2)  # The launcher is started thousands of times.
    run(suites, args.match)


main()
