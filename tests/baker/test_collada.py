"""Collada's materials, sides and text."""

import re

from tests.baker.baked import RED, BakerTest
from tests.baker.inputs import QUAD_POINTS, QUAD_TRIANGLES, collada, png

QUAD = collada(QUAD_POINTS, QUAD_TRIANGLES)


def shaded(technique):
    return re.sub("<lambert>.*</lambert>", technique, QUAD, flags=re.S)


def glowing(file):
    image = f'<library_images><image id="i"><init_from>{file}</init_from></image></library_images>'
    text = shaded('<constant><emission><texture texture="i" texcoord="uv"/></emission></constant>')
    uvs = '<input semantic="TEXCOORD" source="#p" offset="0"/>'
    text = text.replace("\n<p>", uvs + "<p>")
    return text.replace("<library_effects>", image + "<library_effects>")


class Collada(BakerTest):
    def test_a_constant_material_shows_its_emission_unlit(self):
        text = shaded("<constant><emission><color>1 0.5 0 1</color></emission></constant>")
        material = self.bake({"a.dae": text}).material
        self.assertEqual((material.color, material.emissive), ((1, 0.5, 0, 1), (0, 0, 0)))
        self.assertTrue(material.unlit)
        material = self.bake({"a.dae": glowing("a.png"), "a.png": png([RED])}).material
        self.assertEqual((material.color, material.texture.texels), ((1, 1, 1, 1), (RED,)))
        self.assertFalse(self.bake({"a.dae": QUAD}).material.unlit)

    def test_a_geometry_may_be_double_sided_though_its_material_is_shared(self):
        geometry, node = (re.search(f"<{n} .*</{n}>", QUAD, re.S)[0] for n in ("geometry", "node"))
        for value, expected in (("1", True), (" true ", True), ("0", False)):
            sides = f"<double_sided>{value}</double_sided>"
            extra = f'</mesh><extra><technique profile="MAYA">{sides}</technique></extra>'
            pane = re.sub('(id="|"#)([gpavn])"', r'\1\2-pane"', geometry + "|" + node).split("|")
            text = QUAD.replace(geometry, geometry + pane[0].replace("</mesh>", extra))
            draws = self.bake({"a.dae": text.replace(node, node + pane[1])}).draws
            self.assertCountEqual([d.material.double_sided for d in draws], [False, expected])

    def test_names_survive_any_encoding(self):
        text = glowing("été &amp; co.png")
        for content in (
            text,
            "\n" + text,
            text.replace("&amp;", "&"),
            glowing("<![CDATA[été & co.png]]>"),
            text.replace("é", "&#233;"),
            text.encode("cp1252"),
            text.replace('"1.0"', '"1.0" encoding="ISO-8859-1"').encode("latin-1"),
            text.replace('"1.0"', '"1.0" encoding="UTF-16"').encode("utf-16"),
        ):
            model = self.bake({"a.dae": content, "été & co.png": png([RED])})
            self.assertEqual(model.material.texture.texels, (RED,))
