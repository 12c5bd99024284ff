"""glTF: containers, accessors, nodes, skins and compression."""

import ctypes
import ctypes.util
import math
import subprocess

from tests.baker.baked import BakerTest
from tests.baker.inputs import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    QUAD_PNG,
    QUAD_POINTS,
    QUAD_TRIANGLES,
    Gltf,
    flat,
    pack,
    textured_gltf,
)
from tests.support import BUILD

QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]  # About Z.


def translation(x, y, z):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


def meshopt_encoded(function, data, *counts):
    encode = getattr(ctypes.CDLL(ctypes.util.find_library("meshoptimizer")), "meshopt_" + function)
    out = ctypes.create_string_buffer(4096)
    size = encode(out, ctypes.c_size_t(len(out)), data, *map(ctypes.c_size_t, counts))
    return out.raw[:size]


class Containers(BakerTest):
    def test_every_container_gives_the_same_bytes(self):
        embedded = self.bake(textured_gltf().files())
        self.assert_quad(embedded)

        binary = textured_gltf()
        binary["images"] = [{"bufferView": binary.view(QUAD_PNG), "mimeType": "image/png"}]
        loose = textured_gltf("a%20b+c%C3%A9.png")
        text = loose.document(uri="100%25+%20data.bin")
        beside = {"a b+cé.png": QUAD_PNG, "100%+ data.bin": loose.data + b"padding"}
        for files in (
            {"a.glb": binary.glb()},
            {"named wrongly.gltf": binary.glb()},
            {"download": binary.glb()},
            {"a.gltf": text, **beside},
            {"BOM.GLTF": "\ufeff" + text, **beside},
            {"wide.gltf": text.encode("utf-16"), **beside},
            {"latin.gltf": text.replace("{", '{"name":"é",', 1).encode("latin-1"), **beside},
        ):
            with self.subTest(next(iter(files))):
                self.assertEqual(self.bake(files).bytes, embedded.bytes)

    def test_a_missing_or_short_buffer_is_named(self):
        gltf = textured_gltf()
        self.refuse({"a.gltf": gltf.document(uri="gone.bin")}, "'gone.bin', and it is missing")
        files = {"a.gltf": gltf.document(uri="a.bin"), "a.bin": gltf.data[:-8]}
        self.refuse(files, "'a.bin' is cut short")

    def test_an_unsupported_required_extension_is_named(self):
        gltf = textured_gltf()
        gltf["extensionsRequired"] = ["KHR_mesh_quantization", "VENDOR_voxels"]
        self.refuse(gltf.files(), "VENDOR_voxels")

    def test_version_1_is_refused(self):
        self.refuse({"a.gltf": '{"asset": {"version": "1.0"}}'}, "export it as glTF 2.0")
        self.refuse({"a.glb": b"glTF" + pack("I", [1, 12])}, "export it as glTF 2.0")

    def test_all_that_is_left_out_shares_one_warning(self):
        gltf = textured_gltf("gone.png")
        gltf.quad()
        gltf.animate("fade", (None, "pointer", "LINEAR", [0], [(1,)]))
        gltf["extensionsUsed"] = ["KHR_materials_sheen"]
        left_out = ["gone.png", "animation of materials", "KHR_materials_sheen"]
        self.assertEqual(self.bake(gltf.files(), warns=left_out).summary["triangles"], 4)


