"""FBX nodes and materials, in text and in binary."""

from tests.baker.baked import BLEND, OPAQUE, BakerTest
from tests.baker.inputs import QUAD_PNG, QUAD_POINTS, binary_fbx, fbx_tree, flat, text_fbx

FACE = [(0, 1, 2, 3)]
HIDDEN = ["Visibility", "Visibility", "", "A", 0.0]


def every_form(tree):
    return text_fbx(tree), binary_fbx(tree), binary_fbx(tree, 7500)


def table(*rows):
    return [("Properties70", [], [("P", row, []) for row in rows])]


def color(name, *rgb):
    return [name, "Color", "", "A", *map(float, rgb)]


def number(name, value):
    return [name, "Number", "", "A", float(value)]


def layer(kind, mapping, reference, name, values):
    how = [("MappingInformationType", [mapping], []), ("ReferenceInformationType", [reference], [])]
    return f"LayerElement{kind}", [0], [*how, (name, [values], [])]


def painted_quad(*rows, slot=None, content=None, colors=None):
    """With `slot`, the texture quad.png is connected to that property of its material."""
    uvs = [float(x) for x in flat(point[:2] for point in QUAD_POINTS)]
    layers = [
        layer("UV", "ByPolygonVertex", "Direct", "UV", uvs),
        layer("Material", "AllSame", "IndexToDirect", "Materials", [0]),
        *([layer("Color", "ByPolygonVertex", "Direct", "Colors", colors)] if colors else []),
    ]
    elements = [
        ("LayerElement", [], [("Type", [name], []), ("TypedIndex", [0], [])]) for name, *_ in layers
    ]
    shading = [("ShadingModel", ["phong"], []), *table(*rows)]
    more = [("Material", [1003, ("Material", "paint"), ""], shading)]
    links = [["OO", 1003, 1002]]
    if slot:
        name = [("RelativeFilename", ["C:\\quad.png"], [])]
        more.append(("Texture", [1004, ("Texture", "t"), ""], name))
        links.append(["OP", 1004, 1003, slot])
    if content:
        video = [("RelativeFilename", ["a.fbm\\quad.png"], []), ("Content", [content], [])]
        more.append(("Video", [1005, ("Video", "v"), "Clip"], video))
        links.append(["OO", 1005, 1004])
    geometry = [*layers, ("Layer", [0], elements)]
    return fbx_tree(QUAD_POINTS, FACE, more=more, geometry=geometry, links=links)


def family(*nodes):
    """Node n, counted from 1, is (parent, class, properties), and lies n behind its parent."""
    more, links = [], []
    for n, (parent, kind, rows) in enumerate(nodes, 1):
        place = ["Lcl Translation", "Lcl Translation", "", "A", 0.0, 0.0, float(n)]
        name = ("Model", "group" if kind == "LodGroup" else "namesake")
        more.append(("Model", [n, name, kind], [("Version", [232], []), *table(place, *rows)]))
        links += [["OO", n, parent]] + [["OO", 1001, n]] * (kind == "Mesh")
    return fbx_tree(QUAD_POINTS, FACE, more=more, links=links)


class Nodes(BakerTest):
    def assert_depths(self, tree, expected):
        for content in every_form(tree):
            depths = {face[0][2] for face in self.bake({"a.fbx": content}).faces()}
            self.assertEqual(depths, {0, *expected})

    def test_a_hidden_mesh_is_left_out(self):
        for row in (HIDDEN, ["Visibility", "Visibility", "", "A", 0], ["Show", "bool", "", "", 0]):
            self.assert_depths(family((0, "Mesh", [row]), (0, "Mesh", [[*row[:4], 1]])), [2])

    def test_visibility_is_inherited_unless_a_node_says_not(self):
        own = ["Visibility Inheritance", "Visibility Inheritance", "", "", 0]
        nodes = (0, "Null", [HIDDEN]), (1, "Mesh", []), (2, "Mesh", []), (1, "Mesh", [own])
        self.assert_depths(family(*nodes), [1 + 4])

    def test_only_the_first_level_of_detail_is_kept(self):
        first = (1, "Null", []), (2, "Mesh", [["Show", "bool", "", "", 0]]), (2, "Mesh", [])
        coarser = (1, "Mesh", []), (1, "Null", []), (6, "Mesh", [])
        self.assert_depths(family((0, "LodGroup", []), *first, *coarser), [1 + 2 + 3, 1 + 2 + 4])

    def test_a_file_with_nothing_visible_says_so(self):
        tree = fbx_tree(QUAD_POINTS, FACE)
        tree[2][2][1][2].extend(table(HIDDEN))
        self.refuse({"a.fbx": text_fbx(tree)}, "hidden")

    def test_an_old_version_is_named_with_a_remedy(self):
        tree = fbx_tree(QUAD_POINTS, FACE)
        for content in text_fbx(tree).replace("7400", "6100"), binary_fbx(tree, 6100):
            self.refuse({"a.fbx": content}, "FBX 6.1")
            self.refuse({"a.fbx": content}, "FBX Converter")


