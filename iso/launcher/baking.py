"""Runs the baker, for every command that takes a model."""

import argparse
import json
import subprocess
from pathlib import Path

from .messages import Report, note
from .processes import Command, check_status, output_of, started
from .products import BAKER, Products

LACKS_LIBRARY = 3  # The baker's exit status when a texture needs the group `rare-textures`.


def add_baking_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--up", choices=["y", "z"], help="the model's up axis, if not its file's")
    parser.add_argument(
        "--double-sided", action="store_true", help="keep the back faces of a model's open meshes"
    )


def is_baked(word: str) -> bool:
    return word.lower().endswith(".tsm")


def bake_command(products: Products, args: argparse.Namespace, model: str, out: Path) -> Command:
    """It prints its summary as JSON."""
    choices = (["--up", args.up] if args.up else []) + ["--double-sided"] * args.double_sided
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


def suggest_shading(summary: Report, options: dict[str, str]) -> None:
    if summary["pbr"] and "shading" not in options:
        note("It has physically based materials: try drawing it with --shading pbr.")
