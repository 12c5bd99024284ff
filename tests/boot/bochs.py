"""Boots an image in Bochs, which has the AVX-512 and the x2APIC that QEMU's emulator lacks."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
import unittest

from iso.launcher.messages import Failure, last_lines, parse_report
from iso.launcher.processes import started
from tests.boot.harness import PATIENCE, Screen, TestMachine
from tests.support import scratch

CONFIGURATION = """
megs: 128
cpu: model=corei7_skylake_x, count={cpus}, ips=50000000, reset_on_triple_fault=0
ata0-master: type=cdrom, path=image.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: sdl2
sound: driver=dummy
speaker: enabled=0
panic: action=fatal
log: log
"""

# The screen is the first window that arch/x86_64/paging.c maps.
WIDTH, HEIGHT = 640, 480
SCREEN_ADDRESS = 2 << 40
DEBUGGER_COMMANDS = f'c\nwritemem "screen" {SCREEN_ADDRESS:#x} {4 * WIDTH * HEIGHT}\nq\n'


class Guest:
    """The part of qemu.Guest that reads reports."""

    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.serial_output = b""
        self.lines_read = 0

    def next_report(self, patience):
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            running = self.process.poll() is None
            self.serial_output = (self.folder / "serial").read_bytes()
            for line in self.serial_output.split(b"\n")[self.lines_read:-1]:
                self.lines_read += 1
                if report := parse_report(line):
                    return report
            if not running:
                raise Failure("Bochs ended: " + last_lines((self.folder / "output").read_text()))
            time.sleep(0.1)
        raise Failure(f"the kernel reported nothing for {patience} seconds")


class BochsMachine(TestMachine):
    def screen(self):
        """Breaks into the debugger, which saves video memory and ends the machine."""
        self.guest.process.send_signal(signal.SIGINT)
        self.guest.process.wait(PATIENCE)
        pixels = (self.guest.folder / "screen").read_bytes()
        rgb = bytearray(3 * WIDTH * HEIGHT)
        rgb[0::3], rgb[1::3], rgb[2::3] = pixels[2::4], pixels[1::4], pixels[0::4]
        return Screen(WIDTH, HEIGHT, bytes(rgb))


@contextlib.contextmanager
def boot(image, cpus, usb=None):
    if not shutil.which("bochs"):
        raise unittest.SkipTest("Bochs is not installed")
    folder = scratch()
    (folder / "image.iso").symlink_to(image)
    xhci = f"usb_xhci: enabled=1, {usb}\n" if usb else ""
    (folder / "bochsrc").write_text(CONFIGURATION.format(cpus=cpus) + xhci)
    (folder / "commands").write_text(DEBUGGER_COMMANDS)
    (folder / "serial").touch()
    with open(folder / "output", "wb") as output, started(
        ["bochs", "-q", "-f", "bochsrc", "-rc", "commands"],
        cwd=folder,
        env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
    ) as process:
        try:
            yield BochsMachine(Guest(process, folder))
        finally:
            process.kill()  # Its debugger catches the gentler signals.
