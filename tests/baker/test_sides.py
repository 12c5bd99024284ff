"""Whether the backs of faces are drawn."""

from tests.baker.baked import BakerTest
from tests.baker.inputs import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    Gltf,
    binary_stl,
    collada,
    fbx_tree,
    flat,
    obj,
    ply,
    text_fbx,
    three_ds,
)

LIDLESS = CUBE_TRIANGLES[2:]
INSIDE_OUT = [triangle[::-1] for triangle in CUBE_TRIANGLES]
WRITERS = {"a.obj": obj, "a.ply": ply, "a.stl": binary_stl, "a.3ds": three_ds}


class Sides(BakerTest):
    def is_double(self, files, *flags):
        (sides,) = {draw.material.double_sided for draw in self.bake(files, *flags).draws}
        return sides

    def test_only_a_closed_outward_model_is_single_sided(self):
        one_turned = INSIDE_OUT[:1] + CUBE_TRIANGLES[1:]
        for name, write in WRITERS.items():
            for faces in CUBE_TRIANGLES, LIDLESS, INSIDE_OUT, one_turned:
                with self.subTest(name=name, faces=faces):
                    double = self.is_double({name: write(CUBE_POINTS, faces)})
                    self.assertEqual(double, faces is not CUBE_TRIANGLES)

    def test_a_small_inverted_part_counts_beside_a_large_sound_one(self):
        points = CUBE_POINTS + [[5 + 9 * x for x in point] for point in CUBE_POINTS]
        large = [[8 + i for i in triangle] for triangle in CUBE_TRIANGLES]
        self.assertTrue(self.is_double({"a.obj": obj(points, INSIDE_OUT + large)}))
        self.assertFalse(self.is_double({"a.obj": obj(points, CUBE_TRIANGLES + large)}))

    def test_a_solid_may_have_several_materials(self):
        text = "mtllib a.mtl\n" + obj(CUBE_POINTS, LIDLESS) + "usemtl lid\n"
        files = {"a.obj": text + obj([], CUBE_TRIANGLES[:2]), "a.mtl": "newmtl lid\nKd 1 0 0\n"}
        self.assertFalse(self.is_double(files))

    def test_a_format_that_states_sides_is_believed(self):
        gltf = Gltf()
        gltf.mesh(CUBE_POINTS, flat(LIDLESS))
        self.assertFalse(self.is_double(gltf.files()))
        self.assertFalse(self.is_double({"a.dae": collada(CUBE_POINTS, LIDLESS)}))
        self.assertFalse(self.is_double({"a.fbx": text_fbx(fbx_tree(CUBE_POINTS, LIDLESS))}))

    def test_the_flags_win(self):
        self.assertFalse(self.is_double({"a.obj": obj(CUBE_POINTS, LIDLESS)}, "--single-sided"))
        closed = {"a.stl": binary_stl(CUBE_POINTS, CUBE_TRIANGLES)}
        self.assertTrue(self.is_double(closed, "--double-sided"))
        gltf = Gltf()
        gltf.quad(doubleSided=True)
        self.assertFalse(self.is_double(gltf.files(), "--single-sided"))
