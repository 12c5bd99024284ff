"""OpenGL's library has the functions that it claims, and needs nothing that a kernel lacks."""

import re
import subprocess
import unittest
from pathlib import Path

from tests.support import BUILD, SOURCE, scratch

HEADERS = Path("/usr/include/GL")


def symbols(*words):
    listing = subprocess.run(["nm", *words], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r"^.{16} [A-Z] (\S+)$", listing, re.MULTILINE))


def functions_in(text):
    return set(re.findall(r"APIENTRY (gl\w+)", text))


def section(name):
    """Of glext.h. An extension that gl.h has, or that adds no names, may have none."""
    found = re.search(rf"#ifndef {name}\n.*?#endif /\* {name} \*/",
                      (HEADERS / "glext.h").read_text(), re.DOTALL)
    return found.group() if found else ""


class Symbols(unittest.TestCase):
    library = BUILD / "gl/libtessera-gl-kernel.a"

    def test_every_function_of_the_version_and_of_each_extension_is_there(self):
        core = (HEADERS / "gl.h").read_text().partition("* OpenGL 1.2")[0]
        extensions = re.findall(r'"(GL_\w+) ?"', (SOURCE / "gl/api/get.c").read_text())
        names = [f"GL_VERSION_1_{minor}" for minor in range(2, 6)] + extensions
        claimed = functions_in(core + "".join(map(section, names)))
        self.assertLessEqual({"glAccum", "glBindBuffer", "glWindowPos2iARB"}, claimed)
        self.assertEqual(claimed - symbols("--defined-only", self.library), set())

    def test_it_calls_only_the_renderer_and_defines_only_its_own_names(self):
        defined = symbols("--defined-only", self.library)
        needed = symbols("--undefined-only", self.library) - defined
        self.assertIn("tsr_render", needed)
        self.assertLessEqual({name for name in needed if not name.startswith("tsr_")},
                             {"memcmp", "memcpy", "memmove", "memset"})
        self.assertEqual([n for n in defined if not re.match("gl[A-Z]|tgl_|tsr_gl_", n)], [])

    def test_the_makefile_fragment_compiles_both_kinds_of_source(self):
        here = scratch()
        (here / "Makefile").write_text("include $(GFX)/gfx.mk\ninclude $(GL)/gl.mk\n"
                                       "list:\n\t@echo $(GL_OBJECTS)\n")
        make = ["make", "-s", f"GFX={SOURCE}/gfx", f"GL={SOURCE}/gl", "GFX_OUT=a", "GL_OUT=b",
                "CFLAGS=-ffreestanding -mno-sse"]
        objects = subprocess.check_output([*make, "list"], cwd=here, text=True).split()
        self.assertEqual({name.split("/", 2)[2][:-2] for name in objects},
                         {str(p.relative_to(SOURCE / "gl"))[:-2] for p in SOURCE.glob("gl/*/*.c")})
        subprocess.run([*make, "b/plain/api/lists.o", "b/sse2/shaders/combine.o"], cwd=here,
                       check=True)
        self.assertIn("tgl_combine_sse2", symbols(here / "b/sse2/shaders/combine.o"))
