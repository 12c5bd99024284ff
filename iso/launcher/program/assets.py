"""Finds the files that --asset names, and bakes the models and images among them."""

import argparse
import base64
import json
import os
import shutil
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..baking import LACKS_LIBRARY, bake_command, is_baked
from ..messages import Failure, note, printable
from ..output import check_readable
from ..processes import run_together
from ..products import BAKER, Products
from .pack import Item, Kind

MODELS = ".gltf", ".glb", ".obj", ".ply", ".stl", ".fbx", ".dae", ".3ds", ".3mf"
IMAGES = ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".webp", ".tif", ".tiff", ".ppm", ".pgm"

MOST_BYTES = 2 << 30  # GRUB loads a module below 4 GiB, in one piece.

TRIANGLE = struct.pack("<9f6f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)


def files_under(path: str, above: Sequence[str] = ()) -> Iterator[str]:
    """Links are followed, but not round a loop. Hidden files count only if they are named."""
    if not os.path.isdir(path):
        check_readable(path)
        if not os.path.isfile(path):
            raise Failure(f"cannot take {printable(path)} as an asset: it is no ordinary file")
        yield path
    elif (real := os.path.realpath(path)) not in above:
        for name in sorted(os.listdir(path)):
            if not name.startswith("."):
                yield from files_under(os.path.join(path, name), [*above, real])


def find_assets(paths: Sequence[str]) -> dict[str, Path]:
    """Each file, by the name under which a program finds it."""
    assets = {os.path.normpath(file): Path(file) for path in paths for file in files_under(path)}
    if (total := sum(file.stat().st_size for file in assets.values())) > MOST_BYTES:
        raise Failure(f"the assets take {total >> 20:,} MiB, and the limit is {MOST_BYTES >> 20:,}")
    return assets


def needs_baking(name: str) -> bool:
    return name.lower().endswith(MODELS + IMAGES)


def wrap_image(image: Path, stem: Path) -> Path:
    """A model of one triangle with that texture, which the baker then decodes and mipmaps."""
    copy = shutil.copyfile(image, stem.with_suffix(image.suffix))
    corners: dict[str, object] = {"componentType": 5126, "count": 3, "bufferView": 0}
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}
    uri = "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()
    model: dict[str, object] = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [
            {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
        ],
        "textures": [{"source": 0}],
        "images": [{"uri": copy.name}],
        "accessors": [dict(corners, type="VEC3"), dict(corners, type="VEC2", byteOffset=36)],
        "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
        "buffers": [{"byteLength": len(TRIANGLE), "uri": uri}],
    }
    stem.with_suffix(".gltf").write_text(json.dumps(model))
    return stem.with_suffix(".gltf")


def bake_assets(
    assets: dict[str, Path], products: Products, args: argparse.Namespace, work: Path
) -> list[Item]:
    """One that cannot be baked is still a file, since the program may read it in its own way."""
    items = [Item(Kind.FILE, name, file) for name, file in assets.items()]
    items += [Item(Kind.MODEL, name, file) for name, file in assets.items() if is_baked(name)]
    folders = {str(folder) for name in assets for folder in Path(name).parents}
    for folder in sorted(folders):
        items.append(Item(Kind.FOLDER, "" if folder == "." else folder, Path(os.devnull)))
    wanted, commands = [], []
    for number, name in enumerate(filter(needs_baking, assets)):
        out = work / f"asset-{number}.tsm"
        is_image = name.lower().endswith(IMAGES)
        model = wrap_image(assets[name], out) if is_image else assets[name]
        wanted.append(Item(Kind.IMAGE if is_image else Kind.MODEL, name, out))
        commands.append(bake_command(products, args, str(model), out))
    if commands:
        products.get(BAKER)
    outcomes = run_together(commands)
    if any(outcome.status == LACKS_LIBRARY for outcome in outcomes):
        products.require("rare-textures")
        outcomes = run_together(commands)

    for item, outcome in zip(wanted, outcomes):
        summary = json.loads(outcome.output) if outcome.succeeded else {}
        if item.kind == Kind.IMAGE and not summary.get("textures"):
            note(f"tessera: warning: {printable(item.name)} is no readable image, so only a file")
        elif not summary:
            note(f"{outcome.messages}tessera: warning: so {printable(item.name)} is only a file")
        else:
            items.append(item)
            if "warning" in summary:
                note(f"tessera: {printable(item.name)}: warning: {printable(summary['warning'])}")
    return items
