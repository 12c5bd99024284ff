"""A skinned and animated glTF model, made from formulas, for the README's picture."""

import base64
import json
import math
import struct
from collections.abc import Callable, Sequence
from typing import Any

ARMS, JOINTS, KEYS = 8, 24, 24
BONE, SECONDS = 0.12, 2
HIPS = 0.62  # Their height.

Point = tuple[float, float, float]
Surface = Callable[[float, float], Point]

document: dict[str, Any] = {"asset": {"version": "2.0"}}
data = bytearray()


def add(kind: str, **item: Any) -> int:
    document.setdefault(kind, []).append(item)
    return len(document[kind]) - 1


def accessor(rows: Sequence[Sequence[float]], code: str = "f") -> int:
    values = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
    view = add("bufferViews", buffer=0, byteOffset=len(data), byteLength=len(values))
    data.extend(values)
    form = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]
    kind = {"f": 5126, "H": 5123}[code]
    return add("accessors", bufferView=view, count=len(rows), type=form, componentType=kind)


def paint(color: Point, roughness: float, metallic: float = 0) -> int:
    factors = {"roughnessFactor": roughness, "metallicFactor": metallic}
    return add("materials", pbrMetallicRoughness={"baseColorFactor": [*color, 1], **factors})


def normal_of(surface: Surface, u: float, v: float) -> Point:
    v = min(max(v, 1e-3), 1 - 1e-3)  # A pole has none.
    here = surface(u, v)
    a, b = ([p - q for p, q in zip(surface(*to), here)] for to in ((u + 1e-4, v), (u, v + 1e-4)))
    x, y, z = (a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length


def mesh(surface: Surface, material: int, skinned: bool = False) -> int:
    """If it is skinned, its joints are spread evenly along v."""
    side = 49
    grid = [(i % side / (side - 1), i // side / (side - 1)) for i in range(side * side)]
    attributes = {
        "POSITION": accessor([surface(u, v) for u, v in grid]),
        "NORMAL": accessor([normal_of(surface, u, v) for u, v in grid]),
    }
    if skinned:
        places = [divmod(min(max(v * JOINTS - 0.5, 0), JOINTS - 1.001), 1) for _, v in grid]
        attributes["JOINTS_0"] = accessor([(int(j), int(j) + 1, 0, 0) for j, _ in places], "H")
        attributes["WEIGHTS_0"] = accessor([(1 - share, share, 0, 0) for _, share in places])
    cells = [i for i in range(side * (side - 1)) if (i + 1) % side]
    indices = accessor([(i + k,) for i in cells for k in (0, 1, side + 1, 0, side + 1, side)], "H")
    primitive = {"attributes": attributes, "indices": indices, "material": material}
    return add("meshes", primitives=[primitive])


def ball(u: float, v: float) -> Point:
    ring = math.sin(math.pi * v)
    return ring * math.sin(math.tau * u), -math.cos(math.pi * v), ring * math.cos(math.tau * u)


def arm(u: float, v: float) -> Point:
    radius = (0.3 - 0.24 * v) * math.sqrt(1 - v**40)
    return v * JOINTS * BONE, radius * math.cos(math.tau * u), radius * math.sin(math.tau * u)


def crown(u: float, v: float) -> Point:
    height = 0.12 + 0.09 * abs(u * 12 % 2 - 1)
    y = height * (1 - math.cos(math.tau * v))
    radius = 0.3 + 0.12 * y + 0.025 * math.sin(math.tau * v)
    return radius * math.sin(math.tau * u), y, radius * math.cos(math.tau * u)


def turn(axis: int, angle: float) -> list[float]:
    return [math.sin(angle / 2) * (i == axis) for i in range(3)] + [math.cos(angle / 2)]


def animate(node: int, path: str, values: Sequence[Sequence[float]]) -> None:
    swim = document["animations"][0]
    times = accessor([(SECONDS * key / KEYS,) for key in range(KEYS + 1)])
    target = {"node": node, "path": path}
    swim["channels"].append({"sampler": len(swim["samplers"]), "target": target})
    swim["samplers"].append({"input": times, "output": accessor(values)})


def wave(delay: float) -> list[float]:
    return [math.sin(math.tau * key / KEYS - delay) for key in range(KEYS + 1)]


def add_arm(number: int, shape: int) -> int:
    joints: list[int] = []
    for i in reversed(range(JOINTS)):
        below = {"children": joints[:1]} if joints else {}
        joints.insert(0, add("nodes", translation=[BONE * bool(i), 0, 0], **below))
        along = i / JOINTS
        curl = 0.05 + 0.5 * along**4 if i else -0.65
        angles = [curl + 0.16 * along * swing for swing in wave(6 * along + 2.4 * number)]
        animate(joints[0], "rotation", [turn(2, angle) for angle in angles])
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -BONE * i, 0, 0, 1) for i in range(JOINTS)]
    add("nodes", mesh=shape, skin=add("skins", joints=joints, inverseBindMatrices=accessor(binds)))
    return add("nodes", rotation=turn(1, math.tau * (number + 0.5) / ARMS), children=joints[:1])


def gltf() -> str:
    add("animations", name="swim", channels=[], samplers=[])
    skin = paint((0.8, 0.13, 0.1), 0.3)
    white = mesh(ball, paint((0.9, 0.9, 0.9), 0.2))
    black = mesh(ball, paint((0.01, 0.01, 0.02), 0.1))
    parts = [add("nodes", mesh=mesh(ball, skin), translation=[0, 0.55, 0], scale=[0.82, 0.9, 0.82])]
    for x in -0.3, 0.3:
        parts.append(add("nodes", mesh=white, translation=[x, 0.5, 0.63], scale=[0.24] * 3))
        parts.append(add("nodes", mesh=black, translation=[x + 0.05, 0.53, 0.77], scale=[0.12] * 3))
    gold = mesh(crown, paint((1, 0.72, 0.25), 0.25, metallic=1))
    parts.append(add("nodes", mesh=gold, translation=[0.16, 1.35, 0], rotation=turn(2, -0.2)))
    shape = mesh(arm, skin, skinned=True)
    body = add("nodes", children=parts + [add_arm(number, shape) for number in range(ARMS)])
    animate(body, "translation", [(0, HIPS + 0.06 * swing, 0) for swing in wave(0)])
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return json.dumps({**document, "buffers": [{"byteLength": len(data), "uri": uri}]})
