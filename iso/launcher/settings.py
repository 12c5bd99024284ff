"""What a virtual machine needs in order to run an image."""

import math
from collections.abc import Sequence

from .menu import DEFAULT_SIZE, Size
from .scenes import Scene

MIB = 1 << 20

BASE_MIB = 144  # The firmware, GRUB, the kernel and a demo's scene, as in the baker's summary.
STEP_MIB = 64
BYTES_PER_PIXEL = 16


def screen_size(options: dict[str, str], default: Size = DEFAULT_SIZE) -> Size:
    return Size.parse(options["size"]) if "size" in options else default


def bin_bytes(options: dict[str, str]) -> int:
    text = options.get("bin-memory", "0").upper()
    return int(text.rstrip("KMG")) * {"K": 1 << 10, "M": MIB, "G": 1 << 30}.get(text[-1], 1)


def memory_mib(scenes: Sequence[Scene], size: Size, cpus: int) -> int:
    """Enough for the hungriest scene."""
    needed = max(scene.model_bytes + bin_bytes(scene.options) for scene in scenes)
    needed += (BASE_MIB + cpus) * MIB + BYTES_PER_PIXEL * size.width * size.height
    return STEP_MIB * math.ceil(needed / MIB / STEP_MIB)


def video_memory_mib(size: Size) -> int:
    """A power of two that holds a frame, and one of any size in the menu up to 3840x2160."""
    return max(32, 1 << ((4 * size.width * size.height - 1) // MIB).bit_length())
