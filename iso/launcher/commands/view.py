"""Shows a scene live in a host window, at full speed. H lists the keys; the mouse orbits."""

import argparse
import os
from pathlib import Path

from ..host import draw
from ..messages import Failure
from ..products import Products
from ..stage import Stage
from . import SCENE_HELP, add_demo_options, add_json, has_display

SUMMARY = "show a scene live in a host window"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", nargs="+", metavar="SCENE", help=SCENE_HELP)
    add_json(parser)
    add_demo_options(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    scene = Stage(products, args, work).prepare_one(args.scene, ["window"])
    if not has_display() and not os.environ.get("SDL_VIDEODRIVER"):
        raise Failure("there is no display for a window. `tessera render` saves a picture instead")
    draw(scene.command(products, "window=on"), bool(scene.program), args.json)
