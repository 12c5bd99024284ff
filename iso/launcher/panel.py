"""A GRUB function that sets `modes` to what suits the monitor. GRUB cannot do that by itself:
under UEFI its `auto` keeps the present mode, and under a BIOS it takes no account of shape."""

from .grub_script import block, when
from .video_modes import KNOWN_SIZES, Size, modes_for_panel

FUNCTION = "suit_the_panel"
PROGRAM = "/boot/panel.efi"
MODULES = ["chain", "memrw", "regexp", "videoinfo"]

# `videoinfo` leaves the monitor's EDID in GRUB's scratch memory, until the next read of a disk.
EDID = 0x68000
EDID_HEADER = "ffffff00"
MAKER, WIDTH, HEIGHT = EDID + 8, EDID + 56, EDID + 59
QEMU_DEFAULT_MONITOR = "1449", Size(1280, 800)


def read_side(name: str, address: int) -> list[str]:
    """A side's low byte, a byte of something else, and its high digit above another digit."""
    return [
        f"read_byte -v {name}_low {address:#x}",
        f"read_byte -v {name}_high {address + 2:#x}",
        f"regexp --set={name}_high '^(.).$' ${name}_high",
    ]


def is_panel(size: Size) -> str:
    sides = (f"{side >> 8:x}:{side & 255:x}" for side in size)
    return "$panel = " + "x".join(sides)


def under_bios() -> list[str]:
    """With no EDID, or QEMU's default one, `modes` stays as it was."""
    choices = ["set modes=auto"]
    for size in KNOWN_SIZES:
        if max(size) < 4096:  # An EDID's timing has twelve bits for each.
            choices += when(is_panel(size), [f"set modes={modes_for_panel(size)}"])
    maker, size = QEMU_DEFAULT_MONITOR
    return [
        *(f"insmod {module}" for module in ["vbe", "memrw", "regexp", "videoinfo"]),
        "videoinfo 1x1",
        f"read_dword -v header {EDID:#x}",
        f"read_word -v maker {MAKER:#x}",
        *read_side("width", WIDTH),
        *read_side("height", HEIGHT),
        "set panel=${width_high}:${width_low}x${height_high}:${height_low}",
        *when(f"$maker = {maker} -a {is_panel(size)}", ["set header=none"]),
        *when(f"$header = {EDID_HEADER}", choices),
    ]


def definition() -> list[str]:
    """The menu's own mode is given up first, or leaving it would undo the work of panel.efi."""
    body = [
        "terminal_output console",
        *when("$grub_platform = pc", under_bios()),
        *when("$grub_platform = efi", ["set modes=auto"]),
        *when("$grub_cpu = x86_64", [f"if chainloader {PROGRAM}; then boot; fi"]),
    ]
    return block(f"function {FUNCTION} {{", body)
