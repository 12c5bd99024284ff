"""Starts QEMU, reads the kernel's reports from its serial port, and drives it through QMP."""

import contextlib
import json
import select
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Optional

from .messages import Failure, Report, last_lines, parse_report
from .processes import started

QEMU = "qemu-system-x86_64"

# Each distribution describes its firmware files here, in QEMU's own format.
FIRMWARE_DESCRIPTIONS = Path("/usr/share/qemu/firmware")

POLL_SECONDS = 0.25

MEDIA = {
    "cdrom": ["-device", "ide-cd,drive=image,bootindex=0"],
    "disk": ["-device", "ide-hd,drive=image,bootindex=0"],
    "usb": ["-device", "qemu-xhci", "-device", "usb-storage,drive=image,bootindex=0"],
}


@dataclass(frozen=True)
class Machine:
    cpus: int = 1
    memory_mib: int = 256
    uefi: bool = False
    kvm: bool = False
    window: bool = False
    board: str = "pc"
    cpu: str = "max"
    medium: str = "cdrom"
    video: Sequence[str] = ("-device", "VGA")
    serial: bool = True
    arguments: Sequence[str] = ()  # Come last, so that another -smp or -m overrides the first.


class Stopped(Failure):
    """The machine was switched off or reset, or its window was closed."""


def option_value(path: Path) -> str:
    """A path inside a QEMU option. A comma would end it, and `name:` would be a protocol."""
    return str(path.absolute()).replace(",", ",,")


def uefi_arguments() -> list[str]:
    for path in sorted(FIRMWARE_DESCRIPTIONS.glob("*.json")):
        firmware = json.loads(path.read_bytes())
        mapping = firmware["mapping"]
        if (
            "nvram-template" in mapping
            and "secure-boot" not in firmware["features"]
            and any(target["architecture"] == "x86_64" for target in firmware["targets"])
        ):
            arguments = []
            for part, access in ("executable", "readonly"), ("nvram-template", "snapshot"):
                file, kind = option_value(Path(mapping[part]["filename"])), mapping[part]["format"]
                arguments += ["-drive", f"if=pflash,{access}=on,format={kind},file={file}"]
            return arguments
    raise Failure(f"{FIRMWARE_DESCRIPTIONS} describes no UEFI firmware without Secure Boot (OVMF)")


def command_line(machine: Machine, image: Path) -> list[str]:
    # A disk has to look writable. Its writes go to a scratch file.
    access = "media=cdrom" if machine.medium == "cdrom" else "snapshot=on"
    return [
        *(QEMU, "-name", "Tessera", "-nodefaults", "-no-user-config"),
        *("-machine", machine.board, "-accel", "kvm" if machine.kvm else "tcg"),
        *("-cpu", machine.cpu, "-smp", str(machine.cpus), "-m", str(machine.memory_mib)),
        *("-display", "gtk" if machine.window else "none", *machine.video),
        *(uefi_arguments() if machine.uefi else []),
        *("-drive", f"id=image,if=none,format=raw,{access},file={option_value(image)}"),
        *MEDIA[machine.medium],
        *(("-serial", "chardev:serial") if machine.serial else ()),
        *machine.arguments,
    ]


class Guest:
    """A running machine."""

    def __init__(
        self,
        process: "subprocess.Popen[bytes]",
        monitor: socket.socket,
        serial: socket.socket,
        log: IO[bytes],
    ) -> None:
        self.process = process
        self.serial_output = b""  # All of it so far, the firmware's included.
        self._monitor, self._serial, self._log = monitor, serial, log
        self._replies = monitor.makefile("rb")
        self._parsed = 0
        self.read_line: Callable[[bytes], Report] = parse_report

    def command(self, name: str, **arguments: Any) -> Any:
        """Runs a QMP command and returns its answer."""
        with contextlib.suppress(ConnectionError):
            self._monitor.sendall(json.dumps({"execute": name, "arguments": arguments}).encode())
            for line in self._replies:
                reply = json.loads(line)
                if "error" in reply:
                    raise Failure(f"QEMU refused {name}: {reply['error']['desc']}")
                if "return" in reply:
                    return reply["return"]
        if self.process.wait() == 0:
            raise Stopped("QEMU was closed before the kernel's report")
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")
        if "gtk initialization failed" in log:
            raise Failure("QEMU cannot open the display. --headless saves a screenshot instead")
        raise Failure("QEMU failed: " + last_lines(log))

    def next_report(self, patience: Optional[float] = None) -> Report:
        """Waits for the kernel's next report, for at most `patience` seconds if that is given."""
        start = time.monotonic()
        while True:
            while (end := self.serial_output.find(b"\n", self._parsed)) >= 0:
                line, self._parsed = self.serial_output[self._parsed:end], end + 1
                if report := self.read_line(line):
                    return report
            if patience is not None and time.monotonic() - start > patience:
                raise Failure(f"the kernel reported nothing for {patience:g} seconds")
            if self._read_serial(POLL_SECONDS):
                continue
            try:
                if self.command("query-status")["status"] in ("shutdown", "internal-error"):
                    raise Stopped("the machine stopped before the kernel's report")
            except Stopped:
                if not self._read_serial(0):  # Its last words may have come in the meantime.
                    raise

    def read_serial(self) -> bytes:
        """All that has come so far, for a guest whose output is not reports."""
        self._read_serial(0)
        return self.serial_output

    def save_screen(self, path: Path) -> None:
        """As a PNG or a PPM, by the path's suffix."""
        self.command("screendump", filename=str(path.absolute()), format=path.suffix[1:])

    def _read_serial(self, seconds: float) -> bool:
        ready = select.select([self._serial], [], [], seconds)[0]
        received = self._serial.recv(1 << 16) if ready else b""
        self.serial_output += received
        return bool(received)


@contextlib.contextmanager
def boot(machine: Machine, image: Path) -> Iterator[Guest]:
    """QEMU inherits its two sockets, so they have no names for another process to clash with."""
    monitor, their_monitor = socket.socketpair()
    serial, their_serial = socket.socketpair()
    theirs = their_monitor.fileno(), their_serial.fileno()
    with monitor, serial, their_monitor, their_serial, tempfile.TemporaryFile() as log:
        command = command_line(machine, image) + [
            *("-chardev", f"socket,id=monitor,fd={theirs[0]}", "-mon", "monitor,mode=control"),
            *("-chardev", f"socket,id=serial,fd={theirs[1]}"),
        ]
        with started(
            command, pass_fds=theirs, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process:
            their_monitor.close()
            their_serial.close()
            guest = Guest(process, monitor, serial, log)
            guest.command("qmp_capabilities")
            yield guest
