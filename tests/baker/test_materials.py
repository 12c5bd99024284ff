"""Materials and textures, in glTF and in MTL."""

import json
import os
from unittest import mock

from tests.baker.baked import (
    BLEND,
    BLUE,
    CLAMP,
    GREEN,
    MASK,
    MIRROR,
    OPAQUE,
    RED,
    REPEAT,
    WHITE,
    YELLOW,
    BakerTest,
    dot,
    write_files,
)
from tests.baker.inputs import (
    QUAD_PNG,
    Gltf,
    converted,
    data_uri,
    exr,
    pack,
    png,
    png_of,
    textured_gltf,
    textured_quad,
)

HALF_IN_SRGB = 0.735357
KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n"
CUTOUT = png([RED, 0], [0, YELLOW])


class GltfMaterials(BakerTest):
    def quad(self, attributes=lambda gltf: {}, **material):
        gltf = Gltf()
        gltf.quad(attributes(gltf), **material)
        return self.bake(gltf.files())

    def test_no_material_is_white(self):
        gltf = Gltf()
        gltf.cube()
        model = self.bake(gltf.files())
        self.assertEqual(model.material.color, (1, 1, 1, 1))
        self.assert_cube(model)

    def test_factors_are_encoded_but_alpha_is_not(self):
        factor = {"baseColorFactor": [0.5, 0.002, 1, 0.5]}
        model = self.quad(pbrMetallicRoughness=factor, alphaMode="BLEND", doubleSided=True)
        self.assert_near(model.material.color, (HALF_IN_SRGB, 0.02584, 1, 0.5))
        self.assertEqual((model.material.alpha, model.material.double_sided), (BLEND, True))
        masked = self.quad(alphaMode="MASK", alphaCutoff=0.25).material
        self.assertEqual((masked.alpha, masked.cutoff, masked.double_sided), (MASK, 0.25, False))

    def test_only_what_a_material_reads_is_stored(self):
        model = self.quad(
            lambda gltf: {"COLOR_0": gltf.accessor([(1, 1, 1, 0.5)] * 4)},
            extensions={"KHR_materials_unlit": {}},
        )
        self.assertTrue(model.material.unlit)
        self.assertEqual(model.vertices[0][1:], (None, None, None, None))

    def test_one_vertex_colour_becomes_the_materials_and_is_opaque(self):
        model = self.quad(
            lambda gltf: {"COLOR_0": gltf.accessor([(1, 0.5, 0)] * 4)}, alphaMode="BLEND"
        )
        self.assert_near(model.material.color, (1, HALF_IN_SRGB, 0, 1), 1 / 255)
        self.assertIsNone(model.vertices[0].color)

    def test_welding_keeps_an_edge_between_colours(self):
        gltf = Gltf()
        red_then_blue = [(255, 0, 0, 255)] * 3 + [(0, 0, 255, 255)] * 3
        colors = gltf.accessor(red_then_blue, "B", normalized=True)
        points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0), (1, 1, 0), (0, 1, 0)]
        gltf.mesh(points, attributes={"COLOR_0": colors})
        faces = self.bake(gltf.files()).draws[0].triangles
        self.assertCountEqual([{v.color for v in face} for face in faces], [{RED}, {BLUE}])

    def test_samplers_share_one_image(self):
        gltf = Gltf()
        sampler = gltf.add("samplers", wrapS=33071, wrapT=33648)
        base = {"baseColorTexture": gltf.texture(sampler=sampler)}
        gltf.quad(pbrMetallicRoughness=base, emissiveTexture=gltf.texture())
        model = self.bake(gltf.files())
        self.assertEqual([t.wrap for t in model.textures], [(CLAMP, MIRROR), (REPEAT, REPEAT)])
        self.assertEqual((len(model.images), model.summary["textures"]), (1, 1))

    def test_each_map_keeps_its_uv_set_and_transform(self):
        def moved(**transform):
            return {**gltf.texture(), "extensions": {"KHR_texture_transform": transform}}

        def read_at(index):
            _, uv_set, t = model.material.maps[index]
            uv = (*(corner.uv2 if uv_set else corner.uv), 1)
            return dot(t[:3], uv), dot(t[3:], uv)

        gltf = Gltf()
        base = moved(offset=[10, 20], rotation=1.5707963, scale=[2, 3])
        gltf.quad(
            {"TEXCOORD_1": gltf.accessor([(5, 6)] * 4)},
            pbrMetallicRoughness={"baseColorTexture": base, "metallicRoughnessTexture": base},
            normalTexture={**moved(scale=[4, 4]), "scale": 0.5},
            occlusionTexture={**gltf.texture(), "texCoord": 1, "strength": 0.25},
            emissiveTexture=moved(texCoord=1, offset=[1, 1]),
            emissiveFactor=[1, 0.5, 0],
            extensions={"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
        )
        model = self.bake(gltf.files())
        corner = next(v for v in model.vertices if v.position == (1, 0, 0))  # Its UV is 1, 1.
        self.assert_near(corner.uv, (13, 18))
        for index, expected in enumerate([(13, 18), (4, 4), (5, 6), (6, 7)]):
            self.assert_near(read_at(index), expected)
        self.assertEqual(model.material.pbr + model.material.emissive, (1, 1, 0.5, 0.25, 2, 1, 0))
        self.assertTrue(model.summary["pbr"])

    def test_specular_glossiness_gives_its_diffuse_texture(self):
        gltf = Gltf()
        older = {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": gltf.texture()}}
        gltf.quad(extensions=older)
        gltf["extensionsRequired"] = list(older)
        self.assert_quad(self.bake(gltf.files()))

    def test_embedded_webp(self):
        webp = converted(QUAD_PNG, "-define", "webp:lossless=true", "webp:-")
        gltf = textured_gltf(data_uri(webp, "image/webp"))
        gltf["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
        model = self.bake(gltf.files())
        self.assert_quad(model)
        self.assertFalse(model.summary["pbr"])

    def test_ktx2_needs_its_fallback_image(self):
        gltf = textured_gltf()
        packed = {"KHR_texture_basisu": {"source": gltf.add("images", uri="wood.ktx2")}}
        gltf["textures"][0]["extensions"] = packed
        self.assert_quad(self.bake({**gltf.files(), "wood.ktx2": KTX2}))
        del gltf["textures"][0]["source"]
        self.refuse({**gltf.files(), "wood.ktx2": KTX2}, "'wood.ktx2' is KTX2")
        self.refuse(textured_quad("map_Kd wood", {"wood": KTX2}), "with PNG, JPEG or WebP")

    def test_bare_nan_and_infinity_give_way_to_defaults(self):
        gltf = textured_gltf()
        gltf["accessors"][0].update(min=[float("nan")] * 2, max=[float("-inf")] * 2)
        gltf["extras"] = {"range": [[float("inf")]]}
        gltf["images"] = [{"uri": 'a "NaN" Infinity.png'}]
        image = {'a "NaN" Infinity.png': QUAD_PNG}
        self.assert_quad(self.bake({**gltf.files(), **image}))
        gltf["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0, float("nan"), 0, 1]
        place = "materials[0].pbrMetallicRoughness.baseColorFactor, which has NaN"
        self.assert_quad(self.bake({"a.glb": gltf.glb(), **image}, warns=[place]))

    def test_null_or_text_among_numbers_is_named(self):
        for stray, word in (None, "null"), ("n/a", "text"):
            gltf = textured_gltf()
            gltf["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0, stray, 0, 1]
            self.assert_quad(self.bake(gltf.files(), warns=[f"baseColorFactor, which has {word}"]))

    def test_whole_numbers_may_have_a_decimal_point(self):
        gltf = textured_gltf()
        gltf.add("scenes", nodes=[gltf.add("nodes", mesh=0)])
        pointed = json.loads(gltf.files()["model.gltf"], parse_int=float)
        self.assert_quad(self.bake({"model.gltf": json.dumps(pointed)}))

    def test_a_missing_emissive_map_does_not_light_the_whole_surface(self):
        gltf = Gltf()
        gltf.quad(emissiveTexture=gltf.texture("gone.png"), emissiveFactor=[1, 1, 1])
        self.assertEqual(self.bake(gltf.files(), warns=["gone.png"]).material.emissive, (0, 0, 0))


class MtlMaterials(BakerTest):
    def test_a_textured_quad_as_exporters_write_it(self):
        for lines in (
            "map_Kd quad.png",
            "Kd 0 0 0\nmap_Kd quad.png",
            "Kd 1,0 1,0 1,0 # White\nPr 0.5\naniso 0\nanisor 0\nPcr 0.03\nmap_Kd quad.png",
            "\tMAP_KD\t-bm 1.0 -clamp off -mm 0 1 -imfchan r quad.png  # Paint",
            'd 1\nTr 1\nmap_Kd "quad.png"',
            "map_Kd quad.png\nmap_d quad.png",
        ):
            with self.subTest(lines):
                self.assert_quad(self.bake(textured_quad(lines)))

    def test_paths_from_other_machines(self):
        for written, actual in (
            ("maps\\quad.png", "maps/quad.png"),
            (".\\MAPS\\Quad.PNG", "maps/quad.png"),
            ("C:\\Users\\Jo Doe\\maps\\my quad.png", "maps/my quad.png"),
            ("D:/art/quad.png", "quad.png"),
            ("/Users/jo/quad.png", "Textures/quad.png"),
            ("file:///C:/art/my%20quad.png", "my quad.png"),
            ("E\u0301TE\u0301.png", "été.png"),
            ("take #2.png", "take #2.png"),
            ("-1.png", "-1.png"),
            ("..\\work\\Quad.psd", "textures/quad.png"),
            ("quad.tga", "quad.tga.png"),
            ("v1.2/quad", "quad.PNG"),
        ):
            with self.subTest(written):
                self.assert_quad(self.bake(textured_quad("map_Kd " + written, {actual: QUAD_PNG})))

        files = textured_quad("map_Kd été.png", {"été.png": QUAD_PNG})
        self.assert_quad(self.bake({**files, "quad.mtl": files["quad.mtl"].encode("cp1252")}))

    def test_colours_are_taken_as_they_are(self):
        model = self.bake(textured_quad("Kd 0.5 0.25 1\nTr 0.25\nmap_Kd quad.png"))
        self.assertEqual(model.material.color, (0.5, 0.25, 1, 0.75))
        self.assertEqual(model.material.alpha, BLEND)

    def test_tr_1_is_opaque_with_a_warning(self):
        self.assert_quad(self.bake(textured_quad("Tr 1\nmap_Kd quad.png"), warns=["opaque"]))

    def test_a_maps_scale_offset_and_clamp(self):
        model = self.bake(textured_quad("map_Kd -s 0.5 0.25 1 -o 0.5 0.125 -clamp on quad.png"))
        self.assert_near(model.uv_at(0, 0) + model.uv_at(1, 1), (0.5, 0.875, 1, 0.625))
        self.assertEqual(model.material.texture.wrap, (CLAMP, CLAMP))

    def test_the_alpha_mode_follows_the_images(self):
        gloss, grey = png([0x80FF0000, 0x4000FF00]), png([0xFF808080])
        holes = png([WHITE, 0xFF000000])
        for color, mask, mode, texels in (
            (CUTOUT, None, MASK, (RED, 0, 0, YELLOW)),
            (gloss, None, OPAQUE, (0x80FF0000, 0x4000FF00)),
            (gloss, gloss, BLEND, (0x80FF0000, 0x4000FF00)),
            (QUAD_PNG, holes, MASK, (RED, GREEN & 0xFFFFFF, BLUE, YELLOW & 0xFFFFFF)),
            (png([RED, BLUE]), grey, BLEND, (0x80FF0000, 0x800000FF)),
        ):
            lines = "map_Kd c.png\n" + ("map_d d.png" if mask else "")
            files = textured_quad(lines, {"c.png": color, "d.png": mask or ""})
            material = self.bake(files).material
            self.assertEqual((material.alpha, material.texture.texels), (mode, texels))


class Images(BakerTest):
    def quad(self, image, **expectations):
        return self.bake(textured_quad("map_Kd image", {"image": image}), **expectations)

    def test_every_format_is_known_by_its_content(self):
        large = converted(QUAD_PNG, "-alpha", "off", "-sample", "35x21!", "png24:-")
        for options in (
            "png8:-",
            "png48:-",
            "png64:-",
            "-interlace PNG png24:-",
            "jpg:-",
            "-interlace JPEG jpg:-",
            "-colorspace CMYK jpg:-",
            "webp:-",
            "tiff:-",
            "-type TrueColor -depth 16 -compress LZW tiff:-",
            "-type TrueColor -orient TopLeft tga:-",
            "-type TrueColorAlpha -flip -orient BottomLeft -compress RLE tga:-",
            "bmp:-",
            "-type Palette bmp3:-",
        ):
            with self.subTest(options):
                model = self.quad(converted(large, *options.split()))
                self.assert_quad(model, within=40 if "jpg" in options or "webp" in options else 0)
                self.assertEqual(model.material.texture[:2], (35, 21))

    def test_dds_and_psd(self):
        large = converted(QUAD_PNG, "-alpha", "off", "-sample", "16x8!", "png24:-")
        for options in (
            "-define dds:compression=dxt1 dds:-",
            "-define dds:compression=none dds:-",
            "-alpha on -define dds:compression=dxt5 dds:-",
            "-type TrueColor psd:-",
            "-type TrueColor -compress RLE psd:-",
            "-type TrueColor -depth 16 psd:-",
        ):
            with self.subTest(options):
                self.assert_quad(self.quad(converted(large, *options.split())))

    def test_exr_is_linear_light_only_as_a_colour(self):
        image = exr([(9, 0, 0), (0, 1, 0)], [(0, -1, 1), (0.5, 0.5, 0.5)])
        self.assertEqual(self.quad(image).material.texture.texels, (RED, GREEN, BLUE, 0xFFBCBCBC))
        bumpy = self.bake(textured_quad("norm a.exr", {"a.exr": image}))
        self.assertEqual(bumpy.material.maps[1].texture.texels[3], 0xFF808080)

    def test_only_rare_images_need_freeimage(self):
        unusable = write_files({"libfreeimage.so.3": ""})
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(unusable)):
            self.assert_quad(self.quad(QUAD_PNG))
            finished, _ = self.attempt(textured_quad("map_Kd a.exr", {"a.exr": exr([(0, 0, 0)])}))
        self.assertEqual(finished.returncode, 3)
        self.assertRegex(finished.stderr, "'a.exr' needs FreeImage.*libfreeimage3")

    def test_grey_at_every_depth(self):
        for depth, kind, row, texels in (
            (1, 0, b"\x80", (WHITE, 0xFF000000)),
            (2, 0, b"\x70", (0xFF555555, WHITE)),
            (4, 0, b"\x3f", (0xFF333333, WHITE)),
            (8, 0, b"\x12\xff", (0xFF121212, WHITE)),
            (16, 0, b"\x12\x12\xff\xff", (0xFF121212, WHITE)),
            (8, 4, b"\x12\x80\xff\xff", (0x80121212, WHITE)),
            (16, 4, b"\x12\x12\x80\x80\xff\xff\xff\xff", (0x80121212, WHITE)),
        ):
            with self.subTest(depth=depth, kind=kind):
                model = self.quad(png_of(2, 1, [row], depth, kind))
                self.assertEqual(model.material.texture.texels, texels)

    def test_transparency_survives_in_every_format(self):
        for options in ("png8:-", "-define webp:lossless=true webp:-", "tiff:-", "bmp:-"):
            with self.subTest(options):
                texels = self.quad(converted(CUTOUT, *options.split())).material.texture.texels
                self.assertEqual([texel >> 24 for texel in texels], [255, 0, 0, 255])

    def test_mipmaps_follow_the_image(self):
        model = self.quad(png([0xFF000000, 0xFF646464]))
        self.assertEqual(model.words(model.images[0][0], 3)[2], 0xFF323232)

    def test_an_image_of_one_colour_is_stored_as_one_texel(self):
        self.assertEqual(self.quad(png(*[[RED] * 8] * 8)).material.texture[:3], (1, 1, (RED,)))

    def test_an_unreadable_image_is_left_out_and_named(self):
        jpeg = converted(QUAD_PNG, "-resize", "64x64", "jpg:-")
        for image, cause in (
            (QUAD_PNG[:-24], "'image'"),
            (jpeg[:-40], "cut short"),
            (b"DDS and no more", "save it as PNG"),
            (b"plain text, and no picture", "Unsupported"),
            (b"", "empty"),
        ):
            model = self.quad(image, warns=["'image'", cause])
            self.assertIsNone(model.material.texture)
            self.assert_near(model.material.color, (0.8, 0.8, 0.8, 1))

    def test_the_largest_side_is_taken_and_more_is_refused(self):
        self.assertEqual(self.quad(png([RED, BLUE] * 8192)).material.texture.width, 16384)
        tga = bytes([0, 0, 2]) + bytes(9) + pack("H", [60000, 60000]) + bytes([24, 0]) + bytes(99)
        wide = tga[:12] + pack("H", [16385, 1]) + tga[16:18] + bytes(3 * 16385)
        for image in (png_of(16385, 1, [b""]), png_of(50000, 50000, [b""]), tga, wide):
            self.refuse(textured_quad("map_Kd image", {"image": image}), "limit of 16384")
