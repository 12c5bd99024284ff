"""What is installed, by whom, and what is said instead. apt and sudo are stand-ins."""

import argparse
import os
import pty
import shutil
import subprocess
import unittest
from unittest import mock

from iso.launcher.baking import add_baking_arguments, bake
from iso.launcher.messages import Failure
from iso.launcher.products import BAKER, PACKAGES, Products
from tests.support import SOURCE, scratch, stand_ins, write_script

BASICS = ["sh", "grep", "tail", "flock", "dirname", "readlink", "grub-mkrescue"]
LINE = "sudo apt install --no-install-recommends xorriso mtools"


class Packages(unittest.TestCase):
    """Each machine has all of the group `image` but xorriso and mtools."""

    def machine(self, user=1000, apt=True, **scripts):
        self.log = scratch() / "log"
        self.log.touch()
        tools = f"{shutil.which('xorriso')} {shutil.which('mformat')}"
        installer = f"""echo "${{0##*/}} $*" >> {self.log}
            case "$*" in *install*) {shutil.which("ln")} -s {tools} "$PATH";; esac"""
        debian = {"apt-get": installer, "sudo": installer, "dpkg-query": "exit 1"} if apt else {}
        self.path = stand_ins({"id": f"echo {user}", **debian, **scripts}, BASICS)

    def start(self, command, **streams):
        streams = streams or {"stdin": subprocess.DEVNULL, "capture_output": True}
        return subprocess.run(command, env={"PATH": str(self.path)}, text=True, **streams)

    def ask_for(self, *words, **streams):
        return self.start(["sh", PACKAGES, *words], **streams)

    def on_a_terminal(self, answer):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, answer)
        finished = self.ask_for("install", "image", stdin=terminal, stderr=terminal)
        return finished.returncode, os.read(keyboard, 4096).decode()

    def test_root_installs_what_is_missing_once(self):
        self.machine(user=0)
        self.assertEqual(self.ask_for("install", "image").returncode, 0)
        self.assertEqual(self.ask_for("install", "image").returncode, 0)
        update, install = self.log.read_text().splitlines()
        self.assertIn("update", update)
        self.assertTrue(install.endswith("install --no-install-recommends xorriso mtools"))

    def test_a_failed_installation_is_quoted(self):
        self.machine(user=0, **{"apt-get": "echo E: no network; exit 100"})
        finished = self.ask_for("install", "image")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("E: no network", finished.stderr)

    def test_a_user_is_shown_one_line(self):
        self.machine()
        finished = self.ask_for("install", "image")
        self.assertEqual(finished.returncode, 1)
        self.assertEqual(finished.stderr.count("sudo"), 1)
        self.assertIn(LINE + "\n", finished.stderr)
        self.assertEqual(self.log.read_text(), "")

    def test_a_user_on_a_terminal_may_agree(self):
        self.machine()
        status, shown = self.on_a_terminal(b"y\n")
        self.assertEqual(status, 0)
        self.assertIn(LINE, shown)
        self.assertEqual(self.log.read_text().replace(" --yes", ""), LINE + "\n")

    def test_a_user_on_a_terminal_may_decline(self):
        self.machine()
        self.assertEqual(self.on_a_terminal(b"\n")[0], 1)
        self.assertEqual(self.log.read_text(), "")

    def test_checking_installs_nothing_even_for_root(self):
        self.machine(user=0)
        self.assertIn(LINE, self.ask_for("check", "image").stderr)
        self.assertEqual(self.log.read_text(), "")

    def test_without_apt_what_is_missing_is_named(self):
        self.machine(apt=False)
        finished = self.ask_for("install", "image")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("program xorriso, program mformat.", finished.stderr)
        self.assertNotIn("apt", finished.stderr)

    def test_an_installed_package_that_is_not_on_the_path_is_not_installed_again(self):
        self.machine(user=0, **{"dpkg-query": "echo installed"})
        finished = self.ask_for("install", "image")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("PATH", finished.stderr)
        self.assertEqual(self.log.read_text(), "")

    def test_without_python_each_command_asks_for_its_own_packages(self):
        self.machine()
        render = self.start([SOURCE / "tessera", "render", "clear"]).stderr
        run = self.start([SOURCE / "tessera", "run"]).stderr
        self.assertIn(" python3 meson ", render)
        self.assertNotRegex(render, "qemu|xorriso|assimp|sdl")
        self.assertRegex(run, "xorriso.*qemu-system-x86")
        self.assertNotRegex(run, "assimp|sdl|ovmf")


class RareTextures(unittest.TestCase):
    """The baker is a stand-in, which fails until something is installed."""

    def bake(self, status):
        products = Products(scratch())
        installed = products.folder / "installed"
        write_script(products.folder / BAKER, f"test -e {installed} || exit {status}; echo {{}}")
        parser = argparse.ArgumentParser()
        add_baking_arguments(parser)
        with mock.patch.object(products, "require") as self.require:
            self.require.side_effect = lambda group: installed.touch()
            return bake(products, parser.parse_args([]), "a.obj", products.folder / "a.tsm")

    def test_their_library_is_installed_when_the_baker_asks_for_it(self):
        self.assertEqual(self.bake(3), {})
        self.require.assert_called_once_with("rare-textures")

    def test_another_failure_installs_nothing(self):
        self.assertRaises(Failure, self.bake, 1)
        self.require.assert_not_called()

    def test_other_models_do_without_it(self):
        for group, expected in (("rare-textures", True), ("models", False)):
            packages = subprocess.check_output(["sh", PACKAGES, "list", group], text=True)
            self.assertEqual("freeimage" in packages, expected)
