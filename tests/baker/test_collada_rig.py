"""Collada's animations, controllers and cameras, as the library poses them."""

import math
import re

from tests.baker.baked import BakerTest
from tests.baker.inputs import QUAD_POINTS, QUAD_TRIANGLES, collada, flat, words
from tests.baker.test_gltf_rig import IDENTITY, moved, turned

QUAD = collada(QUAD_POINTS, QUAD_TRIANGLES)
SHOWN = '<instance_geometry url="#g"/>'
PARTS = '<translate sid="t">0 0 0</translate><rotate sid="rz">0 0 1 0</rotate>'


def document(nodes, geometries="", **libraries):
    text = "".join(f"<library_{name}>{body}</library_{name}>" for name, body in libraries.items())
    whole = re.sub("<node .*</node>", nodes, QUAD, flags=re.S)
    whole = whole.replace("</library_geometries>", geometries + "</library_geometries>" + text)
    return {"a.dae": whole}


def source(name, values, kind="float", array="float"):
    stride = 16 if kind == "float4x4" else 1
    return f"""<source id="{name}">
<{array}_array id="{name}-array" count="{len(values)}">{words(values)}</{array}_array>
<technique_common><accessor source="#{name}-array" count="{len(values) // stride}"
stride="{stride}"><param name="X" type="{kind}"/></accessor></technique_common></source>"""


def inputs(**sources):
    return "".join(
        f'<input semantic="{semantic}" source="#{name}" offset="{offset}"/>'
        for offset, (semantic, name) in enumerate(sources.items())
    )


def animation(name, target, times, values, kind="float"):
    keys = source(f"{name}-in", times) + source(f"{name}-out", values, kind)
    sampler = inputs(INPUT=f"{name}-in", OUTPUT=f"{name}-out")
    return f"""<animation id="{name}">{keys}<sampler id="{name}-s">{sampler}</sampler>
<channel source="#{name}-s" target="{target}"/></animation>"""


def rows(x, y, z, scale=1):
    return [scale, 0, 0, x, 0, scale, 0, y, 0, 0, scale, z, 0, 0, 0, 1]


def skin(base, bind_shape=IDENTITY, inverse_bind=IDENTITY):
    return f"""<controller id="skin"><skin source="#{base}">
<bind_shape_matrix>{words(bind_shape)}</bind_shape_matrix>
{source("joints", ["bone"], "name", "Name")}{source("binds", inverse_bind, "float4x4")}
{source("pulls", [1])}<joints>{inputs(JOINT="joints", INV_BIND_MATRIX="binds")}</joints>
<vertex_weights count="4">{inputs(JOINT="joints", WEIGHT="pulls")}
<vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller>"""


def target(name, points, faces=QUAD_TRIANGLES):
    text = re.search("<geometry .*</geometry>", collada(points, faces), re.S)[0]
    text = text if faces else re.sub("<triangles.*</triangles>", "", text, flags=re.S)
    return re.sub('(id="|"#)([gpav])"', rf'\1\2-{name}"', text)


def morph(method, **weights):
    names = source("targets", [f"g-{name}" for name in weights], "IDREF", "IDREF")
    return f"""<controller id="morph"><morph source="#g" method="{method}">
{names}{source("weights", list(weights.values()))}
<targets>{inputs(MORPH_TARGET="targets", MORPH_WEIGHT="weights")}</targets></morph></controller>"""


