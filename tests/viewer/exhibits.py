"""Small models for the viewer, and what it draws of them."""

import functools
import json
import math
import subprocess
from typing import NamedTuple

from iso.launcher.products import BAKER, host_program
from tests.baker.inputs import CUBE_POINTS, CUBE_TRIANGLES, Gltf, flat
from tests.support import BUILD, scratch

WIDTH, HEIGHT = 160, 120
RED, GREEN, BLUE, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)


class Exhibit(Gltf):
    def paint(self, color):
        factors = {"baseColorFactor": [*color, 1], "metallicFactor": 0}
        return self.add("materials", pbrMetallicRoughness=factors)

    def box(self, corner=(0, 0, 0), size=(1, 1, 1), color=WHITE, faces=CUBE_TRIANGLES, **more):
        mesh = self.mesh(CUBE_POINTS, flat(faces), material=self.paint(color), **more)
        return self.add("nodes", mesh=mesh, translation=corner, scale=size)

    def slide(self, name, node, end):
        """From the origin to `end`, in a second."""
        keys = {"input": self.accessor([(0,), (1,)]), "output": self.accessor([(0, 0, 0), end])}
        channel = {"sampler": 0, "target": {"node": node, "path": "translation"}}
        self.add("animations", name=name, samplers=[keys], channels=[channel])

    def camera(self, name, at, roll=0, **lens):
        kind = "orthographic" if "ymag" in lens else "perspective"
        index = self.add("cameras", name=name, type=kind, **{kind: {"znear": 0.1, **lens}})
        turn = [0, 0, math.sin(roll / 2), math.cos(roll / 2)]
        return self.add("nodes", camera=index, translation=at, rotation=turn)

    def lamp(self, at, **light):
        lights = self.setdefault("extensions", {"KHR_lights_punctual": {"lights": []}})
        lights["KHR_lights_punctual"]["lights"].append(light)
        index = len(lights["KHR_lights_punctual"]["lights"]) - 1
        self.add("nodes", translation=at, extensions={"KHR_lights_punctual": {"light": index}})

    def baked(self):
        folder = scratch()
        (folder / "model.glb").write_bytes(self.glb())
        command = [BUILD / BAKER, "--out", folder / "model.tsm", folder / "model.glb"]
        subprocess.run(command, check=True, capture_output=True)
        return folder / "model.tsm"


@functools.cache
def sliding_box():
    exhibit = Exhibit()
    box = exhibit.box(color=RED)
    exhibit.slide("to the right", box, (6, 0, 0))
    exhibit.slide("up", box, (0, 6, 0))
    return exhibit.baked()


class Picture(NamedTuple):
    result: dict
    pixels: list

    @property
    def hash(self):
        return self.result["hash"]

    @property
    def eye(self):
        return [float(x) for x in self.camera["eye"].split(",")]

    @property
    def camera(self):
        return dict(word.split("=") for word in self.result["camera"].split())

    def at(self, x, y):
        return self.pixels[y * WIDTH + x]

    def where(self, condition):
        return [(i % WIDTH, i // WIDTH) for i, rgb in enumerate(self.pixels) if condition(*rgb)]

    def extent(self, condition):
        """Left, top, right and bottom."""
        columns, rows = zip(*self.where(condition))
        return min(columns), min(rows), max(columns) + 1, max(rows) + 1


def is_red(r, g, b):
    return r > 2 * max(g, b) + 20


def run(model, **options):
    words = {"model": model, "size": f"{WIDTH}x{HEIGHT}", **options}
    command = [f"{name.replace('_', '-')}={value}" for name, value in words.items()]
    return subprocess.run([BUILD / host_program("model"), *command], capture_output=True, text=True)


def draw(model, **options):
    out = scratch() / "frame.ppm"
    finished = run(model, out=out, **options)
    if finished.returncode:
        raise AssertionError(finished.stderr)
    data = out.read_bytes()[-3 * WIDTH * HEIGHT:]
    result = json.loads(finished.stdout.splitlines()[-1])
    return Picture(result, list(zip(data[0::3], data[1::3], data[2::3])))
