"""Writes the pack that core/pack.c reads."""

import enum
import os
import shutil
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HEADER = struct.Struct("<8sQ")
ROW = struct.Struct("<5Q")
MAGIC = b"TSRPACK"
ALIGNMENT = 64


class Kind(enum.IntEnum):
    FILE = 0
    MODEL = 1
    IMAGE = 2
    PLACES = 3
    FOLDER = 4


class Item(NamedTuple):
    kind: Kind
    name: str
    content: Path


def write_pack(items: Sequence[Item], out: Path) -> None:
    """Items with the same content share one copy of it."""
    rows = []
    copies: dict[Path, tuple[int, int]] = {}
    with out.open("wb") as pack:
        pack.write(bytes(HEADER.size + ROW.size * len(items)))
        for kind, name, content in items:
            name_place = pack.tell(), pack.write(os.fsencode(name))
            if content not in copies:
                pack.write(bytes(-pack.tell() % ALIGNMENT))
                start = pack.tell()
                with content.open("rb") as source:
                    shutil.copyfileobj(source, pack)
                copies[content] = start, pack.tell() - start
            rows.append(ROW.pack(kind, *name_place, *copies[content]))
        pack.seek(0)
        pack.write(HEADER.pack(MAGIC, len(rows)) + b"".join(rows))
