"""OpenGL sees only the renderer's public headers, and GLUT only what a user's program does."""

import unittest

from tests.structure.imports import INCLUDE, find_included
from tests.structure.test_imports import ARCH, repository

MAY_INCLUDE = {
    "gfx/": ("gfx/",),
    "gl/": ("gl/", "gfx/include/"),
    "glut/": ("glut/", "gl/include/", "core/include/", "gfx/include/"),
    "demos/gears.c": (),
}


def refused(texts):
    return [
        (path, included)
        for layer, allowed in MAY_INCLUDE.items()
        for path, text in texts.items() if path.startswith(layer)
        for include in INCLUDE.findall(text)
        for included in find_included(path, *include, texts) if not included.startswith(allowed)
    ]


class Layers(unittest.TestCase):
    def test_every_include_is_allowed(self):
        texts = repository(ARCH / "host")
        self.assertLessEqual({"gl/include/tessera/gl.h", "glut/window.c"}, texts.keys())
        self.assertEqual(refused(texts), [])

    def test_the_rules_refuse_something(self):
        texts = {"gl/a.c": "#include <tessera/app.h>", "glut/b.c": '#include "core/fail.h"',
                 "core/include/tessera/app.h": "", "core/fail.h": ""}
        self.assertEqual([path for path, _ in refused(texts)], ["gl/a.c", "glut/b.c"])
