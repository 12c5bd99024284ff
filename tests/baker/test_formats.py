"""What the formats before glTF share, and OBJ, PLY and STL."""

import math
import struct

from tests.baker import inputs
from tests.baker.baked import BLUE, GREEN, RED, WHITE, BakerTest, dot
from tests.baker.inputs import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    QUAD_OBJ,
    QUAD_PNG,
    QUAD_POINTS,
    QUAD_TRIANGLES,
    binary_fbx,
    binary_stl,
    collada,
    fbx_tree,
    obj,
    ply,
    text_fbx,
    text_stl,
    textured_quad,
)


def with_doubles(points):
    return {
        "a.obj": obj(points, CUBE_QUADS),
        "text.ply": ply(points, CUBE_QUADS),
        "little.ply": ply(points, CUBE_QUADS, "binary_little_endian", "double"),
        "big.ply": ply(points, CUBE_QUADS, "binary_big_endian", "double"),
        "text.stl": text_stl(points, CUBE_TRIANGLES),
        "text.fbx": text_fbx(fbx_tree(points, CUBE_QUADS)),
        "binary.fbx": binary_fbx(fbx_tree(points, CUBE_QUADS)),
        "wide.fbx": binary_fbx(fbx_tree(points, CUBE_QUADS), 7500),
        "a.dae": collada(points, CUBE_TRIANGLES),
    }


def every_format(points):
    floats = {
        "binary.stl": binary_stl(points, CUBE_TRIANGLES),
        "a.3ds": inputs.three_ds(points, CUBE_TRIANGLES),
    }
    return {**with_doubles(points), **floats}


