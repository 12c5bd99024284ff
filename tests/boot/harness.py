"""Boots real images in QEMU, and says what the host makes of the same scene.

    options = {"frames": 2, "hud": "off", "size": "640x480"}
    with boot(image("clear", options), cpus=4, board="q35", medium="usb", uefi=True) as vm:
        result = vm.wait_for("result")
        screen = vm.screen()
    result["hash"] == screen.crc == host_hash("clear", options)

One file alone: TESSERA_BUILD=build python3 -m unittest tests.boot.test_demos
"""

import contextlib
import dataclasses
import functools
import itertools
import json
import subprocess
import zlib

from iso.launcher import qemu
from iso.launcher.image import write_image
from iso.launcher.menu import Menu
from iso.launcher.messages import Failure
from iso.launcher.products import PANEL_PROGRAM, Products, kernel as kernel_of
from iso.launcher.scenes import Scene
from iso.launcher.settings import asked_size
from tests.support import BUILD, scratch

PRODUCTS = Products(BUILD)

# Far more than any boot takes. It only keeps a hung kernel from hanging the tests.
PATIENCE = 120

# GRUB commands that tests use in `grub=`, besides those of an ordinary image.
TEST_MODULES = ["acpi", "wrmsr", "iorw", "mmap", "setpci"]

serial_numbers = itertools.count()


def scene(demo, options, model):
    return Scene(demo, "", demo, {name: str(value) for name, value in options.items()}, model)


def image(demo, options, model=None, kernel=None, grub=(), files=None):
    """An image that boots one entry at once.

    `model` is a .tsm file and `kernel` takes the place of the demo's own. `grub` are commands to
    run last, such as `set gfxpayload=...`, and `files` maps paths such as /boot/x to their bytes.
    """
    entry = scene(demo, options, model).entry(PRODUCTS)
    kernel = kernel or BUILD / kernel_of(demo)
    entry = dataclasses.replace(entry, kernel=kernel, last_commands=grub)
    out = scratch() / f"image-{next(serial_numbers)}.iso"
    menu = Menu([entry], asked_size(entry.options), timeout=0)
    write_image(menu, BUILD / PANEL_PROGRAM, out, files, TEST_MODULES)
    return out


@functools.lru_cache(maxsize=None)
def output_of(command):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=PATIENCE).stdout


def host_result(demo, options, model=None):
    """The `result` report of the demo's host program."""
    output = output_of(tuple(scene(demo, options, model).command(PRODUCTS)))
    (result,) = (r for r in map(json.loads, output.splitlines()) if r["event"] == "result")
    return result


def host_hash(demo, options, model=None):
    return host_result(demo, options, model)["hash"]


@dataclasses.dataclass(frozen=True)
class Screen:
    width: int
    height: int
    rgb: bytes = dataclasses.field(repr=False)

    @property
    def crc(self):
        """Written as a report's `hash` is."""
        return f"{zlib.crc32(self.rgb):08x}"

    def pixel(self, x, y):
        start = 3 * (y * self.width + x)
        return tuple(self.rgb[start:start + 3])


class TestMachine:
    """`guest` is the launcher's own qemu.Guest, with `command` for QMP and `process`."""

    def __init__(self, guest):
        self.guest = guest
        self.reports = []

    def wait_for(self, event, patience=PATIENCE):
        """The next report of this kind. An `error` that is not waited for fails the test."""
        while True:
            try:
                report = self.guest.next_report(patience)
            except Failure as failure:
                last_words = self.guest.serial_output[-1000:]
                raise AssertionError(f"no {event}: {failure}; serial: {last_words!r}") from None
            self.reports.append(report)
            if report["event"] == event:
                return report
            if report["event"] == "error":
                raise AssertionError(f"no {event}: {report}")

    def screen(self):
        path = scratch() / f"screen-{next(serial_numbers)}.ppm"
        self.guest.save_screen(path)
        _magic, size, _maximum, rgb = path.read_bytes().split(b"\n", 3)
        path.unlink()
        return Screen(*map(int, size.split()), rgb)

    def press(self, *keys):
        """By QEMU's names, such as "down", "ret", "spc" or "a"."""
        for key in keys:
            self.guest.command("send-key", keys=[{"type": "qcode", "data": key}])

    def send(self, kind, **data):
        """One of QMP's input events: "key", "btn", "rel" or "abs"."""
        self.guest.command("input-send-event", events=[{"type": kind, "data": data}])

    def hold(self, key, down=True):
        self.send("key", key={"type": "qcode", "data": key}, down=down)

    def use_mouse(self, name):
        """Buttons go to one of the mice, whichever QEMU calls current."""
        (index,) = (m["index"] for m in self.guest.command("query-mice") if name in m["name"])
        self.guest.command("human-monitor-command", **{"command-line": f"mouse_set {index}"})


@contextlib.contextmanager
def boot(path, **machine):
    """Takes the fields of qemu.Machine: cpus, memory_mib, uefi, board, cpu, medium ("cdrom", "disk"
    or "usb"), video (QEMU arguments), serial (False for no port) and arguments (any others)."""
    with qemu.boot(qemu.Machine(**machine), path) as guest:
        yield TestMachine(guest)
