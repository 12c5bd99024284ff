"""The renderer's folders include only what the folders before them offer."""

import posixpath
import re
import unittest

from tests.support import SOURCE

GFX = SOURCE / "gfx"

# In the order in which data flows, each with the headers that it offers. None: all of them.
PIPELINE = {
    "base": None,
    "pass": None,
    "geometry": {"geometry.h", "cull.h", "triangles.h", "triangle_set.h"},
    "bin": {"bin.h", "pool.h"},
    "order": {"order.h", "slab.h"},
    "raster": {"raster.h", "output.h"},
    "shade": {"shade.h", "output.h"},
    "merge": {"merge.h"},
    "reference": {"reference.h"},
    "frame": set(),
}

# These see less than their place would allow.
ONLY = {
    "assets": {"base"},
    "canvas": {"base"},
    "materials": set(),
    "pick": {"base", "pass"},
    "pose": {"base", "assets"},
    "sampler": {"base"},
    "reference": {"base", "pass", "geometry"},
}

# Only frame/ drives a stage. The next stage sees no more than its output.
DRIVEN_BY_FRAME = {
    "bin/bin.h", "order/order.h", "raster/raster.h", "shade/shade.h", "merge/merge.h",
}


def may_include(room, header):
    other, name = header.split("/")
    if other == room:
        return True
    rooms = list(PIPELINE)
    earlier = ONLY[room] if room in ONLY else rooms[:rooms.index(room)]
    if other not in earlier or (header in DRIVEN_BY_FRAME and room != "frame"):
        return False
    return PIPELINE.get(other) is None or name in PIPELINE[other]


class Rooms(unittest.TestCase):
    def test_every_include_is_allowed(self):
        includes = [
            (path, posixpath.normpath(f"{path.parent.name}/{name}"))
            for path in sorted(GFX.glob("*/*.[ch]"))
            for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M)
        ]
        self.assertIn((GFX / "frame/task.h", "raster/raster.h"), includes)
        refused = [pair for pair in includes if not may_include(pair[0].parent.name, pair[1])]
        self.assertEqual(refused, [])

    def test_the_rules_refuse_something(self):
        for room, header in [("raster", "shade/output.h"), ("shade", "raster/state.h"),
                             ("shade", "raster/raster.h"), ("reference", "raster/output.h")]:
            self.assertFalse(may_include(room, header))

    def test_every_source_is_in_the_list_that_both_builds_read(self):
        listed = re.findall(r"\w+/\w+\.c", (GFX / "sources.mk").read_text())
        present = [str(path.relative_to(GFX)) for path in GFX.rglob("*.c")]
        self.assertEqual(sorted(listed), sorted(present))

    def test_every_file_opens_by_saying_what_it_is_for(self):
        silent = [path for path in GFX.rglob("*.[ch]") if not path.read_text().startswith("/*")]
        self.assertEqual(silent, [])
