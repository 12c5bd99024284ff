"""One module for each command, and the arguments that several of them share."""

import argparse
import os
from pathlib import Path

from ..arguments import whole_number
from ..baking import add_baking_arguments
from ..menu import DEFAULT_TIMEOUT
from ..program.build import add_cflags

SCENE_HELP = "a demo's name, a model file, a baked .tsm file, or a program's .c files or folder"
SCENES_HELP = SCENE_HELP + "; any name=value words after it are options of that entry alone"

# A reminder only: core/scene_options.c is the one parser, and its errors list all that is allowed.
DRAWING_OPTIONS_HELP = """scene options (docs/options.md has them all):
  --size WxH                    --cpus N
  --frames N                    --shading {shadings}
  --simd auto|scalar|sse2|avx2|avx512
  --strategy tiles|bands|reference
  --tile 16|32|64               --binning exact|box
  --bin-memory BYTES[K|M|G]     --msaa 1|4
  --eye X,Y,Z                   --target X,Y,Z
  --fov DEGREES                 --orbit DEGREES
  --near DISTANCE               --far DISTANCE"""

SCENE_OPTIONS_HELP = DRAWING_OPTIONS_HELP.format(shadings="lit|unlit|pbr") + """
  --look plain|studio           --animation NAME|NUMBER|off
  --background RRGGBB|white|black|transparent
  --shadows on|off              --exit hold|poweroff|reboot
  --hud on|off                  --overlay none|owner|bins|overdraw|timeline
  --stats on|off                --keys on|off
  --pause on|off                --step TILES
  --adapt on|off                --spans on|off
  --usb on|off                  --flip on|off
  --boost on|off                --x2apic on|off
  --wc on|off"""

BENCH_OPTIONS_HELP = DRAWING_OPTIONS_HELP.format(shadings="lit|unlit") + """
  --cpu-time on|off             time by the process's CPU time; needs --cpus 1"""


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    """For a command that draws models with a program of its own."""
    add_baking_arguments(parser)
    parser.set_defaults(options={}, draws_one_frame=False)
    parser.epilog = BENCH_OPTIONS_HELP


def add_demo_options(parser: argparse.ArgumentParser) -> None:
    """For a command that runs demos and programs, each of which may have more options."""
    add_scene_options(parser)
    parser.add_argument(
        "--asset",
        action="append",
        default=[],
        metavar="PATH",
        help="a file or folder for a program to read under that name; may be repeated",
    )
    add_cflags(parser)
    parser.set_defaults(runs_demos=True)
    parser.epilog = SCENE_OPTIONS_HELP


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--json", action="store_true", help="print the reports, one JSON object a line"
    )


def add_trace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--trace",
        type=Path,
        metavar="FILE.json",
        help="save what each CPU did in each frame, for Perfetto",
    )


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=whole_number(0, 86400),
        metavar="SECONDS",
        help=f"how long the GRUB menu waits, usually {DEFAULT_TIMEOUT}; 0 skips it",
    )


def has_display() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
