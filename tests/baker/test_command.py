"""The baker's command line, its refusals and limits, and the shape of what it writes."""

import json
import os
import random

from tests.baker.baked import BakerTest, run_baker, write_files
from tests.baker.inputs import (
    CUBE_POINTS,
    QUAD_PNG,
    QUAD_POINTS,
    Gltf,
    flat,
    obj,
    ply,
    textured_gltf,
    textured_quad,
)
from tests.support import TRIANGLE_OBJ


def shuffled_grid(side):
    points = [(x, y, 0) for y in range(side + 1) for x in range(side + 1)]
    corners = [y * (side + 1) + x for y in range(side) for x in range(side)]
    up = side + 1
    faces = [f for i in corners for f in ((i, i + 1, i + up + 1), (i, i + up + 1, i + up))]
    random.Random(1).shuffle(faces)
    return points, faces


class Command(BakerTest):
    def test_wrong_usage(self):
        for words in "", "a.obj", "--out a", "--up x --out a b", "--out a b c", "--fast --out a b":
            finished = run_baker(*words.split())
            self.assertEqual(finished.returncode, 2, words)
            self.assertIn("usage", finished.stderr)

    def test_a_check_takes_no_baking_choices(self):
        for words in "--up z", "--double-sided":
            self.assertEqual(run_baker("--check", *words.split(), "a.tsm").returncode, 2)

    def test_the_summary_and_its_check_agree(self):
        folder = write_files(textured_quad())
        baked = run_baker("--json", "--out", "a.tsm", "quad.obj", cwd=folder)
        size = (folder / "a.tsm").stat().st_size
        counts = {"triangles": 2, "materials": 1, "textures": 1, "bytes": size}
        expected = {"event": "bake", **counts, "memory_mib": 192, "pbr": False}
        self.assertEqual(json.loads(baked.stdout), expected)
        self.assertRegex(baked.stderr, r"^quad.obj: 2 triangles, 1 material, 1 texture, .*192 MiB")
        self.assertEqual(run_baker("--check", "--json", "a.tsm", cwd=folder).stdout, baked.stdout)

        (folder / "a.tsm").write_bytes((folder / "a.tsm").read_bytes()[:-1] + b"?")
        damaged = run_baker("--check", "a.tsm", cwd=folder)
        self.assertEqual(damaged.returncode, 1)
        self.assertRegex(damaged.stderr, "a.tsm: .*checksum")

    def test_names_stay_text(self):
        name = "-$(x) \"a';{b},\né\x1b[2J%s.obj"
        folder = write_files({name: 'mtllib "\\\x07%n\n' + TRIANGLE_OBJ})
        finished = run_baker("--json", "--out", name + ".tsm", "--", name, cwd=folder)
        self.assertIn("%n", json.loads(finished.stdout)["warning"])
        self.assertRegex(finished.stderr, r"\A([^\x00-\x1f]+\n){2}\Z")
        self.assertCountEqual(os.listdir(folder), [name, name + ".tsm"])

    def test_a_failure_loses_nothing(self):
        folder = write_files({"a.obj": TRIANGLE_OBJ, "bad.obj": "v 1", "old.tsm": "old"})
        os.mkfifo(folder / "pipe")
        for out, model, cause in (
            ("old.tsm", "bad.obj", "line 1"),
            ("old.tsm", "gone.obj", "No such file"),
            ("old.tsm", ".", "folder"),
            ("old.tsm", "pipe", "not a regular file"),
            ("pipe", "a.obj", "not a regular file"),
            ("./a.obj", "a.obj", "the model itself"),
            ("gone/a.tsm", "a.obj", "gone/a.tsm"),
        ):
            finished = run_baker("--out", out, model, cwd=folder)
            self.assertEqual(finished.returncode, 1)
            self.assertRegex(finished.stderr, rf"\Atessera: {model}: .*{cause}.*\n\Z")
        self.assertEqual((folder / "old.tsm").read_text(), "old")
        self.assertEqual((folder / "a.obj").read_text(), TRIANGLE_OBJ)
        self.assertEqual(len(os.listdir(folder)), 4)


