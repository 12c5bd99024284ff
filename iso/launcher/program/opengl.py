"""What is different about a program that uses OpenGL."""

import re
from collections.abc import Sequence

from ..processes import run_tool

# Such programs are often older than C99, and newer compilers refuse that by default.
OLD_C = [
    "-std=gnu17",
    "-DCALLBACK=",  # The first GLUT's header defined this, and freeglut's does not.
    "-Wno-main",
    "-Wno-implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
]

# The flags of a program's own makefile name these, and would bring in the system's OpenGL.
REPLACED = {"-lGL", "-lOpenGL", "-lGLU", "-lglut", "-lfreeglut"}
OF_THE_C_LIBRARY = {"-lc", "-lm", "-ldl", "-lrt", "-lpthread"}


def is_used(preprocessed: bytes, messages: str) -> bool:
    """The preprocessor names the header in a line marker, or says that it is not installed."""
    missing = re.search(r"GL/(gl|glu|glut|freeglut)\.h: ", messages)
    return b'/GL/gl.h" 1' in preprocessed or missing is not None


def static_library(flag: str) -> str:
    """A shared library would call the system's OpenGL, so an archive goes first if there is one."""
    if not flag.startswith("-l") or flag in OF_THE_C_LIBRARY:
        return flag
    found = run_tool(["gcc", f"-print-file-name=lib{flag[2:]}.a"]).strip()
    return found if found.startswith("/") else flag


def link_flags(cflags: Sequence[str]) -> list[str]:
    return [static_library(flag) for flag in cflags if flag not in REPLACED]


def explain_link(messages: str) -> str:
    """A sentence about the calls that the linker did not find, or nothing."""
    missing = sorted(set(re.findall(r"undefined reference to .(gl(?:ut)?[A-Z]\w*)", messages)))
    if not missing:
        return ""
    return f"Tessera's OpenGL 1.5 and GLUT have no {', '.join(missing)}"
