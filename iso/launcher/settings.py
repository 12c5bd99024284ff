"""What a virtual machine needs in order to run an image."""

import math
from collections.abc import Sequence
from typing import Optional

from .scenes import Scene
from .video_modes import Size

MIB = 1 << 20

BASE_MIB = 144  # The firmware, GRUB, the kernel and a demo's scene, as in the baker's summary.
STEP_MIB = 64
BYTES_PER_PIXEL = 16


def asked_size(options: dict[str, str]) -> Optional[Size]:
    return Size.parse(options["size"]) if "size" in options else None


def largest_size(scenes: Sequence[Scene], usual: Size) -> Size:
    sizes = [asked_size(scene.options) or usual for scene in scenes]
    return max(sizes, key=lambda size: size.width * size.height)


def bin_bytes(options: dict[str, str]) -> int:
    text = options.get("bin-memory", "0").upper()
    return int(text.rstrip("KMG")) * {"K": 1 << 10, "M": MIB, "G": 1 << 30}.get(text[-1], 1)


def memory_mib(scenes: Sequence[Scene], size: Size, cpus: int) -> int:
    """Enough for the hungriest scene."""
    needed = max(scene.model_bytes + bin_bytes(scene.options) for scene in scenes)
    needed += (BASE_MIB + cpus) * MIB + BYTES_PER_PIXEL * size.width * size.height
    return STEP_MIB * math.ceil(needed / MIB / STEP_MIB)


def video_memory_mib(size: Size) -> int:
    """A power of two that holds two frames to flip, and one of any size in the menu."""
    return max(32, 1 << ((2 * 4 * size.width * size.height - 1) // MIB).bit_length())
