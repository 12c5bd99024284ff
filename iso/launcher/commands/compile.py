"""Compiles one C file of a program, with all four widths of its shaders, into one object.

It is for a build system of your own, which links the object with pkg-config's tessera-app, or with
tessera-app-kernel after --kernel.
"""

import argparse
from pathlib import Path

from ..output import check_readable, check_writable, choose_format, publish
from ..products import Products
from ..program.build import add_cflags, cflags_of
from ..program.toolchain import Toolchain

SUMMARY = "compile a file with shaders, for a build system of your own"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.c")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.o", help="the object")
    parser.add_argument("--kernel", action="store_true", help="for a kernel, and not a process")
    add_cflags(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    check_readable(args.file)
    check_writable(args.out, [args.file])
    choose_format(args.out, ["o"])
    products.require("programs")
    toolchain = Toolchain(products, "kernel" if args.kernel else "host", cflags_of(args))
    (compiled,) = toolchain.compile([args.file], work)
    publish(compiled, args.out)
