"""Makes one file's four compilations agree on its variables.

A file with shaders is compiled once for each vector width. The scalar compilation is the whole
file, and a wider one keeps only the shaders and what they use. A variable that `main` sets and a
shader reads would then exist four times, and the picture would depend on the width. So, in the
compiler's assembly, each wider copy of a variable is made to give way to the scalar one.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from ..messages import Failure, printable

SECTION = re.compile(r"\t(?:\.section\t([^,\s]+)|(\.text|\.data|\.bss)$)")
SIZE = re.compile(r"\t\.size\t([^,]+), (\d+)$")
WRITABLE = re.compile(r"\.(?!data\.rel\.ro)t?(data|bss)\b")

# A zeroed static variable. It cannot be made weak in this form.
LOCAL_COMMON = re.compile(r"^\t\.local\t(\S+)\n\t\.comm\t\1,(\d+),(\d+)$", re.M)
IN_BSS = "\t.pushsection .bss\n\t.balign \\3\n\\1:\n\t.zero \\2\n\t.popsection"


class Compilations(NamedTuple):
    """The assembly of one file."""

    file: str
    scalar: str
    wider: Sequence[str]


def refuse(file: str, why: str) -> NoReturn:
    raise Failure(f"{printable(file)}: a shader {why}")


def named_by(directive: str, assembly: str, rest: str = "") -> set[str]:
    return set(re.findall(rf"^\t{directive}\t([\w.]+){rest}", assembly, re.M))


def functions(assembly: str) -> set[str]:
    return named_by(r"\.type", assembly, ", @function")


def variables(assembly: str) -> dict[str, int]:
    """The size of each one that can be written to."""
    found = {name: int(size) for name, size, _ in LOCAL_COMMON.findall(assembly)}
    writable = False
    for line in assembly.split("\n"):
        if section := SECTION.match(line):
            writable = WRITABLE.match(section[1] or section[2]) is not None
        elif writable and (size := SIZE.match(line)):
            found[size[1]] = int(size[2])
    return found


def counterpart(name: str, scalar: dict[str, int], file: str) -> str:
    """A function's static variable is NAME.N, and N differs between compilations."""
    stem, dot, _ = name.partition(".")
    if not dot or stem == "__compound_literal":
        return name
    alike = [other for other in scalar if other.startswith(stem + dot)]
    if len(alike) > 1:
        refuse(file, f"uses the static variable `{stem}`, and other functions have one. Rename it")
    return alike[0] if alike else ""


def check_can_share(name: str, fits: bool, assembly: str, file: str) -> None:
    """Vectors, and functions of them, are not the same in two widths."""
    data = r"(\t\.(quad|long|value|byte|zero).*\n)*"
    value = re.search(rf"^{re.escape(name)}:\n{data}", assembly, re.M)
    points_at_code = value and named_by(r"\.quad", value[0]) & functions(assembly)
    if not fits or points_at_code:
        content = "functions" if fits else "vectors"
        refuse(file, f"uses the variable `{name}`, which holds {content}. Make it const")


def check_calls(files: Sequence[Compilations]) -> None:
    """A call from a wider shader into another file's scalar code would pass the wrong vectors."""
    for caller in files:
        called = named_by("(?:call|jmp)", caller.wider[0]) - functions(caller.wider[0])
        for other in files:
            for name in called & functions(other.scalar) & named_by(r"\.globl", other.scalar):
                remedy = f"End its declaration with TSR_SIMD_SYMBOL({name})"
                refuse(caller.file, f"calls `{name}` of {printable(other.file)}. {remedy}")


def share_variables(compiled: Compilations) -> tuple[list[str], set[str]]:
    """Returns all the assemblies, and the names to make local again once they are joined."""
    file, scalar, wider = compiled
    own = variables(scalar)
    shared: set[str] = set()
    results = []
    for assembly in wider:
        copies = variables(assembly)
        targets = {name: to for name in copies if (to := counterpart(name, own, file)) in own}
        for name, target in targets.items():
            check_can_share(name, own[target] == copies[name], assembly, file)
        assembly = LOCAL_COMMON.sub(IN_BSS, assembly)
        for name, target in targets.items():
            if name != target:
                assembly = re.sub(rf"(?<![\w.]){re.escape(name)}\b", target, assembly)
        results.append("".join(f"\t.weak\t{name}\n" for name in targets.values()) + assembly)
        shared.update(targets.values())

    statics = shared - named_by(r"\.globl", scalar)
    exported = "".join(f"\t.globl\t{name}\n" for name in sorted(statics))
    scalar = LOCAL_COMMON.sub(IN_BSS, scalar)
    for name in shared:  # Wide code may count on its own copy's alignment.
        scalar = scalar.replace(f"\n{name}:\n", f"\n\t.balign 64\n{name}:\n")
    return [exported + scalar, *results], statics
