"""Draws a scene in a host process, with the code and the result of the kernel."""

import argparse
from pathlib import Path

from ..host import draw
from ..output import check_writable, publish
from ..products import Products
from ..scenes import Stage
from . import SCENE_HELP, add_json, add_scene_options

SUMMARY = "draw a scene in a host process, and save the last frame"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", metavar="SCENE", help=SCENE_HELP)
    parser.add_argument("--out", type=Path, metavar="PNG", help="where to save the last frame")
    add_json(parser)
    add_scene_options(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    if args.out:
        check_writable(args.out, [args.scene])
    (scene,) = Stage(products, args, work).prepare([args.scene])
    picture = work / "frame.png"
    draw(scene.command(products, *([f"out={picture}"] if args.out else [])), args.json)
    if args.out:
        publish(picture, args.out)
