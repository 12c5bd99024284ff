"""The docs name what exists."""

import re
import unittest

from tests.docs.pages import DOCS, code_blocks
from tests.support import SOURCE

PAGES = [SOURCE / "README.md", *DOCS.glob("*.md")]
HEADERS = SOURCE / "gfx/include/tessera"
APP_HEADER = SOURCE / "core/include/tessera/app.h"
GL_HEADER = SOURCE / "gl/include/tessera/gl.h"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def names_in(*paths):
    return set(re.findall(r"\btsr_\w+", "".join(path.read_text() for path in paths)))


class Pages(unittest.TestCase):
    def test_links_lead_somewhere(self):
        broken = []
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken, [])

    def test_every_library_name_is_in_a_header(self):
        headers = [*HEADERS.rglob("*.h"), APP_HEADER, APP_HEADER.with_name("input.h"), GL_HEADER]
        for_users = [page for page in PAGES if page.name != "pipeline.md"]
        self.assertEqual(names_in(*for_users) - names_in(*headers), set())

    def test_the_pipeline_and_the_glossary_name_real_code(self):
        text = (DOCS / "pipeline.md").read_text().split("## Classic defects")[0]
        text += (DOCS / "glossary.md").read_text()
        code = "".join(path.read_text() for path in (SOURCE / "gfx").rglob("*.[ch]"))
        names = set(re.findall(r"`([a-z]+_\w+)`", text))
        self.assertIn("draw_tile", names)
        self.assertEqual(names - set(re.findall(r"\w+", code)), set())
        files = re.findall(r"`(?:gfx/)?(?!tests/|gfx/)(\w+/[\w/]*(?:\.[ch])?)`", text)
        self.assertEqual([name for name in files if not (SOURCE / "gfx" / name).exists()], [])

    def test_the_reference_has_every_function_and_error(self):
        headers = "render surface mesh material texture canvas math model effects status".split()
        headers += ["pick", "pose", "shapes"]
        source = "".join((HEADERS / f"{name}.h").read_text() for name in headers)
        wanted = re.findall(r"^(?!typedef)\w[^(\n]*\b(tsr_\w+)\(", source, re.M)
        wanted += re.findall(r"TSR_ERROR_(\w+)", source)
        self.assertIn("tsr_render", wanted)
        reference = (DOCS / "api.md").read_text() + (DOCS / "effects.md").read_text()
        self.assertEqual([name for name in wanted if not re.search(rf"`{name}\b", reference)], [])

    def test_the_page_on_programs_has_all_of_their_interface(self):
        wanted = {name for name in names_in(APP_HEADER) if name.startswith("tsr_app_")}
        self.assertEqual(wanted - names_in(DOCS / "programs.md"), set())

    def test_each_defect_names_a_real_test(self):
        cited = re.findall(r"`(test_\w+\.c)`: `(\w+)`", (DOCS / "pipeline.md").read_text())
        self.assertTrue(cited)
        for file, test in cited:
            (path,) = (SOURCE / "tests").glob(f"*/{file}")
            self.assertIn(f"({test}", path.read_text())

    def test_the_examples_on_the_embedding_page_are_the_ones_that_are_built(self):
        cube, triangle = code_blocks("embedding.md", "c")
        self.assertIn(cube, (DOCS / "examples/cube.c").read_text())
        self.assertIn(triangle, (DOCS / "examples/triangle.c").read_text())
