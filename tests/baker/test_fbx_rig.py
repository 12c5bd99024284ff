"""FBX's animations, skins, blend shapes and cameras, as the library poses them."""

import math

from tests.baker.baked import BakerTest
from tests.baker.inputs import QUAD_POINTS, Ticks, binary_fbx, fbx_tree, text_fbx
from tests.baker.test_fbx import FACE, table
from tests.baker.test_gltf_rig import IDENTITY, moved, turned

TICKS_PER_SECOND = 46186158000
GEOMETRY, QUAD = 1001, 1002


def vectors(**named):
    kinds = {"T": "Lcl Translation", "R": "Lcl Rotation", "S": "Lcl Scaling"}
    return [
        [kinds.get(key, key), kinds.get(key, "Vector3D"), "", "A", *map(float, value)]
        for key, value in named.items()
    ]


class Scene:
    """A quad, whose node has the given properties."""

    def __init__(self, **properties):
        self.tree = fbx_tree(QUAD_POINTS, FACE)
        self.objects, self.links = self.tree[2][2], self.tree[3][2]
        self.objects[1][2].extend(table(*vectors(**properties)))

    def add(self, kind, name, subclass, children, parent=None, *slot):
        number = len(self.objects)
        label = {"AnimationStack": "AnimStack"}.get(kind, kind)
        label = "SubDeformer" if subclass in ("Cluster", "BlendShapeChannel") else label
        self.objects.append((kind, [number, (label, name), subclass], children or table()))
        if parent is not None:
            self.link(number, parent, *slot)
        return number

    def link(self, child, parent, *slot):
        self.links.append(("C", ["OP" if slot else "OO", child, parent, *slot], []))

    def node(self, name, parent=0, kind="LimbNode", **properties):
        return self.add("Model", name, kind, table(*vectors(**properties)), parent)

    def take(self, name, *span):
        ends = zip(("LocalStart", "LocalStop"), span)
        rows = [[key, "KTime", "Time", "", Ticks(t * TICKS_PER_SECOND)] for key, t in ends]
        stack = self.add("AnimationStack", name, "", table(*rows))
        self.layer = self.add("AnimationLayer", "base", "", [], stack)

    def animate(self, target, slot, **curves):
        """Each curve maps seconds to values."""
        owner = self.add("AnimationCurveNode", slot, "", [], self.layer)
        self.link(owner, target, slot)
        for axis, keys in curves.items():
            times = ("KeyTime", [[Ticks(t * TICKS_PER_SECOND) for t in keys]], [])
            values = ("KeyValueFloat", [[float(x) for x in keys.values()]], [])
            self.add("AnimationCurve", "", "", [times, values], owner, f"d|{axis}")

    def skin(self, *clusters):
        """Each is a bone, the vertices that it moves, and the offset from the mesh to the bone."""
        skin = self.add("Deformer", "skin", "Skin", [], GEOMETRY)
        for bone, vertices, offset in clusters:
            arrays = {
                "Indexes": vertices,
                "Weights": [1.0] * len(vertices),
                "Transform": [float(x) for x in (*IDENTITY[:12], *offset, 1)],
                "TransformLink": [float(x) for x in IDENTITY],
            }
            records = [(name, [values], []) for name, values in arrays.items()]
            self.link(bone, self.add("Deformer", "cluster", "Cluster", records, skin))

    def shapes(self, **channels):
        """Each is a percentage at rest, and then the offset of the whole quad in each shape."""
        deformer = self.add("Deformer", "shapes", "BlendShape", [], GEOMETRY)
        for name, (percent, *offsets) in channels.items():
            records = [("DeformPercent", [float(percent)], [])]
            channel = self.add("Deformer", f"face.{name}", "BlendShapeChannel", records, deformer)
            for offset in offsets:
                arrays = [("Indexes", [0, 1, 2, 3]), ("Normals", [0.0] * 12)]
                arrays.append(("Vertices", [float(x) for x in offset] * 4))
                self.add("Geometry", name, "Shape", [(k, [v], []) for k, v in arrays], channel)
            yield channel


