"""glTF's animations, skins, morphs, cameras, lamps and variants, as the library poses them."""

import math

from tests.baker.baked import BLEND, OPAQUE, BakerTest, cross
from tests.baker.inputs import QUAD_POINTS, QUAD_TRIANGLES, Gltf, flat

IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def about_z(degrees):
    return 0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))


def turned(points, degrees):
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(c * x - s * y, s * x + c * y, z) for x, y, z in points]


def moved(points, *offset):
    return [[a + b for a, b in zip(point, offset)] for point in points]


def one_quad(**node):
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.quad(), **node)
    return gltf


class Nodes(BakerTest):
    def test_each_interpolation(self):
        gltf = one_quad()
        ends = [(0, 0, 0), (4, 0, 0)]
        curve = [(9, 9, 9), ends[0], (0, 4, 0), (0, 0, 4), ends[1], (9, 9, 9)]
        for name, rows in ("STEP", ends), ("LINEAR", ends), ("CUBICSPLINE", curve):
            gltf.animate(name, (0, "translation", name, [1, 3], rows))
        model = self.bake(gltf.files())
        self.assertEqual(model.pose().animations, [["STEP", 3], ["LINEAR", 3], ["CUBICSPLINE", 3]])
        self.assertEqual(model.summary["animations"], 3)
        for number, middle in enumerate([(0, 0, 0), (2, 0, 0), (2, 1, -1)]):
            for seconds, offset in (0, ends[0]), (2, middle), (3, ends[1]):
                self.assert_places(model.pose(number, seconds).corners, moved(QUAD_POINTS, *offset))

    def test_a_rotation_takes_the_short_way_at_an_even_pace(self):
        for end in about_z(160), [-x for x in about_z(160)]:
            gltf = one_quad()
            gltf.animate("", (0, "rotation", "LINEAR", [0, 4], [about_z(0), end]))
            self.assert_places(self.bake(gltf.files()).pose(0, 1).corners, turned(QUAD_POINTS, 40))

    def test_still_nodes_lie_between_moving_ones(self):
        gltf = one_quad(translation=[0, 0, 5])
        gltf.add("nodes", children=[0], matrix=[*IDENTITY[:12], 1, 0, 0, 1])
        gltf.add("nodes", children=[1], scale=[2, 2, 2])
        gltf.add("nodes", children=[2], translation=[0, 0, 1])
        turn = 2, "rotation", "STEP", [0], [about_z(90)]
        gltf.animate("", turn, (0, "scale", "STEP", [0], [(1, 3, 1)]))
        model = self.bake(gltf.files())
        self.assert_places(model.pose().corners, [(x, y, 11) for x in (2, 4) for y in (0, 2)])
        self.assert_places(model.pose(0).corners, [(x, y, 11) for x in (0, -6) for y in (2, 4)])
        upright = self.bake(gltf.files(), "--up", "z").pose(0).corners
        self.assert_places(upright, [(x, 11, -y) for x in (0, -6) for y in (2, 4)])

    def test_keys_that_do_not_match_their_times_are_left_out(self):
        gltf = one_quad()
        gltf.animate("", (0, "translation", "LINEAR", [0, 1], [(7, 0, 0)]))
        model = self.bake(gltf.files(), warns=["keys do not match"])
        self.assert_places(model.pose(0, 1).corners, QUAD_POINTS)


def skinned(points, indices, sets, joints, **attributes):
    """Every vertex has the same `sets` of four joints and four weights. Joint n is node n."""
    gltf = Gltf()
    gltf["nodes"] = joints
    attributes = {name: gltf.accessor([row] * len(points)) for name, row in attributes.items()}
    for n, (numbers, weights) in enumerate(sets):
        attributes[f"JOINTS_{n}"] = gltf.accessor([numbers] * len(points), "B")
        attributes[f"WEIGHTS_{n}"] = gltf.accessor([weights] * len(points))
    skin = gltf.add("skins", joints=list(range(len(joints))))
    gltf.add("nodes", mesh=gltf.mesh(points, indices, attributes), skin=skin, scale=[9, 9, 9])
    return gltf


