"""Converts a model to the .tsm format, which the other commands then load with no baking."""

import argparse
from pathlib import Path

from ..baking import add_baking_arguments, bake, suggest_options
from ..messages import print_report
from ..output import check_readable, check_writable, choose_format, publish
from ..products import Products
from . import add_json

SUMMARY = "convert a model ahead of time"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "glTF, GLB, OBJ, PLY, STL, FBX, Collada, 3DS or 3MF"
    parser.add_argument("model", metavar="MODEL", help=f"a {formats} file, or a ZIP with one")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.tsm", help="the result")
    add_baking_arguments(parser)
    add_json(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    check_readable(args.model)
    check_writable(args.out, [args.model], args.json)
    choose_format(args.out, ["tsm"])
    products.require("models")
    baked = work / "model.tsm"
    summary = bake(products, args, args.model, baked)
    publish(baked, args.out)
    suggest_options(summary, args.options)
    if args.json:
        print_report(summary)
