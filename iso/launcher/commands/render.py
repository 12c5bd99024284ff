"""Draws a scene in a host process, with the code and the result of the kernel."""

import argparse
from pathlib import Path

from ..host import draw
from ..output import check_writable, choose_format, publish
from ..products import Products
from ..stage import Stage
from ..trace import Trace
from . import SCENE_HELP, add_demo_options, add_json, add_trace

SUMMARY = "draw a scene in a host process, and save the last frame"

FORMATS = ["png", "jpg", "jpeg", "bmp", "tga", "ppm"]  # Those of arch/host/picture_formats.c.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", nargs="+", metavar="SCENE", help=SCENE_HELP)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PICTURE",
        help=f"where to save the last frame, as its extension says: {', '.join(FORMATS)}",
    )
    add_trace(parser)
    add_json(parser)
    add_demo_options(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    picture = work / "frame"
    if args.out:
        check_writable(args.out, [*args.scene, *args.asset], args.json)
        picture = picture.with_suffix("." + choose_format(args.out, FORMATS))
    trace = Trace(args, [*args.scene, *args.asset], work)
    scene = Stage(products, args, work).prepare_one(args.scene)
    command = scene.command(products, *([f"out={picture}"] if args.out else []))
    draw(command, bool(scene.program), args.json, trace.take)
    trace.save()
    if args.out:
        publish(picture, args.out)
