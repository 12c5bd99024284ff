"""Holds two frames against each other."""

import operator
import re
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from .messages import Failure

LEVELS = 8  # A pixel differs if one of its channels is further apart than this.
TOLERANCE = 0.02  # The share of all the pixels that may differ between frames that match.

IS_FAR = bytes(255 * (distance > LEVELS) for distance in range(256))


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes

    def row(self, y: int) -> bytes:
        return self.rgb[3 * self.width * y:3 * self.width * (y + 1)]

    def count_drawn(self) -> int:
        """The pixels that are not the colour of the top left one."""
        corner = self._replace(rgb=self.rgb[:3] * self.width * self.height)
        unequal = int.from_bytes(self.rgb, "big") ^ int.from_bytes(corner.rgb, "big")
        pixels = any_channel(unequal.to_bytes(len(self.rgb), "big"))
        return len(pixels) - pixels.count(0)


def any_channel(rgb: bytes) -> bytes:
    """A byte for each pixel: the OR of its three."""
    red, green, blue = (int.from_bytes(rgb[channel::3], "big") for channel in range(3))
    return (red | green | blue).to_bytes(len(rgb) // 3, "big")


def read_ppm(path: Path) -> Picture:
    """One that a host program saved."""
    content = path.read_bytes() if path.exists() else b""
    if not (header := re.match(rb"P6\s(\d+)\s(\d+)\s255\s", content)):
        raise Failure("the program drew no frame")
    return Picture(int(header[1]), int(header[2]), content[header.end():])


def differences(ours: Picture, theirs: Picture) -> bytes:
    """A byte for each pixel: 255 where it differs, and otherwise 0."""
    if ours[:2] != theirs[:2]:
        raise Failure(
            f"the frames are {ours.width}x{ours.height} and {theirs.width}x{theirs.height}"
        )
    distances = bytes(map(abs, map(operator.sub, ours.rgb, theirs.rgb)))
    return any_channel(distances.translate(IS_FAR))


def in_white(mask: bytes, like: Picture) -> Picture:
    rgb = bytearray(3 * len(mask))
    rgb[0::3] = rgb[1::3] = rgb[2::3] = mask
    return like._replace(rgb=bytes(rgb))


def write_side_by_side(path: Path, *pictures: Picture) -> None:
    """A PNG of pictures that have one size."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    width, height, _ = pictures[0]
    rows = (b"\0" + b"".join(picture.row(y) for picture in pictures) for y in range(height))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width * len(pictures), height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(b"".join(rows), 1))
        + chunk(b"IEND", b"")
    )
