"""Boots a scene in a virtual machine, or a GRUB menu of every demo if no SCENE is named.

With --frames it ends after the report, unless --exit hold is given. With no display it draws a
few frames, saves a screenshot and ends. It uses KVM where that works, and emulates otherwise.
"""

import argparse
import os
import re
import tempfile
from pathlib import Path
from typing import Optional, Union

from .. import kvm, qemu, virtualbox
from ..arguments import whole_number
from ..image import write_image
from ..menu import DEFAULT_TIMEOUT, Menu
from ..messages import (
    Failure,
    UsageError,
    describe_result,
    describe_score,
    note,
    print_report,
    printable,
)
from ..output import check_writable, choose_format, publish
from ..products import PANEL_PROGRAM, Products
from ..program.speech import SerialReader, show_output
from ..scenes import Scene
from ..settings import asked_size, largest_size, memory_mib, video_memory_mib
from ..stage import Stage
from ..trace import Trace
from ..video_modes import DEFAULT_SIZE, Size
from . import SCENES_HELP, add_demo_options, add_json, add_timeout, add_trace, has_display

SUMMARY = "build what is missing, and boot it in a virtual machine"

EMULATED_SIZE = Size(640, 480)
UNWATCHED_FRAMES = 10
MAX_CPUS = {"qemu": 255, "virtualbox": 64}  # QEMU needs an IOMMU and KVM for more.
BOOT_PATIENCE = 120  # Seconds to the first report, besides the menu and a large model.

TABLET = "-device", "qemu-xhci", "-device", "usb-tablet"  # A pointer that needs no grab.

SCREEN_FORMATS = {"qemu": ["png", "ppm"], "virtualbox": ["png"]}

Guest = Union[qemu.Guest, virtualbox.Guest]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=SCENES_HELP)
    parser.add_argument("--vm", choices=["qemu", "virtualbox"], default="qemu", help="default qemu")
    parser.add_argument("--uefi", action="store_true", help="boot through UEFI, not the BIOS")
    parser.add_argument("--headless", action="store_true", help="act as if there were no display")
    parser.add_argument("--emulate", action="store_true", help="do not use KVM")
    parser.add_argument(
        "--memory",
        type=whole_number(1, 1 << 20),
        metavar="MIB",
        help="the machine's memory, in place of what the scene needs",
    )
    parser.add_argument(
        "--screenshot",
        "--out",
        type=Path,
        metavar="PNG",
        help="where to save the screen after the last frame; headless, tessera-SCENE.png",
    )
    add_trace(parser)
    add_timeout(parser)
    add_json(parser)
    add_demo_options(parser)


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    window = has_display() and not args.headless
    check_cpus(args)
    if args.screenshot:
        check_writable(args.screenshot, [*args.scenes, *args.asset], args.json)
        choose_format(args.screenshot, SCREEN_FORMATS[args.vm])
    trace = Trace(args, [*args.scenes, *args.asset], work)
    if args.screenshot or args.trace or (args.vm == "qemu" and not window):
        args.options.setdefault("frames", str(UNWATCHED_FRAMES))

    groups = ["image"]
    if args.vm == "qemu":
        groups += ["qemu"] + ["qemu-window"] * window + ["uefi"] * args.uefi
    else:
        virtualbox.check_installed()
    scenes = Stage(products, args, work).prepare(args.scenes, groups)
    machine, size = choose_machine(args, scenes, window)

    if args.timeout is None:
        choice_to_make = len(scenes) > 1 and window and "frames" not in args.options
        args.timeout = DEFAULT_TIMEOUT if choice_to_make else 0
    image = work / "tessera.iso"
    menu = Menu([scene.entry(products) for scene in scenes], size, args.timeout)
    write_image(menu, products.folder / PANEL_PROGRAM, image)

    watcher = Watcher(args, machine, asked_size(scenes[0].options) or size, trace, work)
    watcher.expects_output = any(scene.program for scene in scenes)
    if args.vm == "qemu":
        with qemu.boot(machine, image) as guest:
            watcher.watch(guest)
    else:
        watcher.watch_virtualbox(virtualbox.start(machine, size, image))


def check_cpus(args: argparse.Namespace) -> None:
    """The machine has to have as many as were asked for. The demo refuses what is no count."""
    asked, most = args.options.get("cpus", ""), MAX_CPUS[args.vm]
    if asked.isdigit() and float(asked) > most:
        raise UsageError(f"bad value '{asked}' for option cpus; allowed: 1 to {most} in {args.vm}")


