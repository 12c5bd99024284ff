"""What the tests of the x86-64 port share."""

import time
import unittest

from tests.boot.harness import PATIENCE, image
from tests.support import BUILD, scratch


def built(name):
    """A product that not every configuration has."""
    if not (BUILD / name).exists():
        raise unittest.SkipTest(f"this build has no {name}")
    return BUILD / name


def image_of(kernel, options, **others):
    """An image of one of tests/arch/kernels."""
    path = built(f"tests/arch/{kernel}.elf")
    return image(kernel, {"size": "640x480", **options}, kernel=path, **others)


def eventually(look, wanted):
    """Looks until it sees what is wanted, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not wanted(seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"it never came; the last was {seen}")
        time.sleep(0.05)
    return seen


def screen_when(vm, wanted):
    return eventually(vm.screen, wanted)


def text_screen(vm):
    """The words on a screen that is in text mode."""
    cells = scratch() / "cells"
    vm.guest.command("pmemsave", val=0xB8000, size=80 * 25 * 2, filename=str(cells))
    return " ".join(cells.read_bytes()[::2].decode("cp437").split())