class Refusals(BakerTest):
    def test_wrong_files(self):
        for name, content, cause in (
            ("a.glb", "", "empty"),
            ("a.glb", textured_gltf().glb()[:-9], "cut short"),
            ("a.gltf", textured_gltf().document()[:-9], "cut short"),
            ("a.gltf", '{"name": "a"}', "not glTF"),
            ("a.gltf", '{"asset": {"version": "2.0"}}', "no faces, lines or points"),
            ("a.blend", b"\x28\xb5\x2f\xfd", "export it as glTF Binary"),
            ("a.obj", "BLENDER-v300", "export it as glTF Binary"),
            ("a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
            ("a.glb", "\n<!doctype html><html>", "web page"),
            ("a.zip", b"PK\3\4", "cut short"),
            ("a.3mf", "Some words.", "not a 3MF"),
            ("a.obj", QUAD_PNG, "an image"),
            ("a.txt", "Some words.", "OBJ, PLY, STL"),
            ("a.obj", "Some words.", "not an OBJ"),
            ("a.ply", "Some words.", "not a PLY"),
            ("a.stl", "Some words.", "not an STL"),
            ("a.dae", "Some words.", "not a Collada"),
            ("a.3ds", "Some words.", "not a 3DS"),
            ("a.fbx", "Some words.", "not an FBX"),
            ("a.tsm", self.bake(textured_quad()).bytes, "already baked"),
            ("a.obj", obj(CUBE_POINTS, []) + "curv 0 1 1 2 3 4", "only free-form curves"),
            ("a.ply", ply([], []), "no vertices"),
            ("a.obj", obj([(1, 2, 3)], [(0, 0, 0)]), "one point"),
        ):
            with self.subTest(name=name, cause=cause):
                self.refuse({name: content}, cause)

    def test_the_triangle_limit(self):
        gltf = Gltf()
        for _ in range(2):
            gltf.mesh(gltf.describe(90_000_000, 3))
        self.refuse(gltf.files(), "limit of 50000000 triangles")
        huge = ply(QUAD_POINTS, [(0, 1, 2)]).replace(b"face 1", b"face 50000001")
        self.refuse({"a.ply": huge}, "limit of 50000000 triangles")

    def test_the_instance_limits(self):
        for corners, count, cause in ((3, 1_000_001, "1000000 inst"), (3000, 500_001, "500000000")):
            gltf = Gltf()
            copies = {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": gltf.describe(count, 3)}}}
            gltf.add("nodes", mesh=gltf.mesh(gltf.describe(corners, 3)), extensions=copies)
            self.refuse(gltf.files(), "limit of " + cause)

        crowd = Gltf()
        crowd.cube()
        crowd["meshes"][0]["primitives"] *= 1001
        crowd["nodes"] = [{"mesh": 0}] * 1000
        self.refuse(crowd.files(), "limit of 1000000 instances")

        doubling = Gltf()
        doubling["nodes"] = [{"children": [i + 1] * 2} for i in range(40)] + [{}]
        self.refuse(doubling.files(), "limit of 1000000 instances")

    def test_the_depth_limit(self):
        def chain(depth):
            gltf = Gltf()
            gltf["nodes"] = [{"children": [i]} for i in range(1, depth)] + [{"mesh": gltf.cube()}]
            return gltf.files()

        self.assert_cube(self.bake(chain(1000)))
        self.refuse(chain(1001), "limit of 1000")


class Meshlets(BakerTest):
    def test_they_are_full_and_compact_and_always_the_same(self):
        points, faces = shuffled_grid(100)
        files = {"a.ply": ply(points, faces, "binary_little_endian")}
        model = self.bake(files)
        (draw,) = model.draws
        stored = [[vertex.position for vertex in triangle] for triangle in draw.triangles]
        self.assertEqual(sorted(stored), sorted([points[i] for i in face] for face in faces))
        self.assertGreater(len(faces) / len(draw.meshlets), 85)  # A square one has 98.
        boxes = sum((m[3] - m[0]) * (m[4] - m[1]) for m in draw.meshlets)
        self.assertLess(boxes, 2 * 100 * 100)
        for *bounds, _, first, _, count in draw.meshlets:
            axes = list(zip(*flat(stored[first:][:count])))
            self.assertEqual(bounds, [*map(min, axes), *map(max, axes)])

        cpus = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cpus)
        os.sched_setaffinity(0, [min(cpus)])
        self.assertEqual(self.bake(files).bytes, model.bytes)

    def test_parts_that_lie_far_apart_do_not_share_one(self):
        points = [(x + 1000 * part, y, 0) for part in range(2) for x, y, _ in QUAD_POINTS]
        (draw,) = self.bake({"a.obj": obj(points, [range(4), range(4, 8)])}).draws
        self.assertEqual([m[3] - m[0] for m in draw.meshlets], [1, 1])

    def test_a_blended_mesh_keeps_its_order(self):
        points, faces = shuffled_grid(92)
        gltf = Gltf()
        gltf.mesh(points, flat(faces), material=gltf.add("materials", alphaMode="BLEND"))
        triangles = self.bake({"a.glb": gltf.glb()}).draws[0].triangles
        stored = [vertex.position for vertex in flat(triangles)]
        self.assertTrue(stored == [points[i] for i in flat(faces)])