class Animations(BakerTest):
    def test_the_channels_of_all_nodes_and_axes_play_together(self):
        nodes = f"""<node id="a">{PARTS}{SHOWN}</node>
<node id="b"><matrix sid="m">{words(IDENTITY)}</matrix>{SHOWN}</node>"""
        parts = [
            animation("x", "a/t.X", [0, 2], [0, 4]),
            animation("spin", "a/rz.ANGLE", [0, 4], [0, 360]),
            animation("whole", "b/m", [0, 2], IDENTITY + rows(0, 0, 6), "float4x4"),
            animation("fade", "e-opacity", [0, 2], [0, 1]),
        ]
        expected = moved(turned(QUAD_POINTS, 90), 2, 0, 0) + moved(QUAD_POINTS, 0, 0, 3)
        nested = f'<animation name="all">{"".join(parts)}</animation>'
        for text, name in ("".join(parts), ""), (nested, "all"):
            pose = self.bake(document(nodes, animations=text)).pose(0, 1)
            self.assertEqual(pose.animations, [[name, 4]])
            self.assert_places(pose.corners, expected)

    def test_animations_of_the_same_value_are_kept_apart(self):
        text = animation("left", "a/t.X", [0, 1], [0, -1])
        text += animation("on", "a/t.X", [0, 2], [0, 6])
        model = self.bake(document(f'<node id="a">{PARTS}{SHOWN}</node>', animations=text))
        self.assertEqual(model.pose().animations, [["left", 1], ["on", 2]])
        self.assert_places(model.pose(1, 1).corners, moved(QUAD_POINTS, 3, 0, 0))

    def test_clips_cut_a_timeline(self):
        text = animation("x", "a/t.X", [0, 1, 4, 9], [0, 1, 4, 9])
        text += f'<animation id="group">{animation("y", "a/t.Y", [0, 1], [0, 1])}</animation>'
        clips = "".join(
            f'<animation_clip {span}><instance_animation url="#{url}"/></animation_clip>'
            for span, url in (
                ('name="walk" end="2"', "x"),
                ('name="run" start="2" end="5"', "x"),
                ('id="jump"', "group"),
            )
        )
        node = f'<node id="a">{PARTS}{SHOWN}</node>'
        model = self.bake(document(node, animations=text, animation_clips=clips))
        self.assertEqual(model.pose().animations, [["walk", 2], ["run", 3], ["jump", 1]])
        for number, offset in enumerate([(0.5, 0, 0), (2.5, 0, 0), (0, 0.5, 0)]):
            self.assert_places(model.pose(number, 0.5).corners, moved(QUAD_POINTS, *offset))

    def test_a_camera_has_its_vertical_angle(self):
        for optics in (
            "<yfov>90</yfov>",
            "<xfov>120</xfov><yfov>90</yfov>",
            f"<xfov>{math.degrees(2 * math.atan(2))}</xfov><aspect_ratio>2</aspect_ratio>",
        ):
            lens = f"<technique_common><perspective>{optics}</perspective></technique_common>"
            node = '<node id="shot"><translate>1 2 3</translate><instance_camera url="#c"/></node>'
            cameras = f'<camera id="c"><optics>{lens}</optics></camera>'
            files = document(f'{node}<node id="a">{SHOWN}</node>', cameras=cameras)
            (camera,) = self.bake(files).pose().cameras
            self.assertEqual(camera.name, "shot")
            seen = [camera.fov, *camera.eye, *camera.forward]
            self.assert_near(seen, (math.pi / 2, 1, 2, 3, 0, 0, -1))


class Controllers(BakerTest):
    SKINNED = f"""<node id="hip" sid="bone"><translate>0 2 0</translate>{PARTS}</node>
<node id="a"><translate>9 9 9</translate><instance_controller url="#skin"/></node>"""

    def test_a_skin_takes_its_bind_shape_and_follows_its_bone(self):
        controllers = skin("g", rows(1, 0, 0, scale=2), rows(0, -2, 0))
        shaped = [(x, y, 0) for x in (1, 3) for y in (0, 2)]
        model = self.bake(document(self.SKINNED, controllers=controllers))
        self.assert_places(flat(model.faces()), shaped)
        turn = animation("turn", "hip/rz.ANGLE", [0, 1], [0, 90])
        model = self.bake(document(self.SKINNED, controllers=controllers, animations=turn))
        expected = moved(turned(moved(shaped, 0, -2, 0), 90), 0, 2, 0)
        self.assert_places(model.pose(0, 1).corners, expected)

    def test_each_instance_of_a_character_has_its_own_bones(self):
        place = '<node><translate>0 0 {}</translate><instance_node url="#one"/></node>'
        places = place.format(1) + place.format(2)
        character = f'<node id="one">{self.SKINNED.replace("hip", "bone")}</node>'
        files = document(places, controllers=skin("g"))
        library = f"<library_nodes>{character}</library_nodes><library_visual_scenes>"
        files["a.dae"] = files["a.dae"].replace("<library_visual_scenes>", library)
        expected = moved(QUAD_POINTS, 0, 2, 1) + moved(QUAD_POINTS, 0, 2, 2)
        self.assert_places(flat(self.bake(files).faces()), expected)

    def test_morphs_of_either_method(self):
        node = '<node id="a"><instance_controller url="#morph"/></node>'
        for method, base, channel in (
            ("NORMALIZED", QUAD_POINTS, "weights(1)"),
            ("RELATIVE", [(0, 0, 0)] * 4, "morph/weights(1)"),
        ):
            targets = target("x", moved(base, 4, 0, 0)) + target("z", moved(base, 0, 0, 4), [])
            text = animation("grow", channel, [0, 2], [0, 1])
            controllers = morph(method, x=0.25, z=0)
            model = self.bake(document(node, targets, controllers=controllers, animations=text))
            self.assert_places(model.pose().corners, moved(QUAD_POINTS, 1, 0, 0))
            self.assert_places(model.pose(0, 1).corners, moved(QUAD_POINTS, 1, 0, 2))

    def test_a_skin_may_wrap_a_morph(self):
        controllers = morph("NORMALIZED", x=0.5) + skin("morph")
        cut_otherwise = target("x", moved(QUAD_POINTS, 4, 0, 0), [(1, 2, 3), (1, 3, 0)])
        files = document(self.SKINNED, cut_otherwise, controllers=controllers)
        self.assert_places(flat(self.bake(files).faces()), moved(QUAD_POINTS, 2, 2, 0))
