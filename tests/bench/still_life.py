"""A small glTF model that needs every part of the PBR shader, and casts shadows."""

import json
import math
import struct
import subprocess

TEXELS = 32


def write_image(path, texel):
    """`texel` maps two waves, one along u and one along v, to four values from 0 to 1."""
    waves = [0.5 + 0.5 * math.sin(4 * math.pi * i / TEXELS) for i in range(TEXELS)]
    pixels = bytes(round(255 * value) for v in waves for u in waves for value in texel(u, v))
    command = ["convert", "-size", f"{TEXELS}x{TEXELS}", "-depth", "8", "rgba:-", f"png32:{path}"]
    subprocess.run(command, input=pixels, check=True)


IMAGES = [
    lambda u, v: (0.3 + 0.6 * u, 0.6, 0.3 + 0.6 * v, (u + v) / 2),  # A colour, with holes.
    lambda u, v: (0.2 + 0.8 * u * v, 0.3 + 0.7 * v, u, 1),  # Occlusion, roughness and metal.
    lambda u, v: (0.2 + 0.6 * u, 0.2 + 0.6 * v, 0.9, 1),  # Normals.
]
COLOR, PACKED, BUMPS = ({"index": index} for index in range(3))
TURNED = {"extensions": {"KHR_texture_transform": {"rotation": 0.6, "scale": [2, 1]}}}

MATERIALS = [
    {
        "pbrMetallicRoughness": {"baseColorTexture": COLOR, "metallicRoughnessTexture": PACKED},
        "occlusionTexture": {**PACKED, "strength": 0.7},
        "normalTexture": {**BUMPS, **TURNED, "scale": 1.5},
    },
    {
        "pbrMetallicRoughness": {"baseColorTexture": COLOR, "metallicFactor": 0},
        "alphaMode": "MASK",
        "normalTexture": BUMPS,
        "doubleSided": True,
    },
    {
        "pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.5, 0.8, 1], "roughnessFactor": 0.4},
        "occlusionTexture": {**PACKED, "texCoord": 1},
        "emissiveTexture": COLOR,
        "emissiveFactor": [0.6, 0.3, 0.1],
    },
]

# The ground, and two squares above it. The masked one is upside down, so its back shows.
PLACES = [
    {"scale": [2, 2, 2]},
    {"translation": [0.8, 0.4, 0.8], "scale": [0.7, 0.7, 0.7], "rotation": [1, 0, 0, 0]},
    {"translation": [-0.9, 0.5, 0.3], "scale": [0.6, 0.6, 0.6]},
]

SQUARE = [(-1, -1), (-1, 1), (1, 1), (-1, -1), (1, 1), (1, -1)]
ATTRIBUTES = {
    "POSITION": [(x, 0, z) for x, z in SQUARE],
    "NORMAL": [(0, 1, 0)] * len(SQUARE),
    "TEXCOORD_0": [(x / 2, z / 2) for x, z in SQUARE],
    "TEXCOORD_1": [(z, x / 3) for x, z in SQUARE],
    "TANGENT": [(0.6, 0, 0.8, -1)] * len(SQUARE),
}


def write_still_life(folder):
    for index, texel in enumerate(IMAGES):
        write_image(folder / f"{index}.png", texel)
    data, views, accessors = b"", [], []
    for rows in ATTRIBUTES.values():
        values = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        accessors.append({"bufferView": len(views), "componentType": 5126, "count": len(rows),
                          "type": f"VEC{len(rows[0])}"})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(values)})
        data += values
    (folder / "square.bin").write_bytes(data)

    attributes = {name: index for index, name in enumerate(ATTRIBUTES)}
    squares = range(len(PLACES))
    bare = {name: index for name, index in attributes.items() if name != "TANGENT"}
    primitives = [{"attributes": attributes if i else bare, "material": i} for i in squares]
    model = folder / "still-life.gltf"
    model.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_texture_transform"],
        "scenes": [{"nodes": list(squares)}],
        "nodes": [{"mesh": i, **PLACES[i]} for i in squares],
        "meshes": [{"primitives": [primitive]} for primitive in primitives],
        "materials": MATERIALS,
        "textures": [{"source": index} for index in range(len(IMAGES))],
        "images": [{"uri": f"{index}.png"} for index in range(len(IMAGES))],
        "buffers": [{"uri": "square.bin", "byteLength": len(data)}],
        "bufferViews": views,
        "accessors": accessors,
    }))
    return model
