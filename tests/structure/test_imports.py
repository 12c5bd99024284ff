"""Imports run one way, so that any module can be read knowing only those below it."""

import unittest
from pathlib import Path

from tests.structure.imports import SUFFIXES, circles, import_graph
from tests.support import SOURCE

FOLDERS = ["arch", "core", "demos", "docs", "gfx", "gl", "glut", "iso", "tests"]
ARCH = SOURCE / "arch"

CIRCLES = {
    "includes": {"a.c": '#include "b.h"', "b.h": '#include "c.h"', "c.h": '#include "a.h"',
                 "a.h": ""},
    "a source and its header are one": {"a.h": "", "a.c": '#include "b.h"', "b.h": "",
                                        "b.cpp": '#include "a.h"'},
    "public headers": {"x/include/x/a.h": "#include <x/b.h>", "x/include/x/b.h": '#include "a.h"'},
    "a parent's folder": {"x/a/a.h": '#include "b/b.h"', "x/b/b.h": '#include "../a/a.h"'},
    "a function in another's header": {
        "a.h": "void f(void);", "a.c": "", "b.c": '#include "a.h"\nvoid f(void)\n{\n}',
    },
    "calls through a shared header": {
        "all.h": "void f(void);\nPRINTF_LIKE(1) int *g(char *a,\n       ...);",
        "a.c": '#include "all.h"\nvoid f(void)\n{\n    g(0);\n}',
        "b.c": '#include "all.h"\nint *g(char *a,\n       ...)\n{\n    run(f);\n}',
    },
    "a call from assembly": {"a.h": "", "a.S": "    call f",
                             "b.c": '#include "a.h"\nvoid f(void)\n{\n}'},
    "Python": {"p/a.py": "from . import b", "p/b.py": "def f():\n    import p.a"},
    "a Python package": {"p/__init__.py": "from .q.a import x", "p/q/a.py": "from .. import y"},
}

ONE_WAY = {
    "interface.h": "void f(void);\nvoid g(void);",
    "a.c": '#include "interface.h"\nvoid f(void)\n{\n    g();\n}',
    "b.c": '#include "interface.h"\nvoid g(void)\n{\n    x->f("f()"); /* f() */\n}',
    "p/__init__.py": "from . import a",
    "p/a.py": "from . import b",
    "p/b.py": "import os",
}


def repository(port):
    """The files that go with one port. Two ports are never linked together."""
    paths = (path for folder in FOLDERS for path in (SOURCE / folder).rglob("*"))
    return {
        str(path.relative_to(SOURCE)): path.read_text()
        for path in sorted(paths)
        if path.suffix in SUFFIXES and (port in path.parents or ARCH not in path.parents)
    }


class Imports(unittest.TestCase):
    def test_the_repository_has_no_circle(self):
        for port in filter(Path.is_dir, sorted(ARCH.iterdir())):
            with self.subTest(port.name):
                if found := circles(repository(port)):
                    self.fail("import circles:\n\n" + "\n\n".join(map("\n".join, found)))

    def test_real_imports_of_each_kind_are_seen(self):
        graph = import_graph(repository(ARCH / "host"))
        self.assertIn("core/text", graph["core/report"])
        self.assertIn("arch/host/memory", graph["core/memory"])
        self.assertIn("iso/launcher/messages.py", graph["iso/launcher/cli.py"])

    def test_each_kind_of_circle_is_found(self):
        for kind, texts in CIRCLES.items():
            with self.subTest(kind):
                self.assertEqual(len(circles(texts)), 1)

    def test_a_circle_is_explained_step_by_step(self):
        self.assertEqual(
            circles(CIRCLES["a function in another's header"]),
            [["a.h declares f of b.c", "b.c includes a.h"]],
        )

    def test_one_way_imports_are_no_circle(self):
        self.assertIn("b", import_graph(ONE_WAY)["a"])
        self.assertEqual(circles(ONE_WAY), [])
