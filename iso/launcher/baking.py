"""Runs the baker, for every command that takes a model."""

import argparse
import json
import subprocess
from pathlib import Path

from .arguments import whole_number
from .messages import Report, note
from .processes import Command, check_status, output_of, started
from .products import BAKER, Products

LARGEST_TEXTURE = 16384
LACKS_LIBRARY = 3  # The baker's exit status when a texture needs the group `rare-textures`.


def add_baking_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--up", choices=["y", "z"], help="the model's up axis, if not its file's")
    sides = parser.add_mutually_exclusive_group()
    sides.add_argument("--double-sided", action="store_true", help="show the back of every face")
    sides.add_argument("--single-sided", action="store_true", help="show the back of no face")
    parser.add_argument(
        "--max-texture",
        type=whole_number(1, LARGEST_TEXTURE),
        metavar="PIXELS",
        help="halve a model's textures until no side is longer",
    )


def baking_choices(args: argparse.Namespace) -> dict[str, list[str]]:
    """Each of those flags that was given, with its values."""
    given = {
        "--up": args.up,
        "--double-sided": args.double_sided,
        "--single-sided": args.single_sided,
        "--max-texture": args.max_texture,
    }
    return {flag: [] if value is True else [str(value)] for flag, value in given.items() if value}


def is_baked(word: str) -> bool:
    return word.lower().endswith(".tsm")


def bake_command(products: Products, args: argparse.Namespace, model: str, out: Path) -> Command:
    """It prints its summary as JSON."""
    choices = [word for flag, values in baking_choices(args).items() for word in (flag, *values)]
    return [products.folder / BAKER, *choices, "--json", "--out", out, "--", model]


def bake(products: Products, args: argparse.Namespace, model: str, out: Path) -> Report:
    """Returns the baker's summary."""
    products.get(BAKER)
    command = bake_command(products, args, model, out)
    with started(command, stdout=subprocess.PIPE) as baker:
        output = baker.communicate()[0]
    if baker.returncode == LACKS_LIBRARY:
        products.require("rare-textures")
        output = output_of(command)
    else:
        check_status(command, baker.returncode)
    summary: Report = json.loads(output)
    return summary


def suggest_options(summary: Report, options: dict[str, str]) -> None:
    """For a picture in the plain look, which leaves some of a model unseen."""
    if summary["pbr"] and "shading" not in options and "look" not in options:
        note("It has physically based materials: try --shading pbr or --look studio.")
    if summary.get("animations") and "animation" not in options and "frames" in options:
        note("It stands still in a run with --frames: --animation 0 plays its first animation.")
