"""Faces with many corners, and with holes."""

import math
import random
import re

from tests.baker.baked import BakerTest, cross
from tests.baker.inputs import binary_fbx, collada, fbx_tree, flat, obj, ply, words


def area_of(ring):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(ring, ring[1:] + ring[:1])) / 2


def star(radii, x=0, y=0):
    """Whole numbers, so that floats hold them exactly."""
    polar = ((r, 2 * math.pi * i / len(radii)) for i, r in enumerate(radii))
    return [(x + round(r * math.cos(a)), y + round(r * math.sin(a)), 0) for r, a in polar]


def square(x, y, side):
    return [(x, y, 0), (x + side, y, 0), (x + side, y + side, 0), (x, y + side, 0)]


def with_holes(outline, holes):
    """Each corner has two indices, of which the vertex's is the second."""
    points, lists = [], ""
    for number, ring in enumerate([outline, *holes]):
        tag = "h" if number else "p"
        lists += f"<{tag}>{words(flat((0, len(points) + i) for i in range(len(ring))))}</{tag}>"
        points += ring
    inputs = '<input semantic="NORMAL" source="#p" offset="0"/>'
    inputs += '<input semantic="VERTEX" source="#v" offset="1"/>'
    polygons = f'<polygons count="1" material="s">{inputs}<ph>{lists}</ph></polygons>'
    return re.sub("<triangles.*</triangles>", polygons, collada(points, []), flags=re.S)


class Faces(BakerTest):
    def assert_covers(self, files, area):
        """Triangles that overlap, or lie outside, would have to be wound both ways."""
        model = self.bake(files)
        areas = [cross(*face)[2] / 2 for face in model.faces()]
        self.assertEqual((sum(areas), sum(map(abs, areas))), (area, abs(area)))

    def test_twenty_thousand_corners_in_each_format(self):
        outline = star([1_000_000, 500_000] * 10_000)
        face = [range(len(outline))]
        for name, content in {
            "a.obj": obj(outline, face),
            "a.ply": ply(outline, face).replace(b"uchar", b"int"),
            "a.fbx": binary_fbx(fbx_tree(outline, face)),
            "a.dae": with_holes(outline, []),
        }.items():
            with self.subTest(name):
                self.assert_covers({name: content}, area_of(outline))

    def test_the_limit_on_corners(self):
        outline = star([1_000_000] * 32768)
        self.refuse({"a.obj": obj(outline, [range(32768)])}, "limit of 32767 corners")

    def test_awkward_outlines_either_way_round(self):
        chance = random.Random(1)
        teeth = flat([(x, 9, 0), (x + 1, 9, 0), (x + 1, 1, 0), (x + 2, 1, 0)] for x in (0, 2, 4, 6))
        coil = [(1000 + 20 * i, i / 10) for i in range(400)]
        coil += [(r - 500, a) for r, a in coil[::-1]]
        for name, outline in {
            "ragged": star([chance.randrange(1000, 9000) for _ in range(300)]),
            "comb": [*teeth, *((x, 0, 0) for x in range(8, -1, -1))],
            "spiral": [(round(r * math.cos(a)), round(r * math.sin(a)), 0) for r, a in coil],
            "keyhole": [*square(0, 0, 9), (0, 0, 0), (3, 3, 0), *square(3, 3, 3)[::-1]],
            "repeated corners": flat([p, p] for p in star([90, 30] * 5)),
        }.items():
            for ring in (outline, outline[::-1]):
                with self.subTest(name):
                    self.assert_covers({"a.obj": obj(ring, [range(len(ring))])}, area_of(ring))

    def test_a_face_that_crosses_itself_is_still_drawn(self):
        points = star([100] * 7)
        model = self.bake({"a.obj": obj(points, [[3 * i % 7 for i in range(7)]])})
        self.assertEqual(model.summary["triangles"], 5)

    def test_holes_wound_either_way(self):
        chance = random.Random(2)
        places = [(x, y) for x in range(-400, 400, 100) for y in range(-400, 400, 100)]
        windows = [square(x, y, 50) for x, y in places]
        bites = [star([chance.randrange(20, 49) for _ in range(9)], x, y) for x, y in places]
        for holes in (windows, bites):
            for outline in (square(-500, -500, 1000), star([2000, 900] * 9)[::-1]):
                area = abs(area_of(outline)) - sum(map(area_of, holes))
                text = with_holes(outline, [hole[:: chance.choice((1, -1))] for hole in holes])
                self.assert_covers({"a.dae": text}, math.copysign(area, area_of(outline)))

    def test_a_hole_with_a_wrong_index_is_refused(self):
        text = with_holes(square(0, 0, 9), [square(3, 3, 3)]).replace("0 7</h>", "0 8</h>")
        self.refuse({"a.dae": text}, "out of range")
