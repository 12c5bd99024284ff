"""Zipped downloads, and 3MF."""

from tests.baker.baked import BLEND, OPAQUE, BakerTest
from tests.baker.inputs import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    QUAD_PNG,
    text_stl,
    textured_gltf,
    textured_quad,
    zipped,
)

CUBE_STL = text_stl(CUBE_POINTS, CUBE_TRIANGLES)


def inside(folder, files):
    return {f"{folder}{name}": content for name, content in files.items()}


def three_mf(color="#FF3300", item="", triangle=""):
    """A cube, stretched to 4 along Z."""
    points = "".join('<vertex x="%d" y="%d" z="%d"/>' % point for point in CUBE_POINTS)
    faces = "".join(f'<triangle v1="%d" v2="%d" v3="%d"{triangle}/>' % t for t in CUBE_TRIANGLES)
    kind = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
    root = f'<Relationship Id="a" Target="/3D/part.model" Type="{kind}"/>'
    model = f"""<model><resources>
<basematerials id="1"><base name="paint" displaycolor="{color}"/></basematerials>
<object id="2" pid="1" pindex="0"><mesh><vertices>{points}</vertices>
<triangles>{faces}</triangles></mesh></object></resources>
<build><item objectid="2" transform="1 0 0 0 1 0 0 0 4 0 0 0"{item}/></build></model>"""
    return zipped({"_rels/.rels": f"<Relationships>{root}</Relationships>", "3D/part.model": model})


class Zip(BakerTest):
    def test_downloads_as_they_come(self):
        quad = textured_quad()
        bare = {name: quad[name] for name in ("quad.obj", "quad.mtl")}
        litter = {"__MACOSX/a/._quad.obj": b"\0\5\x16\7", "a/.old.stl": "", "a/terms.txt": "Free."}
        for name, files in {
            "flat": quad,
            "in folders": inside("Modèle 木/v2/", quad),
            "from Windows": inside("a\\b\\", {**bare, "Textures\\QUAD.PNG": QUAD_PNG}),
            "from macOS": {**litter, "a/": "", **inside("a/", quad)},
            "in two formats": {"print/Quad.stl": CUBE_STL, **inside("render/", quad)},
            "zipped twice": {"source/quad.zip": zipped(bare), "textures/quad.png": QUAD_PNG},
            "glTF": {**textured_gltf("maps/a%20b.png").files(), "maps/a b.png": QUAD_PNG},
        }.items():
            with self.subTest(name):
                self.assert_quad(self.bake({"download": zipped(files)}))

    def test_only_the_archives_own_files_are_used(self):
        archive = zipped(textured_quad("map_Kd ../quad.png", {"notes.txt": "None."}))
        self.bake({"a.zip": archive, "quad.png": QUAD_PNG}, warns=["missing texture"])

    def test_an_archive_without_just_one_model_is_refused(self):
        for files, cause in (
            ({"lid.stl": CUBE_STL, "pot.stl": CUBE_STL}, "'lid.stl' and 'pot.stl'"),
            ({"big/a.stl": CUBE_STL, "small/a.stl": CUBE_STL}, "several models"),
            ({"quad.png": QUAD_PNG}, "no glTF"),
            ({"a.obj": zipped({"a.obj": ""})}, "another archive"),
        ):
            self.refuse({"a.zip": zipped(files)}, cause)
        self.refuse({"a.zip": zipped({"a.stl": CUBE_STL})[:100]}, "cut short")


class ThreeMf(BakerTest):
    def test_it_stands_on_z_and_has_its_colour(self):
        for name, content, alpha, mode in (
            ("a.3mf", three_mf(), 1, OPAQUE),
            ("download", three_mf("#FF330066"), 0.4, BLEND),
            ("a.zip", zipped({"files/a.3mf": three_mf()}), 1, OPAQUE),
        ):
            model = self.bake({name: content})
            self.assert_near((*model.size, model.volume()), (1, 4, 1, 4))
            self.assert_near(model.material.color, (1, 0.2, 0, alpha))
            self.assertEqual(model.material.alpha, mode)

    def test_what_is_not_read_is_named(self):
        self.bake({"a.3mf": three_mf(triangle=' pid="1" p1="0"')}, warns=["single triangles"])
        self.refuse({"a.3mf": three_mf(item=' p:path="/3D/b.model"')}, "production extension")
