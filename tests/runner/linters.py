"""The formatter and the linters, over all the code."""

import functools
import json

from tests.runner.builds import BUILDS, MAIN
from tests.runner.outcome import attempt
from tests.support import SOURCE

FOLDERS = ["arch", "core", "demos", "docs", "gfx", "iso", "tests"]
SCRIPTS_WITHOUT_SUFFIX = ["tessera", ".ci/run", "iso/install/tessera.in"]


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
    """A file that is compiled for several ports and instruction sets is checked once, as AVX2."""
    entries = json.loads((MAIN / "compile_commands.json").read_bytes())
    entries.sort(key=lambda entry: "-DTSR_LANES=8" in entry["command"])
    database = BUILDS / "tidy"
    database.mkdir(exist_ok=True)
    one_each = {entry["file"]: entry for entry in entries}
    (database / "compile_commands.json").write_text(json.dumps(list(one_each.values())))
    return [
        functools.partial(check, file, ["clang-tidy", "--quiet", "-p", database, file])
        for file in sources(".c", ".cpp")
        if match in file
    ]
