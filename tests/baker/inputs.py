"""Writes small model files and images, as exporters do."""

import base64
import io
import itertools
import json
import struct
import subprocess
import zipfile
import zlib

from tests.baker.baked import BLUE, GREEN, RED, YELLOW

CUBE_POINTS = list(itertools.product((0, 1), repeat=3))
CUBE_QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
CUBE_TRIANGLES = [t for a, b, c, d in CUBE_QUADS for t in ((a, b, c), (a, c, d))]

QUAD_POINTS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
QUAD_TRIANGLES = [(0, 1, 2), (0, 2, 3)]
QUAD_OBJ = (
    "mtllib quad.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "usemtl paint\nf 1/1 2/2 3/3 4/4\n"
)


def flat(rows):
    return [value for row in rows for value in row]


def words(values, separator=" "):
    return separator.join(map(str, values))


def pack(kind, values, order="<"):
    return struct.pack(f"{order}{len(values)}{kind}", *values)


def png_of(width, height, rows, depth=8, kind=6):
    def chunk(tag, data):
        return pack("I", [len(data)], ">") + tag + data + pack("I", [zlib.crc32(tag + data)], ">")

    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def png(*rows):
    """From rows of 0xAARRGGBB."""
    rgba = [pack("I", [(c << 8 | c >> 24) & 0xFFFFFFFF for c in row], ">") for row in rows]
    return png_of(len(rows[0]), len(rows), rgba)


QUAD_PNG = png([RED, GREEN], [BLUE, YELLOW])


def converted(image, *options):
    command = ["convert", "png:-", *options]
    return subprocess.run(command, input=image, capture_output=True, check=True).stdout