def choose_machine(
    args: argparse.Namespace, scenes: list[Scene], window: bool
) -> tuple[qemu.Machine, Size]:
    obstacle = None
    if args.vm == "qemu":
        obstacle = "--emulate was given" if args.emulate else kvm.obstacle()
    size = asked_size(args.options) or (EMULATED_SIZE if obstacle else DEFAULT_SIZE)
    if obstacle:
        note(f"Emulating the CPU, at {size}, because {obstacle}.")
        note("That is many times slower than KVM. `tessera view` runs a scene at full speed.")

    cpus = int(args.options.get("cpus", min(len(os.sched_getaffinity(0)), MAX_CPUS[args.vm])))
    most = largest_size(scenes, size)
    video = f"VGA,vgamem_mb={video_memory_mib(most)},xres={most.width},yres={most.height}"
    # After a last frame the screen has to outlast the kernel. Until then, a reboot is the menu.
    freeze = ["-action", "reboot=shutdown,shutdown=pause"] if ends_itself(args) else []
    machine = qemu.Machine(
        cpus=cpus,
        memory_mib=args.memory or memory_mib(scenes, most, cpus),
        uefi=args.uefi,
        kvm=not obstacle,
        window=window,
        board="q35",  # Its drive has DMA, and loads a large model three times as fast.
        video=["-device", video],
        arguments=[*TABLET, *freeze],
    )
    return machine, size


def ends_itself(args: argparse.Namespace) -> bool:
    return "frames" in args.options and args.options.get("exit") != "hold"


def default_screenshot(scene: str) -> Path:
    folder = "." if os.access(".", os.W_OK) else tempfile.mkdtemp(prefix="tessera-")
    return Path(folder, "tessera-" + re.sub(r"[^\w-]", "_", Path(scene).stem)[:50] + ".png")


class Watcher:
    """Passes a machine's reports on, until the run is over."""

    def __init__(
        self, args: argparse.Namespace, machine: qemu.Machine, size: Size, trace: Trace, work: Path
    ) -> None:
        self.args, self.machine, self.size = args, machine, size
        self.trace, self.work = trace, work
        self.error: Optional[str] = None
        self.expects_output = False  # Of a user's program, besides the reports.

    def watch(self, guest: Guest) -> None:
        args = self.args
        if self.expects_output:
            guest.read_line = SerialReader()
        patience = args.timeout + BOOT_PATIENCE + self.machine.memory_mib // 8
        try:
            event = self._pass_on(guest, None if self.machine.window else patience)
            while not (event in ("result", "error") and ends_itself(args)):
                event = self._pass_on(guest, None)
        except qemu.Stopped:
            if ends_itself(args):
                raise
        if self.error:
            raise Failure()

    def watch_virtualbox(self, guest: virtualbox.Guest) -> None:
        if "frames" not in self.args.options:
            note(f"Started the VirtualBox machine {virtualbox.NAME}.")
            note(f"Its reports go to {guest.serial_log}")
            note(f"To stop it: VBoxManage controlvm {virtualbox.NAME} poweroff")
            return
        try:
            self.watch(guest)
        finally:
            guest.power_off()

    def _pass_on(self, guest: Guest, patience: Optional[float]) -> str:
        report = guest.next_report(patience)
        event: str = report["event"]
        self.trace.take(report)
        if event == "output":
            show_output(report, self.args.json)
        elif self.args.json:
            print_report(report)
        if event == "boot" and (got := Size(report["width"], report["height"])) != self.size:
            note(f"The screen is {got}, not {self.size}.")
        elif event == "notice":
            note(f"The kernel says: {printable(report['message'])}")
        elif event == "error":
            self.error = report["message"]
            note(f"tessera: the kernel failed: {printable(report['message'])}")
        elif event == "score":
            note(describe_score(report))
        elif event == "camera":
            note(report["camera"])
        elif event == "result":
            self.trace.save()
            note(describe_result(report))
            if self.args.screenshot or not self.machine.window:
                self._save_screen(guest, report["scene"])
        return event

    def _save_screen(self, guest: Guest, scene: str) -> None:
        out = self.args.screenshot or default_screenshot(scene)
        screen = self.work / f"screen.{choose_format(out, SCREEN_FORMATS[self.args.vm])}"
        guest.save_screen(screen)
        publish(screen, out)
        note(f"Saved the screen as {printable(str(out.absolute()))}")
