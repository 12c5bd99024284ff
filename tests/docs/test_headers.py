"""What the API reference promises of the public headers."""

import json
import unittest

from tests.build.copies import run
from tests.support import BUILD, SOURCE, scratch

PROGRAM = """
#include <cstdio>
#include <tessera/tessera.h>
#include <tessera/tsm.h>

#if TSR_VERSION < 200
#error
#endif

// One function of each header. Without C linkage, it would not link.
void *volatile functions[] = {
    (void *)tsr_render, (void *)tsr_status_text, (void *)tsr_crc32, (void *)tsr_mesh_pack,
    (void *)tsr_shading_lit, (void *)tsr_texture_init, (void *)tsr_daylight,
    (void *)tsr_model_open, (void *)tsr_fill_rect, (void *)tsr_sin,
};

int main()
{
    std::printf("%d.%d.%d", TSR_VERSION_MAJOR, TSR_VERSION_MINOR, TSR_VERSION_PATCH);
}
"""


class Headers(unittest.TestCase):
    def test_a_cpp_program_links_and_sees_the_version_of_the_build(self):
        folder = scratch()
        (folder / "main.cpp").write_text(PROGRAM)
        run("g++", "-Wall", "-Wextra", "-Werror", f"-I{SOURCE}/gfx/include", folder / "main.cpp",
            BUILD / "gfx/libtessera.a", "-o", folder / "main")
        project = json.loads((BUILD / "meson-info/intro-projectinfo.json").read_bytes())
        self.assertEqual(run(folder / "main"), project["version"])
