"""How the words of a command become a program, and what is said when they cannot."""

import os
import re
import shutil
import unittest

from tests.instruction_sets import INSTRUCTION_SETS, skip_unless_cpu_has
from tests.programs.support import GALLERY, SCREEN, gallery, hash_of, printed, workshop
from tests.support import SOURCE, reports, tessera

MAIN = '#include <stdio.h>\nint part(void);\nint main(void) { printf("%d\\n", part()); }\n'
PART = "int part(void) { return ANSWER; }\n"
ANSWER = ("--cflags", "-DANSWER='6 * 7' -lm")

READER = """#include <stdio.h>
int main(void) { FILE *file = fopen(NAME, "r"); printf("%d\\n", file ? getc(file) : 0); }
"""


class Building(unittest.TestCase):
    def setUp(self):
        self.here = workshop()

    def write(self, files):
        for name, content in files.items():
            (self.here / name).parent.mkdir(exist_ok=True)
            (self.here / name).write_bytes(os.fsencode(content))

    def tessera(self, *words):
        return tessera(*words, cwd=self.here)

    def refused(self, status, phrase, *words):
        finished = self.tessera(*words)
        self.assertEqual(finished.returncode, status, finished.stderr)
        self.assertIn(phrase, finished.stderr)
        self.assertNotIn("Traceback", finished.stderr)
        return finished.stderr

    def test_several_files_or_their_folder_are_one_program(self):
        self.write({"it/main.c": MAIN, "it/part.c": PART, "it/._main.c": "\0\5", "it/a.txt": ""})
        for words in ["it"], ["it/"], ["it/main.c", "it/part.c", "./it/part.c", "cpus=1"]:
            self.assertEqual(self.tessera("render", *words, *ANSWER).stdout, "42\n")
        self.assertEqual(sorted(os.listdir(self.here)), ["it"])

    def test_files_as_people_name_and_save_them(self):
        names = ["-it's $HOME; ü.c", "@part.C"]
        from_windows, in_latin_1 = "\ufeff" + MAIN.replace("\n", "\r\n"), "// \udce9\n" + PART
        self.write(dict(zip(names, [from_windows, in_latin_1])))
        for command in "render", "run":
            finished = self.tessera(command, *names, *ANSWER, "--json")
            self.assertEqual(printed(finished), ["42"])
            self.assertEqual(reports(finished)["result"]["scene"], names[0])

    def test_an_error_is_the_compilers_own_and_is_said_once(self):
        broken = (SOURCE / "docs/examples/pond.c").read_text().replace("= p.y;", "= wrong;")
        self.write({"src/pond.c": broken, "old.iso": "old"})
        line = broken[:broken.index("= wrong")].count("\n") + 1
        said = self.refused(1, f"src/pond.c:{line}:", "iso", "src/pond.c", "--out", "old.iso")
        self.assertEqual(len(re.findall("error: .*wrong", said)), 1)
        self.assertEqual((self.here / "old.iso").read_text(), "old")

    def test_other_mistakes(self):
        self.write({"main.c": MAIN, "part.c": PART, "empty/a.txt": ""})
        both = "main.c", "part.c", *ANSWER
        self.refused(1, "undefined reference to `part'", "render", "main.c")
        self.refused(1, "has no `main`", "render", "part.c", *ANSWER)
        self.write({"void.c": "void main(void) {}"})
        self.refused(1, "return type of", "render", "void.c")
        self.refused(1, "no .c files", "render", "empty")
        self.refused(1, "cannot read lost.c", "render", "lost.c")
        self.refused(1, "cannot read lost.png", "render", *both, "--asset", "lost.png")
        self.refused(1, "no ordinary file", "render", *both, "--asset", "/dev/null")
        self.refused(1, "drew no frame", "render", *both, "--out", "a.png")
        self.refused(1, "not linked with tessera-app", "render", shutil.which("true"))
        self.refused(2, "--cflags", "render", "main.c", "--cflags", "-DA='")
        self.refused(2, "second SCENE", "render", *both, "clear")
        self.refused(2, "speed", "iso", *both, "--speed", "9", "--out", "a.iso")

    def test_new_overwrites_nothing(self):
        self.write({"ball/main.c": "mine"})
        self.refused(1, "is there already", "new", "ball")
        self.assertEqual((self.here / "ball/main.c").read_text(), "mine")

    def test_a_folder_with_a_demos_name_needs_its_dot(self):
        self.tessera("new", "clear")
        self.refused(0, "write ./clear", "render", "clear")
        result = reports(self.tessera("render", "./clear", "--json"))["result"]
        self.assertGreater(result["triangles"], 0)

    def test_only_a_file_that_is_no_asset_gets_a_warning(self):
        self.write({"reader.c": READER, "data/a.txt": "a"})
        os.symlink(".", self.here / "data/loop")
        words = "render", "reader.c", "--cflags", """'-DNAME="data/a.txt"'"""
        self.refused(0, "data/a.txt is no --asset", *words)
        finished = self.tessera(*words, "--asset", "./data/")
        self.assertEqual((finished.stdout, "warning" in finished.stderr), ("97\n", False))

    def test_a_model_or_image_that_cannot_be_baked_is_still_a_file(self):
        self.write({"reader.c": READER, "level.obj": "a", "b.png": "b"})
        words = "reader.c", "--cflags", """'-DNAME="level.obj"'""", "--asset", "level.obj"
        finished = self.tessera("run", *words, "--asset", "b.png")
        self.assertEqual((finished.stdout, finished.stderr.count("only a file")), ("97\n", 2))

    def test_too_many_bytes_of_assets_are_refused_unread(self):
        self.write({"reader.c": READER, "huge": ""})
        os.truncate(self.here / "huge", 3 << 30)
        self.refused(1, "the limit is 2,048", "run", "reader.c", "--asset", "huge")