class Rigs(BakerTest):
    def models(self, scene):
        return [self.bake({"a.fbx": form(scene.tree)}) for form in (text_fbx, binary_fbx)]

    def assert_poses(self, scene, *poses):
        for model in self.models(scene):
            for animation, seconds, expected in poses:
                self.assert_places(model.pose(animation, seconds).corners, expected)

    def test_takes_have_their_names_and_spans(self):
        scene = Scene()
        scene.take("Take 001")
        scene.take("Armature|Walk", 1, 4)
        scene.animate(QUAD, "Lcl Translation", X={1: 0, 3: 4})
        scene.take("mixamo.com")
        scene.animate(QUAD, "Lcl Scaling", Y={0: 1, 2: 3})
        for model in self.models(scene):
            self.assertEqual(model.pose().animations, [["Armature|Walk", 3], ["mixamo.com", 2]])
        taller = [(x, 2 * y, z) for x, y, z in QUAD_POINTS]
        self.assert_poses(scene, (0, 1, moved(QUAD_POINTS, 2, 0, 0)), (1, 1, taller))

    def test_turns_before_and_after_a_nodes_own_count_once(self):
        for extra, at_rest in ("PreRotation", 30), ("PostRotation", -30):
            scene = Scene(T=(0, 0, 2), **{extra: (0, 0, 30)})
            scene.take("turn")
            scene.animate(QUAD, "Lcl Rotation", Z={0: 0, 2: 120})
            lifted = moved(QUAD_POINTS, 0, 0, 2)
            poses = (-1, 0, turned(lifted, at_rest)), (0, 1, turned(lifted, at_rest + 60))
            self.assert_poses(scene, *poses)

    def test_a_node_with_a_pivot_keeps_what_a_take_does_not_move(self):
        scene = Scene(T=(0, 0, 2), RotationPivot=(1, 1, 0))
        scene.take("turn")
        scene.animate(QUAD, "Lcl Rotation", Z={0: 0, 2: 360})
        scene.take("slide")
        scene.animate(QUAD, "Lcl Translation", X={0: 0, 2: 4})
        about_pivot = moved(turned(moved(QUAD_POINTS, -1, -1, 2), 90), 1, 1, 0)
        self.assert_poses(scene, (0, 0.5, about_pivot), (1, 1, moved(QUAD_POINTS, 2, 0, 2)))

    def test_namesakes_move_apart(self):
        scene = Scene()
        scene.link(GEOMETRY, scene.node("part", kind="Mesh", T=(0, 0, 1)))
        scene.take("slide")
        scene.animate(QUAD, "Lcl Translation", X={0: 0, 1: 4})
        self.assert_poses(scene, (0, 1, moved(QUAD_POINTS, 4, 0, 0) + moved(QUAD_POINTS, 0, 0, 1)))

    def test_bones_place_and_bend_a_skin(self):
        scene = Scene(T=(0, 0, 9))
        hip = scene.node("hip", T=(0, 0, 1))
        knee = scene.node("knee", hip, T=(0, 0.5, 0))
        scene.skin((hip, [0], (0, 0, 0)), (knee, [2, 3], (0, -0.5, 0)))
        lower = [(0, 0, 1), (1, 0, 9)]
        self.assert_poses(scene, (-1, 0, lower + [(1, 1, 1), (0, 1, 1)]))
        scene.take("kick")
        scene.animate(knee, "Lcl Rotation", X={0: 0, 1: 90})
        self.assert_poses(scene, (0, 1, lower + [(1, 0.5, 1.5), (0, 0.5, 1.5)]))

    def test_a_skin_takes_the_geometric_transform_of_its_mesh_alone(self):
        scene = Scene(GeometricTranslation=(3, 0, 0))
        bone = scene.node("biped", GeometricTranslation=(0, 5, 0), GeometricScaling=(2, 2, 2))
        scene.skin((bone, [0, 1, 2, 3], (0, 0, 0)))
        scene.take("rise")
        scene.animate(bone, "Lcl Translation", Z={0: 0, 1: 1})
        poses = (-1, 0, moved(QUAD_POINTS, 3, 0, 0)), (0, 1, moved(QUAD_POINTS, 3, 0, 1))
        self.assert_poses(scene, *poses)

    def test_blend_shapes_have_weights_at_rest_and_keys_of_their_own(self):
        scene = Scene()
        jaw, _, brow = scene.shapes(
            jaw=(0, (9, 9, 9), (4, 0, 0)), fat=(50, (0, 4, 0)), brow=(0, (0, 0, 4))
        )
        self.assert_poses(scene, (-1, 0, moved(QUAD_POINTS, 0, 2, 0)))
        scene.take("talk")
        scene.animate(jaw, "DeformPercent", DeformPercent={0: 0, 2: 100})
        scene.animate(brow, "DeformPercent", DeformPercent={0: 0, 1: 25, 2: 0})
        self.assert_poses(scene, (0, 1, moved(QUAD_POINTS, 2, 2, 1)))
        self.assertEqual(self.models(scene)[0].pose().animations, [["talk", 2]])

    def test_a_camera_looks_along_its_x(self):
        scene = Scene()
        node = scene.node("rig:shot", kind="Camera", T=(1, 2, 3), R=(0, 90, 0))
        numbers = {"FieldOfView": 90.0, "AspectWidth": 200.0, "AspectHeight": 100.0}
        rows = [[key, "double", "", "A", value] for key, value in numbers.items()]
        scene.add("NodeAttribute", "lens", "Camera", table(*rows), node)
        for model in self.models(scene):
            (camera,) = model.pose().cameras
            self.assertEqual(camera.name, "rig:shot")
            self.assert_near(camera.eye + camera.forward + camera.up, (1, 2, 3, 0, 0, -1, 0, 1, 0))
            self.assertAlmostEqual(camera.fov, 2 * math.atan(0.5), 4)

    def test_lines_stay_with_a_far_mesh(self):
        scene = Scene()
        scene.objects[0][2][0] = ("Vertices", [[1e5 + x for p in QUAD_POINTS for x in p]], [])
        ends = [(0, 0, 0), (0, 0, 1), (0, 1, 1)]
        records = [("Points", [[1e5 + x for p in ends for x in p]], [])]
        records.append(("PointsIndex", [[0, 1, ~2]], []))
        scene.add("Geometry", "wire", "Line", records, scene.node("wire", kind="Line"))
        for model in self.models(scene):
            self.assertEqual(model.summary["lines"], 2)
            far = moved(model.pose().corners, *(x - 1e5 for x in model.origin))
            self.assert_places(far, QUAD_POINTS + ends)
