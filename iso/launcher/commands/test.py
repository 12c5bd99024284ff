"""Runs the test suites, or the ones that are named. `tessera test --list` describes them.

`tessera test quick` is for each change, and takes a minute or so.
"""

import argparse
import sys
from pathlib import Path

from ..messages import Failure
from ..products import SOURCE, Products
from ..processes import run_own

SUMMARY = "run every test"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="default: all but quick")
    parser.add_argument("--list", action="store_true", help="describe the suites and stop")
    parser.add_argument("--match", metavar="TEXT", help="only the tests with this in their name")


def main(args: argparse.Namespace, _products: Products, _work: Path) -> None:
    if not (SOURCE / "tests").is_dir():
        raise Failure("the tests are not installed: run ./tessera test in a checkout")
    choices = ["--list"] * args.list + ([f"--match={args.match}"] if args.match else [])
    run_own([sys.executable, "-B", "-m", "tests.runner", *choices, "--", *args.suites], cwd=SOURCE)
