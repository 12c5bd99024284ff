"""The scenes of a benchmark: built in, named on the command line, or read from a list."""

import csv
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

from ..messages import Failure, printable
from ..products import BUNNY_SOURCE
from ..scenes import encode

CAMERA_COLUMNS = ["eye", "target", "near", "far"]

# In a list, this names a model of that Debian package.
PACKAGE_PREFIX = "glmark2-data:"

BUILT_IN = {
    "knot": "procedural",
    "hall": "procedural",
    "overdraw": "stress",
    "slivers": "stress",
    "layers": "stress",
    "graded-overdraw": "stress",
    "graded-layers": "stress",
    "smoke": "stress",
    "foliage": "stress",
    "floor": "stress",
    "many-slivers": "stress",
    "lines": "stress",
    "scan": "stress",
    "one-tile": "stress",
    "full-pool": "stress",
}

# GLUT programs, each with its flags.
PROGRAMS = {
    "gl-gears": ("demos/gears.c",),
    "gl-interior": ("iso/bench/programs/interior.c",),
    "gl-immediate": ("iso/bench/programs/model.c", "-DWAY=IMMEDIATE"),
    "gl-arrays": ("iso/bench/programs/model.c", "-DWAY=ARRAYS"),
    "gl-list": ("iso/bench/programs/model.c", "-DWAY=LIST"),
}

# Scenes and costs with long frames. They draw fewer, unless --frames says otherwise.
HEAVY = set("smoke foliage many-slivers lines scan one-tile full-pool sprites sprites-msaa".split())
HEAVY_FRAMES = 5


@dataclass(frozen=True)
class Subject:
    name: str
    kind: str  # Each kind has a geometric mean of its own.
    file: Optional[str] = None  # None: built into the program.
    options: dict[str, str] = field(default_factory=dict)
    heavy: bool = False  # Then its costs are measured only if it is named.
    program: tuple[str, ...] = ()  # From PROGRAMS. It has a speed, and no costs.


def default_options(name: str) -> dict[str, str]:
    """For a built-in scene, or a cost with scenes of its own."""
    return {"frames": str(HEAVY_FRAMES)} if name in HEAVY else {}


def default_subjects() -> list[Subject]:
    bunny = [Subject("bunny", "real", str(BUNNY_SOURCE))] if BUNNY_SOURCE.exists() else []
    scenes = [
        Subject(name, kind, None, {"scene": name, **default_options(name)}, name in HEAVY)
        for name, kind in BUILT_IN.items()
    ]
    return bunny + scenes + [Subject(name, "opengl", program=p) for name, p in PROGRAMS.items()]


def model_subject(file: str) -> Subject:
    return Subject(os.path.basename(file), "real", file)


def listed_subject(row: dict[str, str], folder: Path) -> Subject:
    file = folder / row["file"]
    if row["file"].startswith(PACKAGE_PREFIX):
        file = BUNNY_SOURCE.parent / row["file"].removeprefix(PACKAGE_PREFIX)
    camera = {name: encode(row[name]) for name in CAMERA_COLUMNS if row.get(name)}
    return Subject(row.get("name") or file.name, row.get("kind") or "real", str(file), camera)


def read_list(path: Path) -> list[Subject]:
    """Tab-separated, with a heading. Only `file` is needed, and it is relative to the list."""
    name = printable(str(path))
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = [[cell.strip() for cell in cells] for cells in csv.reader(file, "excel-tab")]
    except (UnicodeDecodeError, csv.Error) as error:
        raise Failure(f"{name} is not tab-separated UTF-8 text: {error}") from error

    heading, *rows = [cells for cells in lines if any(cells)] or [[]]
    columns = [cell.lower() for cell in heading]
    if "file" not in columns or not rows:
        raise Failure(f"{name} needs a tab-separated heading with a `file` column, and a scene")
    subjects = []
    for cells in rows:
        row = dict(zip(columns, cells))
        if not row.get("file") or any(cells[len(columns):]):
            raise Failure(f"{name}: the row `{printable(cells[0])}` does not fit the heading")
        subjects.append(listed_subject(row, path.parent))
    return subjects