class Deformations(BakerTest):
    ONE_JOINT = [((0, 0, 0, 0), (1, 0, 0, 0))]

    def test_eight_weights_are_made_to_add_up(self):
        sets = [((0, 1, 2, 3), (1, 1, 1, 1)), ((4, 5, 6, 7), (1, 1, 1, 1))]
        gltf = skinned(QUAD_POINTS, flat(QUAD_TRIANGLES), sets, [{} for _ in range(8)])
        gltf.animate("", (7, "translation", "STEP", [0], [(0, 0, 8)]))
        self.assert_places(self.bake(gltf.files()).pose(0).corners, moved(QUAD_POINTS, 0, 0, 1))

    def test_a_skin_of_many_tasks_turns_with_its_normals(self):
        points = [(x / 8, y / 8, 0) for y in range(64) for x in range(64)]
        cells = [64 * y + x for y in range(63) for x in range(63)]
        indices = flat((i, i + 1, i + 65, i, i + 65, i + 64) for i in cells)
        gltf = skinned(points, indices, self.ONE_JOINT, [{}], NORMAL=(0.6, 0, 0.8))
        gltf.animate("", (0, "rotation", "STEP", [0], [about_z(90)]))
        pose = self.bake(gltf.files()).pose(0)
        self.assert_places(pose.corners, turned(points, 90))
        self.assert_places(pose.draws[0].normals, [(0, 0.6, 0.8)])

    def test_a_mirrored_skin_still_faces_outward(self):
        joints = [{"scale": [-1, 1, 1]}]
        gltf = skinned(QUAD_POINTS, flat(QUAD_TRIANGLES), self.ONE_JOINT, joints, NORMAL=(0, 0, 1))
        self.assertAlmostEqual(self.bake(gltf.files()).front_area(), 1)
        gltf.animate("", (0, "translation", "STEP", [0], [(0, 0, 1)]))
        pose = self.bake(gltf.files()).pose(0)
        self.assertEqual(cross(*pose.corners[:3]), (0, 0, 1))
        self.assert_places(pose.draws[0].normals, [(0, 0, 1)])

    def test_a_joint_that_the_skin_lacks_is_refused(self):
        sets = [((3, 0, 0, 0), (1, 0, 0, 0))]
        self.refuse(skinned(QUAD_POINTS, flat(QUAD_TRIANGLES), sets, [{}]).files(), "joint")

    def test_each_node_has_weights_of_its_own(self):
        gltf = Gltf()
        targets = [{"POSITION": gltf.accessor([row] * 4)} for row in ((4, 0, 0), (0, 0, 4))]
        gltf.mesh(QUAD_POINTS, flat(QUAD_TRIANGLES), targets=targets)
        gltf["nodes"] = [{"mesh": 0, "weights": [1, 0]}, {"mesh": 0, "weights": [0, -1]}]
        gltf.animate("", (0, "weights", "LINEAR", [0, 2], [(0,), (0,), (1,), (0.5,)]))
        model, still = self.bake(gltf.files()), moved(QUAD_POINTS, 0, 0, -4)
        self.assert_places(model.pose().corners, still + moved(QUAD_POINTS, 4, 0, 0))
        self.assert_places(model.pose(0, 1).corners, still + moved(QUAD_POINTS, 2, 0, 1))


