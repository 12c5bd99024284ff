"""Names the code at each address of a program, so that a crash can say where it was."""

import os
import re
from pathlib import Path

from ..processes import run_tool
from ..products import SOURCE

LIBRARY_FOLDERS = (f"{SOURCE}/gfx/", f"{SOURCE}/core/", "/usr/include/", "/usr/lib/")


def functions(program: Path) -> dict[int, str]:
    """Each one's start. Its end has no name, unless another begins there."""
    listing = run_tool(["nm", "--print-size", "--defined-only", "--numeric-sort", program])
    places: dict[int, str] = {}
    for start, size, name in re.findall(r"^(\w+) (\w+) [tTW] ([^.\s]+)", listing, re.M):
        places[int(start, 16)] = name
        places.setdefault(int(start, 16) + int(size, 16), "")
    return places


def own_lines(program: Path, work: Path) -> dict[int, str]:
    """Only the user's code has line tables. Code inlined from a header counts as its caller's."""
    table = run_tool(["readelf", "--wide", "--debug-dump=decodedline", program])
    addresses = sorted(set(re.findall(r" \d+ +(0x[0-9a-f]+)", table)))
    if not addresses:
        return {}
    (work / "addresses").write_text("\n".join(addresses))
    how = ["--addresses", "--functions", "--inlines", "--pretty-print"]
    answers = run_tool(["addr2line", *how, "-e", program, "@addresses"], cwd=work)

    places = {}
    for address, frames in re.findall(r"^0x(\w+): (.*(?:\n \(inlined.*)*)", answers, re.M):
        for name, file, line in re.findall(r"(\S+) at (.*):(\d+)", frames):
            if not file.startswith(LIBRARY_FOLDERS):
                places[int(address, 16)] = f"{name} ({os.path.basename(file)}:{line})"
                break
    return places


def list_places(program: Path, work: Path) -> bytes:
    """In the form that core/pack.c reads."""
    lines, latest = [], None
    for address, name in sorted({**functions(program), **own_lines(program, work)}.items()):
        if name != latest:
            lines.append(f"{address} {name}\n")
        latest = name
    return "".join(lines).encode()
