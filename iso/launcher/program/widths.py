"""Makes one file's four compilations agree on its variables.

A file with shaders is compiled once for each vector width. The scalar compilation is the whole
file, and a wider one keeps only the shaders and what they use. A variable that `main` sets and a
shader reads would then exist four times, and the picture would depend on the width. So, in the
compiler's assembly, each wider copy of a variable is made to give way to the scalar one.
"""

import re
from collections.abc import Sequence

from ..messages import Failure, printable

SECTION = re.compile(r"\t(?:\.section\t([^,\s]+)|(\.text|\.data|\.bss)$)")
SIZE = re.compile(r"\t\.size\t([^,]+), (\d+)$")
WRITABLE = re.compile(r"\.(?!data\.rel\.ro)t?(data|bss)\b")

# A zeroed static variable. It cannot be made weak in this form.
LOCAL_COMMON = re.compile(r"^\t\.local\t(\S+)\n\t\.comm\t\1,(\d+),(\d+)$", re.M)
IN_BSS = "\t.pushsection .bss\n\t.balign \\3\n\\1:\n\t.zero \\2\n\t.popsection"


def variables(assembly: str) -> dict[str, int]:
    """The size of each one that can be written to."""
    found = {name: int(size) for name, size, _ in LOCAL_COMMON.findall(assembly)}
    writable = False
    for line in assembly.split("\n"):
        if section := SECTION.match(line):
            writable = WRITABLE.match(section[1] or section[2]) is not None
        elif writable and (size := SIZE.match(line)):
            found[size[1]] = int(size[2])
    return {name: size for name, size in found.items() if "__compound_literal" not in name}


def counterpart(name: str, scalar: dict[str, int], file: str) -> str:
    """A function's static variable is NAME.N, and N differs between compilations."""
    stem, dot, _ = name.partition(".")
    if not dot:
        return name
    alike = [other for other in scalar if other.startswith(stem + dot)]
    if len(alike) > 1:
        raise Failure(
            f"{printable(file)}: a shader uses the static variable `{stem}`, and several functions "
            "have one of that name. Rename it, or make it const"
        )
    return alike[0] if alike else ""


def share_variables(scalar: str, wider: Sequence[str], file: str) -> tuple[list[str], set[str]]:
    """Returns all the assemblies, and the names to make local again once they are joined."""
    own = variables(scalar)
    shared: set[str] = set()
    results = []
    for assembly in wider:
        copies = variables(assembly)
        assembly = LOCAL_COMMON.sub(IN_BSS, assembly)
        targets = {name: counterpart(name, own, file) for name in copies}
        # One that holds vectors has another size, and is rightly each width's own.
        targets = {name: to for name, to in targets.items() if own.get(to) == copies[name]}
        for name, target in targets.items():
            if name != target:
                assembly = re.sub(rf"(?<![\w.]){re.escape(name)}\b", target, assembly)
        results.append("".join(f"\t.weak\t{name}\n" for name in targets.values()) + assembly)
        shared.update(targets.values())

    statics = shared - set(re.findall(r"^\t\.globl\t(\S+)$", scalar, re.M))
    exported = "".join(f"\t.globl\t{name}\n" for name in sorted(statics))
    scalar = LOCAL_COMMON.sub(IN_BSS, scalar)
    for name in shared:  # Wide code may count on its own copy's alignment.
        scalar = scalar.replace(f"\n{name}:\n", f"\n\t.balign 64\n{name}:\n")
    return [exported + scalar, *results], statics
