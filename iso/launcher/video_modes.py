"""The video modes that GRUB asks the firmware for."""

from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> "Size":
        return cls(*map(int, text.lower().split("x")))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


DEFAULT_SIZE = Size(1280, 720)

# The modes that every VESA BIOS has, largest first. VirtualBox's has no 16:9 mode.
VESA_SIZES = [Size(1024, 768), Size(800, 600), Size(640, 480)]
WIDE_SIZES = [Size(1280, 720), Size(1920, 1080), Size(2560, 1440), Size(3840, 2160)]
OFFERED_SIZES = sorted(VESA_SIZES + WIDE_SIZES)

# The sizes that monitors are made in, and a few more that video BIOSes list.
KNOWN_SIZES = sorted(
    map(
        Size.parse,
        """
        640x480 800x600 1024x768 1152x864 1280x960 1400x1050 1600x1200 1920x1440 1280x1024
        1024x576 1024x600 1280x720 1360x768 1366x768 1600x900 1920x1080 2048x1152 2560x1440
        2880x1620 3200x1800 3840x2160 5120x2880
        640x400 1280x800 1440x900 1680x1050 1920x1200 2240x1400 2560x1600 2880x1800 3072x1920
        3200x2000 3840x2400
        1920x1280 2160x1440 2256x1504 2736x1824 2880x1920 3000x2000
        2560x1080 3440x1440 3840x1600
        """.split(),
    ),
    reverse=True,
)
SAME_SHAPE = 2  # Percent, as in arch/x86_64/uefi/panel.c.


def modes_for_size(size: Size) -> str:
    """For a size that was asked for. With no EDID, a BIOS takes `auto` as 640x480."""
    smaller = [s for s in VESA_SIZES if s.width <= size.width] or VESA_SIZES[-1:]
    modes = [f"{s}x32" for s in dict.fromkeys([size, *smaller])]
    return ",".join([modes[0], f"{size}x24", *modes[1:], "auto"])


def distortion(panel: Size, mode: Size) -> int:
    """By how many percent the panel stretches the mode one way more than the other."""
    low, high = sorted([mode.width * panel.height, mode.height * panel.width])
    percent = 100 * high // low - 100
    return 0 if percent < SAME_SHAPE else percent


def modes_for_panel(panel: Size) -> str:
    """Its own size, then the largest of its shape, then the nearest shapes, as panel.efi does."""
    fitting = [s for s in KNOWN_SIZES if s.width <= panel.width and s.height <= panel.height]
    fitting.sort(key=lambda mode: distortion(panel, mode))
    return ",".join([*(f"{mode}x32" for mode in fitting), "auto"])
