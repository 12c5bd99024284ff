"""Another Meson project takes the renderer or OpenGL from a git URL, and builds nothing else."""

import json
import unittest

from tests.build.copies import repository, run
from tests.support import SOURCE, scratch

PARENT = """
project('parent', 'c')
executable(
  'parent',
  'main.c',
  dependencies: dependency('tessera'),
  link_args: host_machine.system() == 'none' ? ['-nostdlib', '-static', '-Wl,-e,main'] : [],
)
"""

WRAP = """
[wrap-git]
url = {url}
revision = main

[provide]
dependency_names = tessera, tessera-gl
"""

MAIN = """
#include <tessera/tessera.h>
int main(void) { return tsr_status_text(TSR_OK)[0] == 0; }
"""


class Subproject(unittest.TestCase):
    def configure(self, *options, name="tessera"):
        parent = scratch()
        (parent / "subprojects").mkdir()
        (parent / "subprojects/tessera.wrap").write_text(WRAP.format(url=repository().as_uri()))
        (parent / "meson.build").write_text(PARENT.replace("'tessera'", repr(name)))
        (parent / "main.c").write_text(MAIN)
        run("meson", "setup", "build", "--force-fallback-for=tessera", *options, cwd=parent)

        targets = json.loads(run("meson", "introspect", "build", "--targets", cwd=parent))
        folders = {target["defined_in"].split("/")[-2] for target in targets if target["subproject"]}
        self.assertLessEqual(folders, {"gfx", "effects", "gl"})
        return parent / "build"

    def test_in_a_program(self):
        build = self.configure()
        run("ninja", cwd=build)
        run(build / "parent")
        self.assertEqual(list(build.rglob("libtessera-gl.a")), [])

    def test_opengl_comes_with_the_renderer(self):
        plan = run("ninja", "-t", "commands", "parent", cwd=self.configure(name="tessera-gl"))
        self.assertRegex(plan.splitlines()[-1], r"libtessera-gl\.a .*libtessera\.a")

    def test_in_a_kernel(self):
        build = self.configure("--cross-file", SOURCE / "cross-x86_64.ini")
        run("ninja", cwd=build)
        self.assertIn("tsr_status_text", run("nm", build / "parent"))
