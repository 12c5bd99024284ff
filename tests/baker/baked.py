"""Runs the baker, and reads what it writes by docs/tsm.md alone, without the library's loader."""

import json
import math
import struct
import subprocess
import unittest
import zlib
from collections import namedtuple
from types import SimpleNamespace

from tests.support import BUILD, scratch

BAKER = BUILD / "iso/baker/tessera-bake"
PRINT_POSE = BUILD / "tests/model/print-pose"

NONE = 0xFFFFFFFF
OPAQUE, MASK, BLEND = range(3)
REPEAT, CLAMP, MIRROR = range(3)
RED, GREEN, BLUE, YELLOW, WHITE = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFF00, 0xFFFFFFFF

Texture = namedtuple("Texture", "width height texels wrap")
Map = namedtuple("Map", "texture uv_set transform")
Material = namedtuple("Material", "color texture alpha cutoff double_sided unlit pbr emissive maps")
Vertex = namedtuple("Vertex", "position normal uv color uv2")
Draw = namedtuple("Draw", "triangles material transforms meshlets")
Stroke = namedtuple("Stroke", "vertices is_lines material")

ATTRIBUTES = [(3, "f"), (3, "f"), (2, "f"), (1, "I"), (2, "f")]


def transformed(m, point):
    return tuple(sum(m[4 * k + row] * x for k, x in enumerate((*point, 1))) for row in range(3))


def cross(a, b, c):
    """Along the normal of an anticlockwise triangle, and twice its area long."""
    u, v = ([q - p for p, q in zip(a, end)] for end in (b, c))
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


class Model:
    def __init__(self, data):
        self.bytes = data
        magic, version, checksum, size, count = struct.unpack_from("<8sIIQI", data)
        assert (magic, version, size) == (b"\x89TSM\r\n\x1a\n", 1, len(data))
        assert checksum == zlib.crc32(data[16:])
        table = struct.iter_unpack("<4sIQQ", data[32:][: 24 * count])
        self.sections = {tag.decode(): data[at:][:length] for tag, _, at, length in table}

        (info,) = self.records("INFO", "3d6f")
        self.origin, self.min, self.max = info[:3], info[3:6], info[6:]
        self.size = tuple(high - low for low, high in zip(self.min, self.max))
        self.images = self.records("IMAG", "QII")
        self.textures = [self.read_texture(*record) for record in self.records("TEXR", "3I")]
        materials = list(map(self.read_material, self.records("MATL", "4f2IfI7f" + "2I6f" * 4)))
        meshes = [self.read_mesh(*record[:7]) for record in self.records("MESH", "3Q4I6f")]
        transforms = self.records("XFRM", "16f")
        self.draws = [
            Draw(meshes[mesh][0], materials[material], transforms[first:][:count], meshes[mesh][1])
            for mesh, material, first, count in self.records("DRAW", "4I")
        ]
        self.strokes = [
            Stroke(self.read_vertices(*record[:3]), record[3], materials[record[4]])
            for record in self.records("STRK", "Q6I6f")
        ]
        self.material = (self.draws or self.strokes)[0].material
        self.vertices = [v for draw in self.draws for face in draw.triangles for v in face]

    def records(self, tag, layout):
        return list(struct.iter_unpack("<" + layout, self.sections.get(tag, b"")))

    def words(self, offset, count, kind="I"):
        return struct.unpack_from(f"<{count}{kind}", self.sections["DATA"], offset)

    def read_texture(self, image, *wrap):
        offset, width, height = self.images[image]
        return Texture(width, height, self.words(offset, width * height), wrap)

    def read_material(self, r):
        def texture(index):
            return None if index == NONE else self.textures[index]

        maps = [Map(texture(r[i]), r[i + 1], r[i:][2:8]) for i in range(15, 47, 8)]
        flags = bool(r[7] & 1), bool(r[7] & 2)
        return Material(r[:4], texture(r[4]), r[5], r[6], *flags, r[8:12], r[12:15], maps)

    def read_vertices(self, at, vertex_count, stored):
        columns = []
        for bit, (components, kind) in enumerate(ATTRIBUTES):
            arrays = []
            for _ in range(components if stored >> bit & 1 else 0):
                arrays.append(self.words(at, vertex_count, kind))
                at += 4 * (vertex_count + 16)
            columns.append(arrays[0] if len(arrays) == 1 else list(zip(*arrays)))
        return list(map(Vertex, *(column or [None] * vertex_count for column in columns)))

    def read_mesh(self, at, triangles_at, meshlets_at, vertex_count, count, meshlet_count, stored):
        vertices = self.read_vertices(at, vertex_count, stored)
        words = self.words(triangles_at, count)
        table = self.sections["DATA"][meshlets_at:][: 36 * meshlet_count]
        meshlets = list(struct.iter_unpack("<6f2I2H", table))
        triangles = [
            [vertices[base + (words[i] >> shift & 0xFF)] for shift in (0, 8, 16)]
            for *_, base, first, _, length in meshlets
            for i in range(first, first + length)
        ]
        return triangles, meshlets

    def pose(self, animation=-1, seconds=0, variant=-1):
        """As the library has it. Its `corners` are those of all the draws, in world space."""
        path = write_files({"a.tsm": self.bytes}) / "a.tsm"
        command = [PRINT_POSE, path, *map(str, (animation, seconds, variant))]
        text = subprocess.run(command, capture_output=True, check=True).stdout
        pose = json.loads(text, object_hook=lambda members: SimpleNamespace(**members))
        pose.corners = [corner for draw in pose.draws for corner in draw.positions]
        return pose

    def faces(self):
        """Every triangle's corners in world space, anticlockwise from its front."""
        for draw in self.draws:
            for m in draw.transforms:
                order = -1 if dot(cross((0, 0, 0), m[0:3], m[4:7]), m[8:11]) < 0 else 1
                for triangle in draw.triangles:
                    yield [transformed(m, vertex.position) for vertex in triangle][::order]

    def area(self):
        return sum(math.hypot(*cross(*face)) for face in self.faces()) / 2

    def front_area(self):
        """What faces +Z, less what faces away."""
        return sum(cross(*face)[2] for face in self.faces()) / 2

    def volume(self):
        """Of a closed model. It is negative if that is inside out."""
        return sum(dot(face[0], cross(*face)) for face in self.faces()) / 6

    def uv_at(self, x, y):
        for a, b, c in self.draws[0].triangles:
            corners = [(x, y, 0), a.position, b.position, c.position]
            p, pa, pb, pc = (corner[:2] + (0,) for corner in corners)
            areas = [cross(p, pb, pc)[2], cross(pa, p, pc)[2], cross(pa, pb, p)[2]]
            if min(areas) >= 0:
                return [dot(areas, values) / sum(areas) for values in zip(a.uv, b.uv, c.uv)]
        raise AssertionError(f"no triangle faces +Z at {x}, {y}")

    def texel_at(self, x, y):
        width, height, texels, _ = self.material.texture
        u, v = self.uv_at(x, y)
        return texels[int(v % 1 * height) * width + int(u % 1 * width)]