class Accessors(BakerTest):
    def test_strips_and_fans_keep_their_winding(self):
        for mode, points in (
            (5, [(0, 1, 0), (0, 0, 0), (1, 1, 0), (1, 0, 0), (2, 1, 0), (2, 0, 0)]),
            (6, [(1, 0, 0), (2, 0, 0), (2, 1, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0)]),
        ):
            for indices in (None, range(6)):
                gltf = Gltf()
                gltf.mesh(points, indices, mode=mode)
                self.assertEqual(self.bake(gltf.files()).front_area(), 2)

    def test_quantized_positions(self):
        for kind, normalized, stored, side in (
            ("H", False, 300, 300),
            ("h", False, -2, -2),
            ("b", True, -128, -1),
            ("B", True, 51, 0.2),
            ("h", True, 32767, 1),
            ("H", True, 13107, 0.2),
        ):
            gltf = Gltf()
            points = [[stored * x for x in point] for point in QUAD_POINTS]
            gltf.mesh(gltf.accessor(points, kind, normalized=normalized), flat(QUAD_TRIANGLES))
            model = self.bake(gltf.files())
            self.assert_near((model.min[0], model.max[0]), sorted((0, side)))

    def test_interleaved_attributes(self):
        gltf = textured_gltf()
        rows = (
            pack("B", [255 * x, 255 - 255 * y, 9, 9]) + pack("f", [x, y, z])
            for x, y, z in QUAD_POINTS
        )
        view = gltf.view(b"".join(rows), byteStride=16)
        gltf["meshes"][0]["primitives"][0]["attributes"] = {
            "POSITION": gltf.describe(4, 3, bufferView=view, byteOffset=4),
            "TEXCOORD_0": gltf.describe(4, 2, "B", bufferView=view, normalized=True),
        }
        self.assert_quad(self.bake(gltf.files()))

    def test_sparse_values_replace_those_of_a_view_or_zeros(self):
        for has_view, area in ((True, 3), (False, 1.5)):
            gltf = Gltf()
            sparse = {
                "count": 2,
                "indices": {"bufferView": gltf.view(bytes([1, 2])), "componentType": 5121},
                "values": {"bufferView": gltf.view(pack("f", [3, 0, 0, 3, 1, 0]))},
            }
            view = {"bufferView": gltf.view(pack("f", flat(QUAD_POINTS)))} if has_view else {}
            gltf.mesh(gltf.describe(4, 3, sparse=sparse, **view), flat(QUAD_TRIANGLES))
            self.assertEqual(self.bake(gltf.files()).front_area(), area)

    def test_a_primitive_may_use_few_of_many_vertices(self):
        gltf = Gltf()
        gltf.mesh([(9, 9, 9)] * 20 + QUAD_POINTS, [20 + i for i in flat(QUAD_TRIANGLES)])
        model = self.bake(gltf.files())
        self.assertEqual((model.front_area(), model.max), (1, (1, 1, 0)))

    def test_what_points_outside_is_refused(self):
        gltf = Gltf()
        gltf.mesh(QUAD_POINTS, [0, 1, 4])
        self.refuse(gltf.files(), "vertex 4")
        for kind, key, value, cause in (
            ("accessors", "count", 5, "past the end"),
            ("accessors", "byteOffset", 1 << 40, "past the end"),
            ("accessors", "count", 3, "has only 3"),
            ("accessors", "bufferView", 99, "buffer view 99"),
            ("bufferViews", "buffer", 7, "buffer 7"),
            ("textures", "source", 5, "image 5"),
            ("textures", "sampler", 2, "sampler 2"),
        ):
            gltf = textured_gltf()
            gltf[kind][0][key] = value
            self.refuse(gltf.files(), cause)

    def test_meshopt_compression(self):
        gltf = Gltf()

        def compressed(data, count, stride, **how):
            view = gltf.view(data)
            packed = {**gltf["bufferViews"][view], "count": count, "byteStride": stride}
            extension = {"EXT_meshopt_compression": {**packed, **how}}
            size = count * stride
            return gltf.add("bufferViews", buffer=1, byteLength=size, extensions=extension)

        # The exponential filter's words: a mantissa of 0 or 1 with an exponent of 1.
        points = pack("I", [1 << 24 | x for x in flat(CUBE_POINTS)])
        points = meshopt_encoded("encodeVertexBuffer", points, 8, 12)
        indices = meshopt_encoded("encodeIndexBuffer", pack("I", flat(CUBE_TRIANGLES)), 36)
        vertex_view = compressed(points, 8, 12, mode="ATTRIBUTES", filter="EXPONENTIAL")
        gltf.mesh(gltf.describe(8, 3, bufferView=vertex_view))
        index_view = compressed(indices, 36, 2, mode="TRIANGLES")
        primitive = gltf["meshes"][0]["primitives"][0]
        primitive["indices"] = gltf.describe(36, 1, "H", bufferView=index_view)
        gltf.add("buffers", byteLength=4096)
        gltf["extensionsRequired"] = ["EXT_meshopt_compression"]
        self.assert_cube(self.bake({"a.glb": gltf.glb()}), side=2)

        gltf.data = bytes(len(gltf.data))
        self.refuse({"a.glb": gltf.glb()}, "meshopt data is damaged")

    def test_draco_compression(self):
        packed = subprocess.check_output([BUILD / "tests/baker/draco-cube"])
        gltf = Gltf()
        how = {"bufferView": gltf.view(packed), "attributes": {"POSITION": 0}}
        gltf.mesh(gltf.describe(8, 3), extensions={"KHR_draco_mesh_compression": how})
        gltf["meshes"][0]["primitives"][0]["indices"] = gltf.describe(36, 1, "H")
        gltf["extensionsRequired"] = ["KHR_draco_mesh_compression"]
        self.assert_cube(self.bake(gltf.files()))

        gltf["bufferViews"][0]["byteLength"] //= 2
        self.refuse(gltf.files(), "Draco data is damaged")


