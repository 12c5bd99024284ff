"""Points and lines, from every format that has them."""

import itertools

from tests.baker.baked import BLUE, GREEN, RED, BakerTest
from tests.baker.inputs import CUBE_POINTS, QUAD_POINTS, Gltf, collada, obj, pack, ply, words

SQUARE_SIDES = [(0, 1), (1, 2), (2, 3), (3, 0)]
CHANNELS = "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))


def lines_of(model):
    ends = [v.position for stroke in model.strokes if stroke.is_lines for v in stroke.vertices]
    return list(zip(ends[::2], ends[1::2]))


def points_of(model):
    return [v for stroke in model.strokes if not stroke.is_lines for v in stroke.vertices]


def between(pairs, points=QUAD_POINTS):
    return [(points[a], points[b]) for a, b in pairs]


def with_edges(points, faces, properties, rows):
    header = f"element edge {len(rows)}\n{properties}end_header"
    return ply(points, faces).decode().replace("end_header", header) + "\n".join(map(words, rows))


class Points(BakerTest):
    def test_a_file_of_bare_vertices_is_a_cloud(self):
        gltf = Gltf()
        gltf.mesh(CUBE_POINTS, mode=0)
        for files in (
            gltf.files(),
            {"a.obj": obj(CUBE_POINTS, [])},
            {"a.ply": ply(CUBE_POINTS, [])},
            {"a.ply": ply(CUBE_POINTS, [], "binary_big_endian")},
            {"a.ply": ply(CUBE_POINTS, [(i,) for i in range(8)])},
        ):
            model = self.bake(files)
            self.assertEqual((model.summary["points"], model.summary["triangles"]), (8, 0))
            self.assertCountEqual([v.position for v in points_of(model)], CUBE_POINTS)
            self.assertTrue(model.material.unlit)

    def test_a_far_scan_keeps_its_millimetres_colours_and_normals(self):
        far = 500000.0, 5400000.0, 300.0
        rows = [([x + n / 1000 for x in far], [255 * (n == i) for i in range(3)]) for n in range(3)]
        properties = [f"double {x}" for x in "xyz"] + [f"float n{x}" for x in "xyz"]
        header = "ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
        header += "".join(f"property {text}\n" for text in properties) + CHANNELS + "end_header\n"
        data = b"".join(pack("d", p) + pack("f", [0, 1, 0]) + bytes(rgb) for p, rgb in rows)
        text = "".join(f"v {words(p)} {words(rgb)}\nvn 0 1 0\n" for p, rgb in rows)
        for files in {"a.ply": header.encode() + data}, {"a.obj": text}:
            model = self.bake(files)
            points = sorted(points_of(model))
            self.assertEqual([v.color for v in points], [RED, GREEN, BLUE])
            self.assertEqual({v.normal for v in points}, {(0, 1, 0)})
            self.assert_near([v.position[1] for v in points], (-0.001, 0, 0.001), 1e-7)
            self.assert_near(model.origin, [x + 0.001 for x in far])
            self.assertFalse(model.material.unlit)

    def test_a_large_cloud_is_cut_into_compact_pieces_that_start_evenly(self):
        grid = list(itertools.product(range(64), range(32), range(16)))
        model = self.bake({"a.ply": ply(grid, [], "binary_little_endian")})
        self.assertEqual(sorted(v.position for v in points_of(model)), grid)
        self.assertEqual(len(model.strokes), 2)
        for half, stroke in enumerate(model.strokes):
            self.assertEqual({v.position[0] // 32 for v in stroke.vertices}, {half})
            blocks = {tuple(x // 8 for x in v.position) for v in stroke.vertices[:64]}
            self.assertGreater(len(blocks), 24)

    def test_a_mesh_sprouts_no_dots(self):
        faces = [(0, 1, 2), (3,), (3, 4)]
        for files in {"a.obj": obj(CUBE_POINTS, faces)}, {"a.ply": ply(CUBE_POINTS, faces)}:
            model = self.bake(files)
            self.assertEqual((model.summary["triangles"], model.strokes), (1, []))

    def test_an_obj_file_cut_before_its_faces_is_pointed_out(self):
        self.bake({"a.obj": obj(CUBE_POINTS, []) + "vt 0 0\n"}, warns=["cut short"])


class Lines(BakerTest):
    def test_gltf_lists_loops_and_strips(self):
        for mode, sides in (1, SQUARE_SIDES[::2]), (2, SQUARE_SIDES), (3, SQUARE_SIDES[:3]):
            gltf = Gltf()
            gltf.mesh(QUAD_POINTS, mode=mode)
            self.assertEqual(lines_of(self.bake(gltf.files())), between(sides))

    def test_obj_statements_among_faces_keep_their_materials(self):
        text = "mtllib a.mtl\n" + obj(QUAD_POINTS, []) + "vt 0 0\nusemtl red\nl 1/1 2/1 -2/1\n"
        text += "f 1 2 3\np 1 -1\nusemtl blue\nl 3 4 # last\nv 9 9 9\n"
        model = self.bake({"a.obj": text, "a.mtl": "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n"})
        self.assertEqual(lines_of(model), between(SQUARE_SIDES[:3]))
        self.assertCountEqual([v.position for v in points_of(model)], QUAD_POINTS[::3])
        colors = [part.material.color[:3] for part in model.draws + model.strokes]
        self.assertEqual(colors, [(1, 0, 0), (1, 0, 0), (0, 0, 1), (1, 0, 0)])

    def test_an_obj_line_keeps_its_colours(self):
        model = self.bake({"a.obj": "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 0 0 1\nl 1 2 3\n"})
        self.assertEqual([v.color for v in model.strokes[0].vertices], [RED, GREEN, GREEN, BLUE])

    def test_ply_edges(self):
        pair = "property int vertex1\nproperty int vertex2\n"
        for properties, rows, colors in (
            (pair, [(0, 1), (1, 2)], [None] * 4),
            ("property list uchar int vertex_indices\n", [(2, 0, 1), (2, 1, 2)], [None] * 4),
            (pair + CHANNELS, [(0, 1, 255, 0, 0), (1, 2, 0, 0, 255)], [RED, RED, BLUE, BLUE]),
        ):
            model = self.bake({"a.ply": with_edges(QUAD_POINTS, [], properties, rows)})
            self.assertEqual((lines_of(model), points_of(model)), (between(SQUARE_SIDES[:2]), []))
            self.assertEqual([v.color for v in model.strokes[0].vertices], colors)
        model = self.bake({"a.ply": with_edges(QUAD_POINTS, [(0, 1, 2)], pair, [(0, 1), (2, 3)])})
        self.assertEqual((lines_of(model), model.summary["triangles"]), (between([(2, 3)]), 1))
        self.refuse({"a.ply": with_edges(QUAD_POINTS, [], pair, [(0, 4)])}, "out of range")

    def test_collada_lines_and_strips(self):
        for kind, lists in ("lines", SQUARE_SIDES[:3]), ("linestrips", [(0, 1, 2, 3)]):
            model = self.bake({"a.dae": collada(QUAD_POINTS, lists).replace("triangles", kind)})
            self.assertEqual(lines_of(model), between(SQUARE_SIDES[:3]))
            self.assertEqual(model.material.color, (0.25, 0.5, 1, 1))

    def test_an_obj_index_out_of_range_is_refused(self):
        for statement in "l 1 9", "l 1 -9", "p 0":
            self.refuse({"a.obj": obj(QUAD_POINTS, []) + statement}, "out of range")