def write_files(files):
    folder = scratch()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def run_baker(*words, cwd=None):
    return subprocess.run(
        [BAKER, *words], cwd=cwd or scratch(), capture_output=True, text=True, timeout=120
    )


class BakerTest(unittest.TestCase):
    """`files` maps names to their contents, and the first is the model."""

    def attempt(self, files, options=()):
        model = write_files(files) / next(iter(files))
        out = scratch() / "out.tsm"
        return run_baker(*options, "--json", "--out", out, "--", model), out

    def bake(self, files, *options, warns=()):
        finished, out = self.attempt(files, options)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        self.assertEqual(finished.stderr.count("warning"), 1 if warns else 0, finished.stderr)
        model = Model(out.read_bytes())
        model.summary = json.loads(finished.stdout)
        for words in warns:
            self.assertIn(words, model.summary["warning"])
            self.assertIn(words, finished.stderr)
        return model

    def refuse(self, files, cause):
        finished, out = self.attempt(files)
        self.assertEqual((finished.returncode, finished.stdout), (1, ""), finished.stderr)
        lines = [line for line in finished.stderr.splitlines() if not line.startswith("baking: ")]
        self.assertEqual(len(lines), 1, lines)
        self.assertIn(cause, lines[0].partition(next(iter(files)) + ": ")[2], lines[0])
        self.assertEqual(list(out.parent.iterdir()), [])

    def assert_near(self, actual, expected, within=1e-4):
        self.assertEqual(len(actual), len(expected))
        close = all(abs(a - b) <= within for a, b in zip(actual, expected))
        self.assertTrue(close, f"{actual} is not {expected}")

    def assert_places(self, actual, expected):
        """The same points, in any order and however often each is listed."""

        def distinct(points):
            return sorted({tuple(round(x + 1e-4, 2) + 0.0 for x in point) for point in points})

        self.assertEqual(distinct(actual), distinct(expected))

    def assert_quad(self, model, within=0):
        """The unit square, facing +Z: red and green above blue and yellow, at full brightness."""
        self.assertAlmostEqual(model.front_area(), 1, 3)
        self.assert_near(model.material.color, (1, 1, 1, 1))
        self.assertEqual(model.material.alpha, OPAQUE)
        seen = [model.texel_at(x, y) for y in (0.8, 0.2) for x in (0.2, 0.8)]
        expected = struct.pack("<4I", RED, GREEN, BLUE, YELLOW)
        self.assert_near(list(struct.pack("<4I", *seen)), list(expected), within)

    def assert_cube(self, model, side=1):
        """Closed, facing outward, and with a normal of its own for each side."""
        self.assertEqual(model.summary["triangles"], 12)
        self.assertAlmostEqual(model.volume() / side**3, 1, 3)
        for triangle in model.draws[0].triangles:
            normal = cross(*(vertex.position for vertex in triangle))
            for vertex in triangle:
                self.assertAlmostEqual(dot(vertex.normal, normal) / math.hypot(*normal), 1, 4)