def exr(*rows):
    """Uncompressed half floats, from rows of (red, green, blue)."""

    def attribute(name, kind, data):
        return f"{name}\0{kind}\0".encode() + pack("I", [len(data)]) + data

    channels = b"".join(name + b"\0" + pack("i", [1, 0, 1, 1]) for name in (b"B", b"G", b"R"))
    window = pack("i", [0, 0, len(rows[0]) - 1, len(rows) - 1])
    attributes = [
        ("channels", "chlist", channels + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", pack("f", [1])),
        ("screenWindowCenter", "v2f", pack("f", [0, 0])),
        ("screenWindowWidth", "float", pack("f", [1])),
    ]
    header = b"v/1\1\2\0\0\0" + b"".join(attribute(*a) for a in attributes) + b"\0"
    planes = [pack("e", flat(list(zip(*row))[::-1])) for row in rows]
    lines = [pack("i", [y, len(data)]) + data for y, data in enumerate(planes)]
    offsets = [len(header) + 8 * len(rows) + y * len(lines[0]) for y in range(len(rows))]
    return header + pack("Q", offsets) + b"".join(lines)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def textured_quad(material="map_Kd quad.png", files=None):
    mtl = f"newmtl paint\n{material}\n"
    return {"quad.obj": QUAD_OBJ, "quad.mtl": mtl, **(files or {"quad.png": QUAD_PNG})}


def obj(points, faces):
    lines = [f"v {words(point)}" for point in points]
    return "\n".join(lines + [f"f {words(i + 1 for i in face)}" for face in faces]) + "\n"


def text_stl(points, triangles):
    corners = ("".join(f"  vertex {words(points[i])}\n" for i in face) for face in triangles)
    facets = (f"facet normal 0 0 0\n outer loop\n{c} endloop\nendfacet\n" for c in corners)
    return f"solid part\n{''.join(facets)}endsolid part\n"


def binary_stl(points, triangles, header=b"", colors=(0,)):
    facets = (
        pack("f", [0, 0, 0, *flat(points[i] for i in face)]) + pack("H", [color])
        for face, color in zip(triangles, itertools.cycle(colors))
    )
    return header.ljust(80) + pack("I", [len(triangles)]) + b"".join(facets)


def ply(points, faces, form="ascii", number="float"):
    header = (
        f"ply\nformat {form} 1.0\nelement vertex {len(points)}\n"
        + "".join(f"property {number} {axis}\n" for axis in "xyz")
        + f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    if form == "ascii":
        rows = [*points, *((len(face), *face) for face in faces)]
        return (header + "".join(words(row) + "\n" for row in rows)).encode()
    order = ">" if "big" in form else "<"
    lists = b"".join(bytes([len(face)]) + pack("i", face, order) for face in faces)
    return header.encode() + pack(number[0], flat(points), order) + lists


def collada(points, triangles, asset=""):
    return f"""<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>{asset}</asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><color>  0.25 0.5 1 1 </color></diffuse></lambert></technique></profile_COMMON></effect>
</library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="{3 * len(points)}">{words(flat(points))}</float_array>
<technique_common><accessor source="#a" count="{len(points)}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="{len(triangles)}" material="s"><input semantic="VERTEX" source="#v" offset="0"/>
<p>{words(flat(triangles))}</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g">
<bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common>
</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


def three_ds(points, triangles):
    def chunk(tag, *parts):
        return struct.pack("<HI", tag, 6 + sum(map(len, parts))) + b"".join(parts)

    vertices = chunk(0x4110, pack("H", [len(points)]), pack("f", flat(points)))
    faces = chunk(0x4120, pack("H", [len(triangles), *flat((*t, 0) for t in triangles)]))
    return chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, b"part\0", chunk(0x4100, vertices, faces))))


def fbx_tree(points, faces, z_up=False, more=(), geometry=(), links=()):
    """Records as (name, properties, children). A list is an array, and a pair an object's name."""
    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1} if z_up else {}
    settings = [("P", [key, "int", "Integer", "", value], []) for key, value in axes.items()]
    mesh = [
        ("Vertices", [[float(x) for x in flat(points)]], []),
        ("PolygonVertexIndex", [flat((*face[:-1], ~face[-1]) for face in faces)], []),
        *geometry,
    ]
    objects = [
        ("Geometry", [1001, ("Geometry", "part"), "Mesh"], mesh),
        ("Model", [1002, ("Model", "part"), "Mesh"], [("Version", [232], [])]),
        *more,
    ]
    links = [["OO", 1002, 0], ["OO", 1001, 1002], *links]
    return [
        ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
        ("GlobalSettings", [], [("Properties70", [], settings)]),
        ("Objects", [], objects),
        ("Connections", [], [("C", link, []) for link in links]),
    ]


def text_fbx(records, top=True):
    def value(x):
        if isinstance(x, list):
            return f"*{len(x)} {{\n a: {words(x, ',')}\n}}"
        return json.dumps("::".join(x) if isinstance(x, tuple) else x)

    text = "; FBX 7.4.0 project file\n" if top else ""
    for name, properties, children in records:
        body = f" {{\n{text_fbx(children, False)}}}" if children or not properties else ""
        text += f"{name}: {words(map(value, properties), ', ')}{body}\n"
    return text


class Ticks(int):
    """A time, which FBX stores in 64 bits."""


def fbx_property(x, is_id):
    if isinstance(x, list):
        kind = "d" if isinstance(x[0], float) else "l" if isinstance(x[0], Ticks) else "i"
        data = zlib.compress(pack(kind.replace("l", "q"), x))
        return kind.encode() + pack("I", [len(x), 1, len(data)]) + data
    if isinstance(x, int):
        return b"L" + pack("q", [x]) if is_id or isinstance(x, Ticks) else b"I" + pack("i", [x])
    if isinstance(x, float):
        return b"D" + pack("d", [x])
    if isinstance(x, bytes):
        return b"R" + pack("I", [len(x)]) + x
    text = ("\0\1".join(x[::-1]) if isinstance(x, tuple) else x).encode()
    return b"S" + pack("I", [len(text)]) + text


def binary_fbx(records, version=7400):
    word = "Q" if version >= 7500 else "I"
    end = pack(word, [0, 0, 0]) + b"\0"

    def write(items, at, has_ids):
        out = b""
        for name, properties, children in items:
            data = b"".join(fbx_property(x, has_ids) for x in properties)
            start = at + len(out) + len(end) + len(name) + len(data)
            body = write(children, start, name in ("Objects", "Connections"))
            body += end if children or not properties else b""
            out += pack(word, [start + len(body), len(properties), len(data)])
            out += bytes([len(name)]) + name.encode() + data + body
        return out

    header = b"Kaydara FBX Binary  \0\x1a\0" + pack("I", [version])
    return header + write(records, len(header), False) + end


def data_uri(data, kind="application/octet-stream"):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


class Gltf(dict):
    COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
    TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self):
        super().__init__(asset={"version": "2.0"})
        self.data = b""

    def add(self, kind, **item):
        self.setdefault(kind, []).append(item)
        return len(self[kind]) - 1

    def view(self, data, **more):
        at = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=at, byteLength=len(data), **more)

    def describe(self, count, width, kind="f", **more):
        form = {"componentType": self.COMPONENTS[kind], "type": self.TYPES[width]}
        return self.add("accessors", count=count, **form, **more)

    def accessor(self, rows, kind="f", **more):
        view = self.view(pack(kind, flat(rows)))
        return self.describe(len(rows), len(rows[0]), kind, bufferView=view, **more)

    def mesh(self, points, indices=None, attributes=(), **more):
        if indices:
            more["indices"] = self.accessor([(i,) for i in indices], "I")
        positions = points if isinstance(points, int) else self.accessor(points)
        attributes = {"POSITION": positions, **dict(attributes)}
        return self.add("meshes", primitives=[{"attributes": attributes, **more}])

    def quad(self, attributes=(), **material):
        uvs = {"TEXCOORD_0": self.accessor([(x, 1 - y) for x, y, _ in QUAD_POINTS])}
        index = self.add("materials", **material)
        indices = flat(QUAD_TRIANGLES)
        return self.mesh(QUAD_POINTS, indices, {**uvs, **dict(attributes)}, material=index)

    def cube(self):
        return self.mesh(CUBE_POINTS, flat(CUBE_TRIANGLES))

    def animate(self, name, *channels):
        """Each channel is a node, a path, an interpolation, times and rows of values."""
        samplers = [
            {
                "input": self.accessor([(time,) for time in times]),
                "output": self.accessor(rows),
                "interpolation": interpolation,
            }
            for _, _, interpolation, times, rows in channels
        ]
        channels = [
            {"sampler": i, "target": {"node": node, "path": path}}
            for i, (node, path, *_) in enumerate(channels)
        ]
        self.add("animations", name=name, samplers=samplers, channels=channels)

    def texture(self, uri=data_uri(QUAD_PNG, "image/png"), **more):
        return {"index": self.add("textures", source=self.add("images", uri=uri), **more)}

    def document(self, **buffer):
        buffers = [{"byteLength": len(self.data), **buffer}, *self.get("buffers", [])]
        return json.dumps({**self, "buffers": buffers})

    def files(self):
        return {"model.gltf": self.document(uri=data_uri(self.data))}

    def glb(self):
        text = self.document().encode()
        text += b" " * (-len(text) % 4)
        body = pack("I", [len(text)]) + b"JSON" + text
        body += pack("I", [len(self.data)]) + b"BIN\0" + self.data
        return b"glTF" + pack("I", [2, 12 + len(body)]) + body


def textured_gltf(*uri):
    gltf = Gltf()
    gltf.quad(pbrMetallicRoughness={"baseColorTexture": gltf.texture(*uri)})
    return gltf
