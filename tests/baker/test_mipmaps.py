"""The size of stored textures, and their second set of levels."""

from tests.baker.baked import BLUE, RED, WHITE, BakerTest, run_baker
from tests.baker.inputs import png, png_of, textured_quad

BLACK = 0xFF000000


def quad_with(*rows):
    return textured_quad(files={"quad.png": png(*rows)})


class Mipmaps(BakerTest):
    def test_max_texture_keeps_the_first_level_that_fits(self):
        files = quad_with(*[[RED] * 4 + [BLUE] * 4] * 4)
        for most, width in (9, 8), (8, 8), (7, 4), (2, 2):
            texture = self.bake(files, "--max-texture", str(most)).material.texture
            self.assertEqual((texture.width, texture.height), (width, width // 2))
            self.assertEqual((texture.texels[0], texture.texels[-1]), (RED, BLUE))

    def test_a_large_file_gets_a_hint_that_works(self):
        stripes = png_of(8192, 3072, [bytes(1024), b"\xff" * 1024] * 1536, depth=1, kind=0)
        files = textured_quad(files={"quad.png": stripes})
        large, _ = self.attempt(files, ())
        self.assertRegex(large.stderr, r"160.0\sMiB baked; a VM needs 320 .*\n.*--max-texture 4096")
        small, _ = self.attempt(files, ("--max-texture", "4096"))
        self.assertRegex(small.stderr, r"32.0\sMiB baked; a VM needs 192 MiB of memory\n$")

    def test_a_bad_limit_is_wrong_usage(self):
        for limit in "0", "16385", "big":
            finished = run_baker("--max-texture", limit, "--out", "a.tsm", "a.obj")
            self.assertEqual(finished.returncode, 2)
            self.assertIn("from 1 to 16384", finished.stderr)

    def test_one_colour_is_one_texel(self):
        self.assertEqual(self.bake(quad_with(*[[RED] * 8] * 8)).material.texture.texels, (RED,))

    def test_levels_in_linear_light_are_stored_only_where_they_differ(self):
        model = self.bake(quad_with([WHITE, BLACK], [BLACK, WHITE]))
        ((offset,),) = model.records("LINR", "Q")
        self.assertEqual(model.words(offset, 1), (0xFFBCBCBC,))
        gentle = self.bake(quad_with([0xFF808080, 0xFF848484]))
        self.assertEqual(gentle.records("LINR", "Q"), [(0,)])

    def test_a_coarse_pattern_and_a_patch_of_fine_detail_each_get_them(self):
        coarse = quad_with(*[[WHITE] * 16 + [BLACK] * 16] * 32)
        patch = [[WHITE, BLACK] * 4 + [BLACK] * 24, [BLACK, WHITE] * 4 + [BLACK] * 24] * 4
        for files in coarse, quad_with(*patch, *[[BLACK] * 32] * 24):
            self.assertNotEqual(self.bake(files).records("LINR", "Q"), [(0,)])
