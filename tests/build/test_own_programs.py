"""A user's program is built from an installation, by the launcher or by a build system."""

import re
import shlex
import unittest

from tests.boot.harness import boot
from tests.build.copies import run
from tests.build.installation import install, launcher
from tests.docs.pages import DOCS, code_blocks
from tests.programs.support import GALLERY, SCREEN, gallery, hash_of, workshop
from tests.support import reports, scratch, tessera


def apply(diff, path):
    old, new = (
        "".join(line[1:] + "\n" for line in diff.splitlines() if line[0] != other)
        for other in "+-"
    )
    text = path.read_text()
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new))


class OwnPrograms(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = install().rename(scratch() / "moved, with spaces")

    def test_one_hash_on_the_host_and_booted_on_one_and_four_cpus(self):
        installed = launcher(self.root, gallery())
        ways = [("render",), ("run", "--cpus", "1"), ("run", "--cpus", "4")]
        results = [reports(installed(*way, *GALLERY))["result"] for way in ways]
        self.assertEqual([result["cpus"] for result in results[1:]], [1, 4])
        self.assertEqual({result["hash"] for result in results}, {results[0]["hash"]})
        earlier = installed("render", *GALLERY, "--frames", "2")
        self.assertNotEqual(hash_of(earlier), results[0]["hash"])

    def test_the_tutorial_from_top_to_bottom(self):
        here, hashes = workshop(), []
        blocks = re.findall(r"```(\w+)\n(.*?)```", (DOCS / "tutorial.md").read_text(), re.S)
        for language, block in blocks:
            if language == "diff":
                apply(block, here / "main.c")
            elif language == "c":
                (here / "sea.c").write_text(block)
            for program, *words in map(shlex.split, block.splitlines() * (language == "sh")):
                if program == "cd":
                    here /= words[0]
                    continue
                if words[0] in ("view", "run") and "--frames" not in words:
                    words += SCREEN
                finished = launcher(self.root, here)(*words, SDL_VIDEODRIVER="dummy")
                self.assertEqual(finished.returncode, 0, finished.stderr)
                self.assertNotIn("warning", finished.stderr)
                if "--frames" in words:
                    said = finished.stdout + finished.stderr
                    hashes.append(re.search(r'hash(?: |":")(\w{8})', said)[1])
        plain, textured, *finished_game = hashes
        self.assertEqual((len(finished_game), len({plain, textured, *finished_game})), (5, 3))

        with boot(here / "ball.iso", memory_mib=512) as vm:
            self.assertEqual(vm.wait_for("boot")["scene"], "ball")
            vm.wait_for("adapt")  # It has drawn some frames.

    def test_the_released_tutorials_demo(self):
        installed = launcher(self.root, workshop())
        words = DOCS / "examples/pond.c", *SCREEN
        self.assertEqual(hash_of(installed("run", *words)), hash_of(installed("render", *words)))

    def test_meson_and_pkg_config(self):
        root, here = install(), gallery()
        (command,) = root.rglob("bin/tessera")
        (package,) = root.rglob("tessera-app.pc")
        for file in package.parent.iterdir():
            file.write_text(file.read_text().replace("prefix=/", f"prefix={root}/", 1))
        (here / "meson.build").write_text(*code_blocks("programs.md", "meson"))
        (here / "gallery.c").rename(here / "shaders.c")
        (here / "main.c").write_text("#include <tessera/app.h>\nchar large[20 << 20];\n")
        path = f"{command.parent}:{run('printenv', 'PATH').strip()}"
        variables = {"PKG_CONFIG_PATH": package.parent, "PATH": path, "CFLAGS": None}
        run("meson", "setup", "build", cwd=here, **variables)
        run("ninja", "-C", "build", cwd=here, **variables)

        expected = hash_of(tessera("render", "shaders.c", *GALLERY[1:], cwd=here))
        for way in ("render", "build/game"), ("run", "build/game.elf"):
            self.assertEqual(hash_of(launcher(root, here)(*way, *GALLERY[1:])), expected)
        wrong = launcher(root, here)("run", "build/game")
        self.assertIn("not linked with tessera-app-kernel", wrong.stderr)
