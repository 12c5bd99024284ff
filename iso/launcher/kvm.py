"""Finds out whether KVM really runs guests here. That /dev/kvm opens does not prove it."""

import grp
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Optional

from .qemu import QEMU

PROBE_SECONDS = 5

# A whole BIOS: `mov al, 21; out 0xf4, al; hlt` at the reset vector. The port ends QEMU with
# the status 2 * 21 + 1.
PROBE_BIOS = bytes(0xFFF0) + bytes.fromhex("b015 e6f4 f4").ljust(16, b"\0")
PROBE_STATUS = 43


def runs_a_guest(accelerator: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="tessera-") as work:
        Path(work, "probe.bin").write_bytes(PROBE_BIOS)
        command = [QEMU, "-accel", accelerator, "-nodefaults", "-display", "none"]
        command += ["-bios", "./probe.bin", "-device", "isa-debug-exit,iobase=0xf4"]
        try:
            probe = subprocess.run(command, cwd=work, capture_output=True, timeout=PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            return False
    return probe.returncode == PROBE_STATUS


def obstacle(
    device: Path = Path("/dev/kvm"), cpuinfo: Path = Path("/proc/cpuinfo")
) -> Optional[str]:
    """Why KVM cannot be used, or None if it can."""
    if not {"vmx", "svm"} & set(cpuinfo.read_text().split()):
        return "this CPU offers no hardware virtualisation"
    if not device.exists():
        return f"there is no {device}"
    if not os.access(device, os.R_OK | os.W_OK):
        if any(g.gr_name == "kvm" and g.gr_gid == device.stat().st_gid for g in grp.getgrall()):
            return "you are not in the kvm group (`sudo usermod -aG kvm $USER`, then log in again)"
        return f"you may not open {device}, which is usually open to the kvm group"
    if not runs_a_guest("kvm"):
        return "KVM did not run a test guest"
    return None
