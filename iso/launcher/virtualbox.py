"""Keeps one VirtualBox machine of its own, and starts an image in it."""

import os
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Optional, Union

from .messages import Failure, Report, parse_report
from .output import publish
from .processes import run_tool
from .qemu import POLL_SECONDS, Machine, Stopped
from .settings import video_memory_mib
from .video_modes import VESA_SIZES, WIDE_SIZES, Size

NAME = "tessera-run"

# Marks the machine as the launcher's. One that only has the same name is left alone.
OWNER_KEY, OWNER = "Tessera/Owner", "tessera-launcher"

CUSTOM_MODES = 1 + len(WIDE_SIZES)
DRIVE = ("--storagectl", "IDE", "--port", "0", "--device", "0", "--type", "dvddrive")


def check_installed() -> None:
    if not shutil.which("VBoxManage"):
        raise Failure("cannot find VBoxManage: install VirtualBox, or leave out --vm virtualbox")


def manage(*arguments: Union[str, Path]) -> str:
    return run_tool(["VBoxManage", *arguments])


def is_listed(which: str) -> bool:
    return re.search(f'^"{NAME}" ', manage("list", which), re.MULTILINE) is not None


def claim() -> None:
    """Creates the machine, or makes sure that the one that is there may be changed."""
    if not is_listed("vms"):
        manage("createvm", "--name", NAME, "--ostype", "Other_64", "--register")
        manage("setextradata", NAME, OWNER_KEY, OWNER)
        manage("storagectl", NAME, "--name", "IDE", "--add", "ide")
    elif OWNER not in manage("getextradata", NAME, OWNER_KEY):
        raise Failure(f"VirtualBox has a machine named {NAME} that is not Tessera's: rename it")
    elif is_listed("runningvms"):
        raise Failure(f"{NAME} is still running: close it, or VBoxManage controlvm {NAME} poweroff")
    elif 'VMState="saved"' in manage("showvminfo", NAME, "--machinereadable"):
        manage("discardstate", NAME)


def pointer_settings() -> list[str]:
    """A tablet needs no grab. Before version 7, xHCI is in an optional extension pack."""
    has_xhci = int(re.findall(r"^(\d+)\.", manage("--version"), re.MULTILINE)[0]) >= 7
    return ["--usbxhci", "on", "--mouse", "usbtablet"] if has_xhci else ["--mouse", "ps2"]


def configure(machine: Machine, size: Size, serial_log: Path) -> None:
    manage(
        *("modifyvm", NAME, "--memory", str(machine.memory_mib)),
        *("--cpus", str(machine.cpus)),
        # Without the I/O APIC there is no MADT, and so one CPU whatever the count.
        *("--ioapic", "on", "--acpi", "on", "--longmode", "on", "--hpet", "on"),
        *("--firmware", "efi64" if machine.uefi else "bios", "--boot1", "dvd"),
        *("--graphicscontroller", "vboxvga", "--vram", str(video_memory_mib(size))),
        *("--keyboard", "ps2", *pointer_settings(), "--nic1", "none"),
        *("--uart1", "0x3F8", "4", "--uartmode1", "file", serial_log),
    )
    # Its BIOS has no 16:9 mode. Added ones are numbered without gaps, and no value removes one.
    modes = [f"{s}x32" for s in dict.fromkeys([size, *WIDE_SIZES]) if s not in VESA_SIZES]
    for index in range(CUSTOM_MODES):
        manage("setextradata", NAME, f"CustomVideoMode{index + 1}", *modes[index:index + 1])
    manage("setextradata", NAME, "VBoxInternal2/EfiGraphicsResolution", str(size))


class Guest:
    """The running machine, whose serial port is a file."""

    def __init__(self, serial_log: Path) -> None:
        self.serial_log = serial_log
        self._lines_read = 0
        self.read_line: Callable[[bytes], Report] = parse_report

    def next_report(self, patience: Optional[float] = None) -> Report:
        start = time.monotonic()
        while patience is None or time.monotonic() - start < patience:
            running = is_listed("runningvms")  # Asked first, so that last words are not missed.
            for line in self.serial_log.read_bytes().split(b"\n")[self._lines_read:-1]:
                self._lines_read += 1
                if report := self.read_line(line):
                    return report
            if not running:
                raise Stopped("the machine stopped before the kernel's report")
            time.sleep(POLL_SECONDS)
        raise Failure(f"the kernel reported nothing for {patience:g} seconds")

    def save_screen(self, path: Path) -> None:
        manage("controlvm", NAME, "screenshotpng", path)

    def power_off(self) -> None:
        if is_listed("runningvms"):
            manage("controlvm", NAME, "poweroff")


def start(machine: Machine, size: Size, image: Path) -> Guest:
    """The machine may outlive the command, so it gets a lasting copy of the image."""
    claim()
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    folder = data.absolute() / "tessera/virtualbox"
    folder.mkdir(parents=True, exist_ok=True)
    disc, serial_log = folder / "tessera.iso", folder / "serial.log"
    publish(image, disc)
    serial_log.write_bytes(b"")
    configure(machine, size, serial_log)
    manage("storageattach", NAME, *DRIVE, "--medium", disc)
    manage("startvm", NAME, "--type", "gui" if machine.window else "headless")
    return Guest(serial_log)
