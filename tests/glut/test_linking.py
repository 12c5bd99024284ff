"""Which programs get OpenGL, and what else such a program may bring."""

import re
import shutil
import subprocess
import unittest
import zlib

from iso.launcher.products import glut_archive
from tests.programs.support import hash_of, printed
from tests.support import BUILD, SOURCE, reports, scratch, stand_ins, tessera

# No prototypes, no types, a variable that both files define, and names that GLUT and OpenGL have.
OLD_MAIN = """#include <GL/glut.h>
int shared;
void (*glGenBuffers)();
glutBitmapString(font, text) char *font, *text; { printf("%s %d\\n", text, shared); }
void *find();
void main(argc, argv) char **argv; {
    GLuint name = 0;
    glutInit(&argc, argv);
    glutCreateWindow(argv[0]);
    set_shared();
    glGenBuffers = find("glGenBuffers");
    glGenBuffers(1, &name);
    glutBitmapString(0, name ? "mine" : "no buffer");
    exit(0);
}
"""
OLD_OTHER = """int shared;
void *glutGetProcAddress();
void *find(name) char *name; { return glutGetProcAddress(name); }
set_shared() { shared = 7; }
"""

WITHOUT_GLUT = """#include <GL/gl.h>
#include <stdlib.h>
#include <tessera/app.h>
#include <tessera/gl.h>
int main(void) {
    const tsr_app_frame *frame = tsr_app_next();
    tsr_gl_context *gl = tsr_gl_create(&frame->target, &(tsr_gl_setup){malloc, free});
    tsr_gl_make_current(gl);
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    tsr_gl_finish(gl);
}
"""

EXTRUSION = """#include <GL/glut.h>
#include <GL/gle.h>
void display(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    glePolyCylinder(4, (gleDouble[][3]){{-2, 0}, {-0.5, 0}, {0.5, 0.5}, {2, 0.5}}, NULL, 0.2);
    glFlush();
}
int main(void) {
    glutCreateWindow("");
    glutDisplayFunc(display);
    glutMainLoop();
}
"""

NOT_OPENGL = "void glClear(int);\nint main(void) { glClear(0); }\n"


def folder_with(**files):
    here = scratch()
    for name, text in files.items():
        (here / f"{name}.c").write_text(text)
    return here


class Linking(unittest.TestCase):
    def test_old_c_with_names_of_its_own(self):
        here = folder_with(main=OLD_MAIN, other=OLD_OTHER)
        self.assertEqual(printed(tessera("render", ".", "--json", cwd=here)), ["mine 7"])

    def test_opengl_without_glut(self):
        finished = tessera("render", "a.c", "--size", "1x1", "--json",
                           cwd=folder_with(a=WITHOUT_GLUT))
        self.assertEqual(hash_of(finished), f"{zlib.crc32(bytes([255, 0, 0])):08x}")

    def test_a_makefiles_libraries_on_both_ports(self):
        here = folder_with(a=EXTRUSION)
        words = "a.c", "--cflags", "-lgle -lglut -lGLU -lGL -lm", "--frames", "1", "--json"
        compared = reports(tessera("compare", *words, cwd=here))["comparison"]
        self.assertTrue(compared["matches"] and compared["pixels_drawn"] > 5000, compared)
        self.assertEqual(hash_of(tessera("run", *words, cwd=here)), compared["hash"])

    def test_a_missing_call_is_named_even_with_the_systems_library(self):
        here = folder_with(a="#include <GL/gl.h>\nint main(void) { return glCreateProgram(); }\n")
        finished = tessera("render", "a.c", "--cflags", "-lGL", cwd=here)
        self.assertEqual(finished.returncode, 1)
        self.assertRegex(finished.stderr, "tessera: .* have no glCreateProgram\n")

    def test_another_program_gets_no_opengl(self):
        finished = tessera("render", "a.c", cwd=folder_with(a=NOT_OPENGL))
        self.assertRegex(finished.stderr, "undefined reference to .glClear")

    def test_the_packages_are_named_only_for_a_program_that_needs_them(self):
        """This compiler has no GL folder."""
        gcc = shutil.which("gcc")
        here = folder_with(a=EXTRUSION, b="int main(void) { return 0; }\n")
        script = f"""case "$*" in
            *" -") grep -q GL/ && exit 1; exit 0 ;;
            *a.c) echo "a.c:1:10: fatal error: GL/glut.h: No such file" >&2; exit 1 ;;
            *) exec {gcc} "$@" ;; esac"""
        path = f"{stand_ins({'gcc': script, 'dpkg-query': 'exit 1'})}:/usr/bin:/bin"
        self.assertIn("libglut-dev", tessera("render", "a.c", cwd=here, PATH=path).stderr)
        self.assertEqual(tessera("render", "b.c", cwd=here, PATH=path).returncode, 0)

    def test_the_gears_demo_is_its_file(self):
        words = "--frames", "2", "--json"
        self.assertEqual(hash_of(tessera("render", SOURCE / "demos/gears.c", *words)),
                         hash_of(tessera("render", "gears", *words)))

    def test_every_call_of_classic_glut_is_there(self):
        header = subprocess.check_output("gcc -E -".split(), input=b"#include <GL/glut.h>")
        declared = set(re.findall(rb"\b(glut[A-Z]\w*) *\(", header))
        archive = subprocess.check_output(["nm", "--defined-only", BUILD / glut_archive("host")])
        self.assertIn(b"glutInit", declared)
        self.assertEqual(declared - set(archive.split()), set())