class Fixtures(BakerTest):
    def test_cameras_move_with_their_nodes(self):
        gltf = one_quad()
        gltf.add("cameras", name="wide", type="perspective", perspective={"yfov": 1.5, "znear": 1})
        gltf.add("cameras", type="orthographic", orthographic={"xmag": 4, "ymag": 3})
        gltf.add("nodes", camera=0, translation=[1, 2, 3])
        gltf.add("nodes", camera=1, name="plan", rotation=[0, 0.5**0.5, 0, 0.5**0.5])
        gltf.animate("", (1, "rotation", "STEP", [0], [about_z(90)]))
        wide, plan = self.bake(gltf.files()).pose(0).cameras
        self.assertEqual((wide.name, wide.fov, wide.half_height), ("wide", 1.5, 0))
        self.assertEqual((plan.name, plan.fov, plan.half_height), ("plan", 0, 3))
        self.assert_near(wide.eye + wide.forward + wide.up, (1, 2, 3, 0, 0, -1, -1, 0, 0))
        self.assert_near(plan.forward, (-1, 0, 0))

    def test_each_kind_of_lamp(self):
        gltf = one_quad()
        lights = [
            {"type": "point", "color": [1, 0.5, 0], "intensity": 2 * math.pi, "range": 7},
            {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
            {"type": "directional"},
        ]
        gltf["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
        for n in range(3):
            lamp = {"KHR_lights_punctual": {"light": n}}
            gltf.add("nodes", translation=[n, 2, 3], extensions=lamp)
        point, spot, sun = self.bake(gltf.files()).pose().lamps
        self.assert_near([*point.position, *point.light, point.range], (0, 2, 3, 2, 1, 0, 7))
        self.assertEqual((point.angles, spot.angles), ([0, 0], [0.25, 0.5]))
        self.assert_near(spot.direction + sun.direction, (0, 0, -1) * 2)
        self.assertEqual([lamp.inverse_square for lamp in (point, spot, sun)], [1, 1, 0])
        self.assertGreater(sun.position[2], 1000)


class Materials(BakerTest):
    def test_a_variant_may_need_attributes_that_the_usual_material_does_not(self):
        gltf = one_quad()
        red = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 0, 0, 1]})
        painted = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": gltf.texture()})
        mappings = [{"material": red, "variants": [0, 2]}, {"material": painted, "variants": [1]}]
        primitive = gltf["meshes"][0]["primitives"][0]
        primitive["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
        names = ["red", "painted", "also red", "usual"]
        gltf["extensions"] = {"KHR_materials_variants": {"variants": [{"name": n} for n in names]}}
        model = self.bake(gltf.files())
        self.assertEqual(model.pose().variants, names)
        draws = [model.pose(variant=n).draws[0] for n in range(4)]
        seen = [(round(draw.color[1]), draw.textured) for draw in draws]
        self.assertEqual(seen, [(0, 0), (1, 1), (0, 0), (1, 0)])

    def test_glass_is_blended_but_metal_lets_nothing_through(self):
        for metallic, share, mode, alpha in (0, 0.5, BLEND, 0.6), (1, 0, OPAQUE, 1):
            gltf = Gltf()
            glass = {"KHR_materials_transmission": {"transmissionFactor": 0.5}}
            gltf.quad(pbrMetallicRoughness={"metallicFactor": metallic}, extensions=glass)
            model = self.bake(gltf.files())
            self.assertEqual(model.records("GLAS", "2f2I6f")[0][:2], (share, 1))
            self.assertEqual(model.material.alpha, mode)
            self.assertAlmostEqual(model.material.color[3], alpha, 5)

    def test_tangents_are_kept_only_for_a_normal_map(self):
        for has_map in True, False:
            gltf = Gltf()
            rows = {"NORMAL": (0, 0, 1), "TANGENT": (0, 1, 0, -1)}
            attributes = {name: gltf.accessor([row] * 4) for name, row in rows.items()}
            gltf.quad(attributes, **({"normalTexture": gltf.texture()} if has_map else {}))
            model = self.bake(gltf.files())
            self.assertEqual(model.pose().draws[0].tangents, [[0, 1, 0]] * 6 * has_map)
            if has_map:
                ((offset,),) = model.records("TANG", "Q")
                self.assertEqual(model.words(offset + 3 * 4 * (4 + 16), 4, "f"), (-1,) * 4)
