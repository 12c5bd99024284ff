"""Draws a scene in a host process, with the code and the result of the kernel."""

import argparse
import re
from pathlib import Path

from ..host import draw
from ..output import check_writable, choose_format, publish
from ..products import Products
from ..stage import Stage
from ..trace import Trace
from . import SCENE_HELP, add_demo_options, add_json, add_trace

SUMMARY = "draw a scene in a host process, and save the last frame"

FORMATS = ["png", "jpg", "jpeg", "bmp", "tga", "ppm"]  # Those of arch/host/picture_formats.c.
WITH_ALPHA = ["png", "tga"]
NUMBER_PLACE = re.compile(r"%(0[1-9])?d(?![a-z])")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", nargs="+", metavar="SCENE", help=SCENE_HELP)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PICTURE",
        help=f"where to save the last frame, as its extension says: {', '.join(FORMATS)}. "
        "With a number's place in its name, as in frame%%04d.png, every frame is saved",
    )
    add_trace(parser)
    add_json(parser)
    add_demo_options(parser)
    parser.set_defaults(draws_one_frame=True)


def numbered(out: Path, number: int) -> Path:
    return out.parent / NUMBER_PLACE.sub(lambda place: place[0] % number, out.name)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    picture = work / "frame"
    inputs = [*args.scene, *args.asset]
    if args.out:
        check_writable(numbered(args.out, 0), inputs, args.json)
        formats = WITH_ALPHA if args.options.get("background") == "transparent" else FORMATS
        picture = picture.with_suffix("." + choose_format(args.out, formats))
    trace = Trace(args, inputs, work)
    scene = Stage(products, args, work).prepare_one(args.scene)
    each = args.out and NUMBER_PLACE.search(args.out.name)
    words = [f"out={picture}"] * bool(args.out) + ["numbered=on"] * bool(each)
    draw(scene.command(products, *words), bool(scene.program), args.json, trace.take)
    trace.save()
    if each:
        frames = {numbered(args.out, int(f.suffix[1:])): f for f in work.glob(f"{picture.name}.*")}
        for out in frames:
            check_writable(out, inputs)
        for out, frame in frames.items():
            publish(frame, out)
    elif args.out:
        publish(picture, args.out)