class Materials(BakerTest):
    def models(self, tree, **expectations):
        files = ({"a.fbx": content, "quad.png": QUAD_PNG} for content in every_form(tree))
        return [self.bake(each, **expectations) for each in files]

    def test_an_embedded_texture_is_matched_by_its_file_name(self):
        tree = painted_quad(slot="DiffuseColor", content=QUAD_PNG)
        self.assert_quad(self.bake({"a.fbx": binary_fbx(tree)}))

    def test_each_renderers_colour_map(self):
        for slot in (
            "3dsMax|maps|texmap_diffuse",
            "3dsMax|CoronaMtlPb|texmapDiffuse",
            "3dsMax|Parameters|base_color_map",
            "Maya|TEX_color_map",
            "Maya|color",
        ):
            for model in self.models(painted_quad(slot=slot)):
                self.assert_quad(model)
        for model in self.models(painted_quad(slot="3dsMax|maps|texmap_reflection")):
            self.assertIsNone(model.material.texture)

    def test_each_renderers_colour(self):
        with_alpha = ["3dsMax|Parameters|base_color", "ColorAndAlpha", "", "A", 1.0, 0.5, 0.0, 1.0]
        for rows in (
            [color("Maya|base_color", 1, 0.5, 0)],
            [color("Maya|baseColor", 1, 0.5, 0), color("DiffuseColor", 0.8, 0.8, 0.8)],
            [color("3dsMax|basic|diffuse", 1, 0.5, 0)],
            [with_alpha],
            [color("Maya|baseColor", 0, 0, 1), color("DiffuseColor", 1, 0.5, 0)],
        ):
            for model in self.models(painted_quad(*rows)):
                self.assertEqual(model.material.color, (1, 0.5, 0, 1))

    def test_each_way_to_state_transparency(self):
        for rows, alpha in (
            ([number("TransparencyFactor", 0.75)], 0.25),
            ([number("TransparencyFactor", 0.75), number("Opacity", 0.5)], 0.5),
            ([number("TransparencyFactor", 1), color("TransparentColor", 0.5, 0.5, 0.5)], 0.5),
            ([number("TransparencyFactor", 1), color("TransparentColor", 0, 0, 0)], 1),
            ([number("TransparencyFactor", 0)], 1),
        ):
            for model in self.models(painted_quad(*rows)):
                self.assertEqual(model.material.color[3], alpha)
                self.assertEqual(model.material.alpha, OPAQUE if alpha == 1 else BLEND)

    def test_a_colour_layer_is_dropped_only_if_it_is_all_black(self):
        black = [0.0, 0.0, 0.0, 1.0] * 4
        for model in self.models(painted_quad(slot="DiffuseColor", colors=black), warns=["black"]):
            self.assert_quad(model)
        red = color("DiffuseColor", 1, 0, 0)
        for model in self.models(painted_quad(red, colors=black), warns=["black"]):
            self.assertEqual(model.material.color, (1, 0, 0, 1))
        for model in self.models(painted_quad(slot="DiffuseColor", colors=[1.0, *black[1:]])):
            self.assertEqual({v.color for v in model.vertices}, {0xFF000000, 0xFFFF0000})
