"""Writes an image that boots under BIOS and UEFI, from a CD, a disk or a USB stick.

Its GRUB menu has an entry for each SCENE, the first being the default, or for every demo.
"""

import argparse
from pathlib import Path

from ..image import write_image
from ..menu import DEFAULT_TIMEOUT, Menu
from ..messages import note, printable
from ..output import check_writable, choose_format, publish
from ..products import PANEL_PROGRAM, Products
from ..settings import asked_size, largest_size, memory_mib, video_memory_mib
from ..stage import Stage
from ..video_modes import DEFAULT_SIZE, VESA_SIZES
from . import SCENES_HELP, add_demo_options, add_timeout

SUMMARY = "write a bootable BIOS + UEFI image"

FORMATS = ["iso", "img", "raw"]  # The one image is both a CD's and a raw disk's.

TYPICAL_CPUS = 16

SETTINGS = """Wrote {out} ({megabytes:.1f} MB). A virtual machine for it needs:
  Type          Other, 64-bit
  Memory        {memory} MiB
  Processors    as many as you can spare, with the I/O APIC enabled
  Video memory  {video_memory} MiB
  Firmware      BIOS, or UEFI with Secure Boot off
  Drive         this image as its CD"""

CUSTOM_MODE = """VirtualBox's BIOS offers {size} only after:
  VBoxManage setextradata VM CustomVideoMode1 {size}x32"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=SCENES_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the image")
    add_timeout(parser)
    parser.set_defaults(timeout=DEFAULT_TIMEOUT)
    add_demo_options(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    check_writable(args.out, [*args.scenes, *args.asset])
    choose_format(args.out, FORMATS)
    scenes = Stage(products, args, work).prepare(args.scenes, ["image"])
    menu = Menu([scene.entry(products) for scene in scenes], asked_size(args.options), args.timeout)
    size = largest_size(scenes, DEFAULT_SIZE)
    image = work / "tessera.iso"
    write_image(menu, products.folder / PANEL_PROGRAM, image)
    publish(image, args.out)
    note(
        SETTINGS.format(
            out=printable(str(args.out)),
            megabytes=image.stat().st_size / 1e6,
            memory=memory_mib(scenes, size, TYPICAL_CPUS),
            video_memory=video_memory_mib(size),
        )
    )
    if size not in VESA_SIZES:
        note(CUSTOM_MODE.format(size=size))
