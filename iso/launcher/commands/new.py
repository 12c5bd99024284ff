"""Starts a program of your own: a new folder with a small game in it, ready to be changed."""

import argparse
import os
import shlex
import shutil
from pathlib import Path

from ..messages import Failure, note, printable
from ..products import SOURCE, Products

SUMMARY = "start a program of your own"

STARTER = SOURCE / "iso/sdk/starter/main.c"

NEXT_STEPS = """Wrote {file}. Next:
  tessera view {folder}    # play it in a window
  tessera run {folder}     # boot it"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the folder to make")


def main(args: argparse.Namespace, _products: Products, _work: Path) -> None:
    folder = Path(args.name)
    if os.path.lexists(folder) and not (folder.is_dir() and not os.listdir(folder)):
        raise Failure(f"{printable(str(folder))} is there already, and is left as it is")
    folder.mkdir(parents=True, exist_ok=True)
    file = shutil.copyfile(STARTER, folder / STARTER.name)
    word = shlex.quote(os.path.join(".", folder))  # Without "./" it might be a demo's name.
    note(NEXT_STEPS.format(file=printable(str(file)), folder=printable(word)))
