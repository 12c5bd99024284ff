"""Builds the diary once, and runs it with scripted input."""

import argparse
import functools
import json
import subprocess
from typing import NamedTuple

from iso.launcher.pictures import Picture, read_ppm
from iso.launcher.products import Products
from iso.launcher.program.build import Builder
from iso.launcher.program.sources import Sources
from tests.support import BUILD, SOURCE, environment, scratch

SAMPLES = SOURCE / "tests/glut/samples"

# As in tessera/input.h.
PRESS, RELEASE, REPEAT, MOVE, WHEEL = range(5)
ESCAPE, UP, F2, SHIFT, CONTROL, LEFT, RIGHT, MIDDLE = 27, 128, 138, 149, 150, 152, 153, 154

BLACK, RED, GREEN, BLUE, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def event(kind, key):
    return [(kind, ord(key) if isinstance(key, str) else key, 0, 0, 0, 0)]


def down(key):
    return event(PRESS, key)


def up(key):
    return event(RELEASE, key)


def tap(key):
    return down(key) + up(key)


def move(x, y, dx=0, dy=0):
    return [(MOVE, 0, x, y, dx, dy)]


def wheel(notches):
    return [(WHEEL, 0, 0, 0, 0, notches)]


def pixel(picture, x, y):
    return tuple(picture.row(y)[3 * x:3 * x + 3])


class Run(NamedTuple):
    lines: list
    report: dict  # The last.
    picture: Picture

    def said(self, *kinds):
        return [line for line in self.lines if line.split()[1] in kinds]

    def said_but(self, *kinds):
        return [line for line in self.lines if line.split()[1] not in kinds]


@functools.lru_cache(maxsize=None)
def diary_program():
    sources = Sources("diary", (str(SAMPLES / "diary.c"), str(SAMPLES / "puppet.c")))
    args = argparse.Namespace(cflags=["-O0 -Wall -Wextra -Werror -Wl,--wrap=tsr_app_next"])
    return Builder(sources, Products(BUILD), args, scratch() / "diary").build("host", []).executable


def diary(letters="", inputs=(), options="frames=3"):
    """`inputs` has a list for each frame after the first."""
    script = [(frame, *each) for frame, listed in enumerate(inputs, 1) for each in listed]
    out = scratch() / "frame.ppm"
    finished = subprocess.run(
        [diary_program(), f"out={out}", *options.split()],
        env=environment(
            DO=letters,
            INPUT=" ".join(str(number) for each in script for number in each),
            SDL_VIDEODRIVER="dummy",
        ),
        capture_output=True,
        text=True,
        timeout=120,
    )
    *lines, report = finished.stdout.splitlines()
    return Run(lines, json.loads(report), read_ppm(out) if out.exists() else None)