class EveryFormat(BakerTest):
    def test_a_cube_without_normals_keeps_its_edges(self):
        for name, content in every_format(CUBE_POINTS).items():
            with self.subTest(name):
                model = self.bake({name.upper(): content})
                self.assert_cube(model)
                self.assertEqual(model.origin, (0, 0, 0))
                color = (0.25, 0.5, 1, 1) if name == "a.dae" else (0.8, 0.8, 0.8, 1)
                self.assert_near(model.material.color, color)

    def test_a_file_is_known_without_its_suffix(self):
        for name, content in every_format(CUBE_POINTS).items():
            if name != "a.3ds":
                with self.subTest(name):
                    self.assert_cube(self.bake({"download": content}))

    def test_a_small_cube_far_from_the_origin(self):
        corner = (431250.37, -5712000.81, 95.5)
        points = [[at + x / 20 for at, x in zip(corner, point)] for point in CUBE_POINTS]
        for name, content in with_doubles(points).items():
            with self.subTest(name):
                model = self.bake({name: content}, "--up", "y")
                self.assert_cube(model, side=1 / 20)
                self.assert_near([a + b for a, b in zip(model.origin, model.min)], corner, 1e-6)

    def test_any_scale(self):
        for side in (1e-12, 1e12):
            points = [[x * side for x in point] for point in CUBE_POINTS]
            self.assert_cube(self.bake({"a.obj": obj(points, CUBE_QUADS)}), side)

    def test_the_up_axis_comes_from_the_file_unless_it_is_given(self):
        tower = [(x, 2 * y, 4 * z) for x, y, z in CUBE_POINTS]
        upright, as_written = (0, 0, -2, 1, 4, 0), (0, 0, 0, 1, 2, 4)
        in_inches = '<unit meter="0.0254"/><up_axis>Z_UP</up_axis>'
        stated = {
            "z.fbx": text_fbx(fbx_tree(tower, CUBE_QUADS, z_up=True)),
            "z-binary.fbx": binary_fbx(fbx_tree(tower, CUBE_QUADS, z_up=True)),
            "z.dae": collada(tower, CUBE_TRIANGLES, in_inches),
        }
        for name, content in {**every_format(tower), **stated}.items():
            usual = upright if name in stated or name.endswith(("stl", "3ds")) else as_written
            for options, bounds in (([], usual), (["--up=y"], as_written), (["--up=z"], upright)):
                with self.subTest(name=name, options=options):
                    model = self.bake({name: content}, *options)
                    self.assert_near(model.min + model.max, bounds)
                    self.assertAlmostEqual(model.volume(), 8, 4)

    def test_a_file_that_is_cut_short_is_refused(self):
        for name, content in every_format(CUBE_POINTS).items():
            if name != "a.obj":  # It states no length and has no end mark.
                with self.subTest(name):
                    self.refuse({name: content[: len(content) * 4 // 5]}, "cut short")

    def test_either_flag_for_sides_reaches_every_material(self):
        files = textured_quad()
        files["quad.obj"] = "v 0 0 1\nv 1 0 1\nv 0 1 1\nf -3 -2 -1\n" + QUAD_OBJ
        for flag in ("--single-sided", "--double-sided"):
            sides = [draw.material.double_sided for draw in self.bake(files, flag).draws]
            self.assertEqual(sides, [flag == "--double-sided"] * 2)


class Obj(BakerTest):
    def test_text_as_editors_save_it(self):
        clean = self.bake(textured_quad())
        for name, resave in {
            "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
            "CR": lambda text: text.replace("\n", "\r"),
            "UTF-16": lambda text: text.encode("utf-16"),
            "tabs and indents": lambda text: text.replace(" ", "\t").replace("\n", " \n  "),
            "no last line end": str.rstrip,
            "a folder in a comment": lambda text: "# From C:\\models\\\n" + text,
            "comments": lambda text: text.replace(" 0\n", " 0 # A note\n"),
            "continued lines": lambda text: text.replace(" 2/2", " \\\r\n2/2"),
            "decimal commas": lambda text: text.replace("v 1 ", "v 1,00 "),
            "weights": lambda text: text.replace("v 1 1 0", "v 1 1 0 1.0"),
            "spaces in a name": lambda text: text.replace("paint", "wet paint #2"),
        }.items():
            with self.subTest(name):
                files = textured_quad()
                files.update({key: resave(files[key]) for key in ("quad.obj", "quad.mtl")})
                self.assertEqual(self.bake(files).bytes, clean.bytes)

    def test_material_libraries_are_found(self):
        mtl = "newmtl paint\nmap_Kd quad.png"
        for written, actual in (
            ("my lib.mtl", "my lib.mtl"),
            ('"my lib.mtl"', "my lib.mtl"),
            ("C:\\art\\Libs\\A.MTL", "libs/a.mtl"),
            ("other.mtl a.mtl", "a.mtl"),
            ("old name.mtl", "model.mtl"),
        ):
            with self.subTest(written):
                image = actual.replace(actual.split("/")[-1], "quad.png")
                files = {"model.obj": QUAD_OBJ.replace("quad.mtl", written), actual: mtl}
                self.assert_quad(self.bake({**files, image: QUAD_PNG, "other.mtl": "newmtl b"}))

    def test_a_missing_library_or_material_is_named(self):
        self.bake({"a.obj": QUAD_OBJ}, warns=["quad.mtl"])
        self.bake({"a.obj": QUAD_OBJ, "quad.mtl": "newmtl ink"}, warns=["paint"])

    def test_negative_indices_count_back_from_their_line(self):
        square = "v 0 0 {0}\nv 1 0 {0}\nv 1 1 {0}\nv 0 1 {0}\nf -4 -3 -2 -1\n"
        model = self.bake({"a.obj": square.format(0) + square.format(1)})
        self.assertEqual(sorted(face[0][2] for face in model.faces()), [0, 0, 1, 1])

    def test_concave_faces(self):
        for outline, area in (
            ([(0, 0), (5, 0), (5, 2), (4, 2), (4, 1), (1, 1), (1, 2), (0, 2)], 7),
            ([(0, 0), (1, 0), (3, 0), (3, 1), (1, 1), (1, 2), (0, 2), (0, 1)], 4),
            ([(0, 0), (2, 1), (4, 0), (2, 3)], 4),
        ):
            model = self.bake({"a.obj": obj([(*p, 0) for p in outline], [range(len(outline))])})
            self.assertEqual((model.area(), model.front_area()), (area, area))
            self.assertEqual({vertex.normal for vertex in model.vertices}, {(0, 0, 1)})

    def test_a_tube_is_smooth_round_and_sharp_at_its_cap(self):
        ring = [(math.cos(i * math.pi / 6), math.sin(i * math.pi / 6)) for i in range(12)]
        sides = [(i, (i + 1) % 12, 12 + (i + 1) % 12, 12 + i) for i in range(12)]
        points = [(*p, z) for z in (0, 1) for p in ring]
        model = self.bake({"a.obj": obj(points, [*sides, range(12, 24)])})
        for triangle in model.draws[0].triangles:
            is_cap = all(vertex.position[2] == 1 for vertex in triangle)
            for position, normal, *_ in triangle:
                self.assert_near(normal, (0, 0, 1) if is_cap else (*position[:2], 0))

    def test_usable_normals_are_kept_and_the_rest_made(self):
        text = obj(QUAD_POINTS, []) + "vn 3 0 4\nvn 0 0 0\nvn -1.#IND 0 0\nf 1//1 2//2 3//3\n"
        for vertex in self.bake({"a.obj": text}).vertices:
            expected = 0 if any(vertex.position) else 0.6
            self.assertAlmostEqual(dot(vertex.normal, (1, 0, 0)), expected)
            self.assertAlmostEqual(math.hypot(*vertex.normal), 1, 6)

    def test_vertex_colours_show_at_full_strength(self):
        for top in (1, 255):
            points = [(0, 0, 0, top, 0, 0), (1, 0, 0, 0, 0, top), (0, 1, 0, 0, 0, top)]
            model = self.bake({"a.obj": obj(points, [(0, 1, 2)])})
            self.assertCountEqual([vertex.color for vertex in model.vertices], [RED, BLUE, BLUE])
            self.assertEqual(model.material.color, (1, 1, 1, 1))

    def test_only_some_vertices_have_colours(self):
        corners = [(0, 0, 1), (1, 0, 1), (0, 1, 1)]
        plain = obj([(x, y, 0) for x, y, _ in corners], []) + "f -3 -2 -1\n"
        painted = obj([(*p, *c) for p, c in zip(corners, corners[::-1])], []) + "f -3 -2 -1\n"
        for text in (plain + painted, painted + plain):
            for start, unpainted in (("", 0xFFCCCCCC), ("usemtl a\n", WHITE)):
                model = self.bake({"a.obj": start + text, "a.mtl": "newmtl a\nKd 1 1 1"})
                colors = {vertex.position: vertex.color for vertex in model.vertices}
                self.assertEqual([colors[p] for p in corners], [0xFF00FFFF, 0xFFFF00FF, BLUE])
                self.assertEqual({colors[x, y, 0] for x, y, _ in corners}, {unpainted})

    def test_zbrush_paint_belongs_to_the_part_before_it(self):
        parts = [obj([(0, 0, z), (1, 0, z), (0, 1, z)], []) for z in (0, 1)]
        paint = "#MRGB 00FF0000ff00ff00\n#MRGB ff123456\n"
        model = self.bake({"a.obj": f"{parts[0]}f 1 2 3\n{parts[1]}{paint}f 4 5 6\n"})
        colors = [v.color for v in sorted(model.vertices, key=lambda v: v.position[::-1])]
        self.assertEqual(colors, [0xFFCCCCCC] * 3 + [RED, GREEN, 0xFF123456])

    def test_unplaced_faces_are_left_out(self):
        text = obj([*QUAD_POINTS, ("nan", 0, 0)], [(0, 1, 2), (0, 1, 4)])
        model = self.bake({"a.obj": text}, warns=["finite"])
        self.assertEqual(model.summary["triangles"], 1)

    def test_damage_is_named(self):
        self.refuse({"a.obj": "v 0 0 0\nv 1 0"}, "line 2")
        self.refuse({"a.obj": "v 0 0 0\nv 1 O 0\n"}, "line 2 has 'O'")
        self.refuse({"a.obj": obj(QUAD_POINTS, [(0, 1, 9)])}, "index")


class Ply(BakerTest):
    def test_data_may_start_with_any_byte(self):
        for first in b"\n\r \0":
            for line_end in (b"\n", b"\r\n"):
                (x,) = struct.unpack("<f", bytes([first, 0, 0x80, 0x3F]))
                points = [(x + p[0], *p[1:]) for p in CUBE_POINTS]
                whole = ply(points, CUBE_QUADS, "binary_little_endian")
                head, mark, data = whole.partition(b"header\n")
                header = (head + mark).replace(b"\n", line_end)
                self.assert_cube(self.bake({"a.ply": header + data}))

    def test_text_may_be_laid_out_freely(self):
        head, mark, data = ply(CUBE_POINTS, CUBE_QUADS).partition(b"end_header\n")
        extra = b"comment no end_header\0\nelement camera 1\nproperty float focal length\n"
        head = head.replace(b"element v", extra + b"element v")
        for gap in (b"\r\n\r\n", b" ", b"\t\n "):
            self.assert_cube(self.bake({"a.ply": head + mark + b"7\n" + data.replace(b"\n", gap)}))

    def test_a_malformed_header_line_is_named(self):
        cube = ply(CUBE_POINTS, CUBE_QUADS)
        self.refuse({"a.ply": cube.replace(b"element face", b"element\xa0face")}, "line 7")
        self.refuse({"a.ply": cube.replace(b"float y", b"float")}, "line 5")

    def with_face_data(self, points, properties, faces, comment=""):
        head, mark, data = ply(points, faces).decode().partition("end_header\n")
        head = head.replace("element vertex", comment + "element vertex")
        rows = data.splitlines()[: len(points)] + [inputs.words(face) for face in faces]
        return head + "".join(f"property {p}\n" for p in properties) + mark + "\n".join(rows)

    def test_each_face_may_have_its_own_uvs(self):
        points = QUAD_POINTS + [(2, 0, 0)]
        faces = [(4, 0, 1, 2, 3, 8, 0, 0, 1, 0, 1, 1, 0, 1), (3, 1, 4, 2, 6, *[0.1] * 6)]
        comment = "comment TextureFile my quad.png\n"
        text = self.with_face_data(points, ["list uchar float texcoord"], faces, comment)
        model = self.bake({"a.ply": text, "my quad.png": QUAD_PNG})
        self.assert_near(model.uv_at(0.9, 0.5) + model.uv_at(1.1, 0.5), (0.9, 0.5, 0.1, 0.9))
        self.assertEqual((model.texel_at(0.2, 0.8), model.material.color), (RED, (1, 1, 1, 1)))

    def test_each_face_may_have_its_own_colour(self):
        faces = [(3, 0, 1, 2, 255, 0, 0), (3, 0, 2, 3, 0, 0, 255)]
        text = self.with_face_data(QUAD_POINTS, ["uchar red", "uchar green", "uchar blue"], faces)
        triangles = self.bake({"a.ply": text}).draws[0].triangles
        self.assertCountEqual([{v.color for v in face} for face in triangles], [{RED}, {BLUE}])

    def test_each_face_may_have_its_own_texture(self):
        points = [(x, y, 0) for x in range(5) for y in (0, 1)]
        numbers = (1, 0, 1, -1)
        uvs = (0, 0, 1, 0, 1, 1, 0, 1)
        faces = [(4, 2 * x, 2 * x + 2, 2 * x + 3, 2 * x + 1, 8, *uvs, numbers[x]) for x in range(4)]
        comment = "comment TextureFile red.png\ncomment TextureFile blue.png\n"
        properties = ["list uchar float texcoord", "int texnumber"]
        text = self.with_face_data(points, properties, faces, comment)
        images = {"red.png": inputs.png([RED]), "blue.png": inputs.png([BLUE])}
        model = self.bake({"a.ply": text, **images})
        seen = [
            (min(v.position[0] for v in triangle), texture and texture.texels[0])
            for draw in model.draws
            for texture in [draw.material.texture]
            for triangle in draw.triangles
        ]
        self.assertCountEqual(seen, [(0, BLUE), (1, RED), (2, BLUE), (3, None)] * 2)

    def test_vertex_colours_may_be_called_diffuse(self):
        points = [(0, 0, 0, 255, 0, 0), (1, 0, 0, 0, 255, 0), (0, 1, 0, 0, 0, 255)]
        names = "".join(f"property uchar diffuse_{c}\n" for c in ("red", "green", "blue"))
        text = ply(points, [(0, 1, 2)]).decode().replace("element face", names + "element face")
        colors = [vertex.color for vertex in self.bake({"a.ply": text}).vertices]
        self.assertCountEqual(colors, [RED, GREEN, BLUE])

    def test_triangle_strips(self):
        points = [(x, y, 0) for x in range(4) for y in (1, 0)]
        for form in ("ascii", "binary_little_endian", "binary_big_endian"):
            text = ply(points, [(0, 1, 2, 3, 4, -1, 3, 5, 4), (4, 5, 6, 7)], form)
            model = self.bake({"a.ply": text.replace(b"element face", b"element tristrips")})
            self.assertEqual((model.area(), model.front_area()), (3, 3))


class Stl(BakerTest):
    def test_binary_files_as_they_come(self):
        cube = binary_stl(CUBE_POINTS, CUBE_TRIANGLES, b"solid part")
        uncounted = cube[:80] + bytes(4) + cube[84:]
        for content in (cube, cube + b"\r\n", uncounted, b"BLENDER" + cube[7:]):
            self.assert_cube(self.bake({"a.stl": content}))

    def test_text_files_as_they_come(self):
        cube = text_stl(CUBE_POINTS, CUBE_TRIANGLES)
        for content in (
            cube.upper(),
            "\ufeff\r\n " + cube.replace("\n", "\r\n"),
            cube.replace("part", "pièce: vertex facet"),
            cube.replace(" 1", " 1,0"),
            cube.replace("normal 0 0 0", "normal 0 0 1"),
            cube.replace("endfacet\n", "endfacet\nendsolid a\nsolid b\n", 1),
        ):
            self.assert_cube(self.bake({"a.stl": content}))

    def test_face_colours_by_both_conventions(self):
        magics, viscam = b"part COLOR=\x12\x34\x56\xff", b"part"
        for header, colors, expected in (
            (magics, (0x001F, 0x8000), [RED, 0xFF123456]),
            (magics, (0x7C00, 0x0000), [BLUE, 0xFF000000]),
            (viscam, (0x801F, 0xFC00), [BLUE, RED]),
        ):
            model = self.bake({"a.stl": binary_stl(QUAD_POINTS, QUAD_TRIANGLES, header, colors)})
            by_side = sorted((sum(v.position[1] for v in t), t) for t in model.draws[0].triangles)
            self.assertEqual([triangle[0].color for _, triangle in by_side], expected)
            self.assertEqual(model.material.color, (1, 1, 1, 1))

    def test_the_headers_colour_alone(self):
        for flags in (0x8000, 0xFFFF, 0):
            stl = binary_stl(QUAD_POINTS, QUAD_TRIANGLES, b"COLOR=\xff\x33\0\xff", [flags])
            self.assert_near(self.bake({"a.stl": stl}).material.color, (1, 0.2, 0, 1))
