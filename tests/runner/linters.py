"""The formatter and the linters, over all the code."""

import functools
import json
import re

from tests.runner.builds import BUILDS, MAIN
from tests.runner.outcome import attempt
from tests.support import SOURCE

FOLDERS = ["arch", "core", "demos", "docs", "gfx", "gl", "glut", "iso", "tests"]
SCRIPTS_WITHOUT_SUFFIX = ["tessera", ".ci/run", "iso/install/tessera.in"]
WITH_EVERY_WIDTH = "gfx/shade/deferred.c"


def sources(*suffixes):
    found = (path for folder in FOLDERS for path in (SOURCE / folder).rglob("*"))
    return sorted(str(path.relative_to(SOURCE)) for path in found if path.suffix in suffixes)


def check(name, command):
    return [attempt(name, command)]


def style_jobs(match):
    commands = {
        "clang-format": ["--dry-run", "--Werror", *sources(".c", ".h", ".cpp")],
        "shellcheck": [*SCRIPTS_WITHOUT_SUFFIX, *sources(".sh")],
        "flake8": [],
        "mypy": ["--cache-dir", BUILDS / "mypy"],
    }
    return [
        functools.partial(check, tool, [tool, *arguments])
        for tool, arguments in commands.items()
        if match in tool
    ]


def tidy_jobs(match):
    """A file is checked once, as SSE2 if it is vector code. One is checked at every width."""
    chosen = {}
    for entry in json.loads((MAIN / "compile_commands.json").read_bytes()):
        lanes = re.findall(r"-DTSR_LANES=(\d+)", entry["command"])
        every_width = entry["file"].endswith(WITH_EVERY_WIDTH)
        if every_width or lanes == ["4"] or entry["file"] not in chosen:
            # Clang cannot read GCC's precompiled header.
            entry["command"] = re.sub(r"-fpch-preprocess -include \S+", "", entry["command"])
            chosen[(entry["file"], *lanes) if every_width else entry["file"]] = entry
    database = BUILDS / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(list(chosen.values())))
    # A sample program is in no build, and borrows some neighbour's flags.
    tidy = ["clang-tidy", "--quiet", "-p", database, f"--extra-arg=-I{SOURCE / 'core/include'}"]
    return [
        functools.partial(check, file, [*tidy, file])
        for file in sources(".c", ".cpp")
        if match in file
    ]
