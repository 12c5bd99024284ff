"""Draws a GLUT program with Tessera's OpenGL and with Mesa's llvmpipe, and compares the frames.

The last ones match if at most 2% of all the pixels differ by more than 8 levels in a channel.
The verdict goes to standard output, and the exit status is 0 with either.
"""

import argparse
from pathlib import Path

from ..host import last_frame
from ..messages import Report, print_report, printable
from ..output import check_writable, choose_format, publish
from ..pictures import TOLERANCE, differences, in_white, write_side_by_side
from ..products import Products
from ..stage import Stage
from . import add_demo_options, add_json

SUMMARY = "hold a GLUT program's frame against Mesa llvmpipe's"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", nargs="+", metavar="PROGRAM", help="its .c files or its folder")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PNG",
        help="where to save Tessera's frame, llvmpipe's and the pixels that differ, side by side",
    )
    add_json(parser)
    add_demo_options(parser)


def describe(report: Report) -> str:
    verdict = "matches" if report["matches"] else "does not match"
    return (
        f"{printable(report['scene'])} {verdict} llvmpipe: "
        f"{report['pixels_differing']:,} of {report['width']}x{report['height']} pixels differ"
        + ("" if report["pixels_drawn"] else ", but its frame is blank")
    )


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    if args.out:
        check_writable(args.out, [*args.scene, *args.asset], with_reports=True)
        choose_format(args.out, ["png"])
    scenes = Stage(products, args, work).prepare_with_mesa(args.scene)
    (result, ours), (_, theirs) = (last_frame(s.command(products), work) for s in scenes)
    mask = differences(ours, theirs)
    report = {
        "event": "comparison",
        **{name: result[name] for name in ("scene", "width", "height", "frames", "hash")},
        "pixels_drawn": ours.count_drawn(),
        "pixels_differing": mask.count(255),
        "matches": mask.count(255) <= TOLERANCE * len(mask),
    }
    if args.out:
        write_side_by_side(work / "sides.png", ours, theirs, in_white(mask, ours))
        publish(work / "sides.png", args.out)
    if args.json:
        print_report(report)
    else:
        print(describe(report))