class Shaders(unittest.TestCase):
    def test_every_width_sees_the_programs_variables(self):
        here = gallery()
        expected = ["image 3x2 ffff0000 800000ff", *["centre ffff6699"] * 3]
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                skip_unless_cpu_has(simd)
                finished = tessera("render", *GALLERY, "--simd", simd, "--cflags=-MMD", cwd=here)
                self.assertEqual(printed(finished), expected)
        self.assertEqual(sorted(os.listdir(here)), ["gallery.c", "my data"])

    def test_what_would_differ_between_widths_is_refused(self):
        helper = "#include <tessera/shader.h>\n{}\ntsr_vf half(tsr_vf x) {{ return x / 2; }}\n"
        own = "static tsr_vf own(tsr_vf x) { return x; }\n"
        for declaration, use, message in (
            ("tsr_vf level;", "level", "`level`, which holds vectors"),
            (own + "tsr_vf (*ways[])(tsr_vf) = {own};", "ways[starts - 1](x)", "holds functions"),
            ("tsr_vf half(tsr_vf x);", "half(x)", "TSR_SIMD_SYMBOL(half)"),
            ("tsr_vf half(tsr_vf x) TSR_SIMD_SYMBOL(half);", "half(x + x)", None),
        ):
            here = gallery()
            source = (here / "gallery.c").read_text()
            source = source.replace("float red;", f"float red;\n{declaration}")
            source = source.replace("tsr_vf_splat(red * gain[1])", use)
            source = source.replace("(void)in;", "tsr_vf x = tsr_vf_splat(red);")
            (here / "gallery.c").write_text(source)
            (here / "half.c").write_text(helper.format("" if message else declaration))
            finished = tessera("render", "half.c", *GALLERY, cwd=here)
            if message:
                self.assertEqual(finished.returncode, 1)
                self.assertIn(message, finished.stderr)
            else:
                self.assertIn("centre ffff6699", printed(finished))

    def test_an_ambiguous_static_variable_is_named(self):
        here = gallery()
        with (here / "gallery.c").open("a") as source:
            source.write("float more(void) { static float value; return value++; }\n")
        finished = tessera("render", *GALLERY, cwd=here)
        self.assertEqual(finished.returncode, 1)
        self.assertIn("static variable `value`", finished.stderr)


class OutsideTheTree(unittest.TestCase):
    def test_copies_of_a_demo_and_of_the_game_draw_what_the_built_ones_do(self):
        here = workshop()
        shutil.copy(SOURCE / "demos/glass.c", here / "mine.c")
        shutil.copytree(SOURCE / "demos/beacons", here / "mine")
        for copy, built, options in ("mine.c", "glass", ["shapes=16"]), ("mine", "beacons", []):
            expected = hash_of(tessera("render", built, *options, *SCREEN))
            for command in "render", "run":
                with self.subTest(built, command=command):
                    finished = tessera(command, copy, *options, *SCREEN, cwd=here)
                    self.assertEqual(hash_of(finished), expected)
        self.assertIn("--reverse", tessera("view", "mine.c", "--help", cwd=here).stdout)

    def test_the_game_includes_only_public_headers_and_its_own(self):
        folder = SOURCE / "demos/beacons"
        text = "".join(path.read_text() for path in folder.iterdir())
        included = set(re.findall(r'#include [<"](.*)[>"]', text))
        self.assertIn("tessera/app.h", included)
        others = [name for name in included if not re.fullmatch(r"(tessera/)?\w+\.h", name)]
        self.assertEqual(others, [])