class Nodes(BakerTest):
    def test_a_hierarchy_in_the_default_scene(self):
        gltf = Gltf()
        child = gltf.add("nodes", mesh=gltf.cube(), matrix=translation(1, 0, 0))
        pose = {"translation": [0, 0, 5], "rotation": QUARTER_TURN, "scale": [2, 1, 1]}
        gltf.add("scenes", nodes=[gltf.add("nodes", mesh=gltf.quad())])
        gltf["scene"] = gltf.add("scenes", nodes=[gltf.add("nodes", children=[child], **pose)])
        model = self.bake(gltf.files())
        self.assert_near(model.min + model.max, (-1, 2, 5, 0, 4, 6))
        self.assertEqual(model.summary["triangles"], 12)

    def test_a_shared_mesh_is_stored_once_even_if_mirrored(self):
        gltf = Gltf()
        gltf.add("nodes", mesh=gltf.cube())
        gltf.add("nodes", mesh=0, scale=[-1, 1, 1], translation=[-1, 0, 0])
        model = self.bake(gltf.files())
        self.assertEqual([len(draw.transforms) for draw in model.draws], [2])
        self.assertEqual(model.summary["triangles"], 24)
        self.assertAlmostEqual(model.volume(), 2)

    def test_gpu_instances_lie_within_their_node(self):
        gltf = Gltf()
        attributes = {
            "TRANSLATION": gltf.accessor([(0, 0, 0), (10, 0, 0)]),
            "ROTATION": gltf.accessor([(0, 0, 0, 127), (0, 0, 90, 90)], "b", normalized=True),
            "SCALE": gltf.accessor([(1, 1, 1), (3, 1, 1)]),
        }
        copies = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
        gltf.add("nodes", mesh=gltf.cube(), scale=[2, 2, 2], extensions=copies)
        model = self.bake(gltf.files())
        self.assertEqual(len(model.draws[0].transforms), 2)
        self.assert_near(model.max, (20, 6, 2))

    def test_a_skin_stands_in_its_rest_pose_wherever_its_node_is(self):
        gltf = Gltf()
        attributes = {
            "JOINTS_0": gltf.accessor([(0, 1, 0, 0)] * 4, "B"),
            "WEIGHTS_0": gltf.accessor([(1, 0, 0, 0)] * 2 + [(0.5, 0.5, 0, 0)] * 2),
        }
        tip = gltf.add("nodes", translation=[0, 5, 0])
        root = gltf.add("nodes", translation=[7, 0, 0], children=[tip])
        binds = gltf.accessor([translation(0, 0, 0), translation(0, -1, 0)])
        skin = gltf.add("skins", joints=[root, tip], inverseBindMatrices=binds)
        gltf.add("nodes", mesh=gltf.quad(attributes), skin=skin, translation=[0, 0, 99])
        model = self.bake(gltf.files())
        self.assert_near(model.min + model.max, (7, 0, 0, 8, 3, 0))

    def test_morph_targets_take_their_default_weights(self):
        gltf = Gltf()
        gltf.mesh(QUAD_POINTS, [0, 1, 2], targets=[{"POSITION": gltf.accessor([(0, 0, 4)] * 4)}])
        gltf["meshes"][0]["weights"] = [0.25]
        gltf["nodes"] = [{"mesh": 0}, {"mesh": 0, "weights": [1]}]
        model = self.bake(gltf.files())
        self.assertEqual((model.min[2], model.max[2]), (1, 4))

    def test_a_far_node_keeps_its_place_in_the_origin(self):
        gltf = Gltf()
        gltf.add("nodes", mesh=gltf.cube(), translation=[4e8 + 0.25, 0, 0])
        model = self.bake(gltf.files())
        self.assert_cube(model)
        self.assertEqual(model.origin[0] + model.min[0], 4e8 + 0.25)

    def test_a_cycle_is_refused(self):
        gltf = Gltf()
        gltf.update(nodes=[{"children": [1]}, {"children": [0]}], scenes=[{"nodes": [0]}])
        self.refuse(gltf.files(), "its own ancestor")
