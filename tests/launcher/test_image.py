"""The menu's text and modes, and the repairs to what each version of GRUB makes."""

import shutil
import subprocess
import unittest
from pathlib import Path

from iso import xorriso_hook
from iso.launcher.menu import TITLE_COLUMNS, columns, title
from iso.launcher.video_modes import Size, modes_for_panel
from tests.support import scratch

RELOCATOR = Path("/usr/lib/grub/{}/relocator.mod")


class Menu(unittest.TestCase):
    def test_a_long_name_keeps_both_its_ends_and_leaves_room_for_the_summary(self):
        for name in "start" + "x" * 200 + "end.obj", "start" + "立" * 80 + "end.obj":
            shown = title(name, "1,234,567 triangles")[1:-1]
            self.assertLessEqual(columns(shown), TITLE_COLUMNS)
            self.assertRegex(shown, r"^ start.*\.\.\..*end\.obj  1,234,567 triangles$")
        self.assertEqual(columns(title("city", "x" * 200)[1:-1]), TITLE_COLUMNS)

    def test_a_panel_gets_its_own_size_then_its_shape_before_any_other(self):
        modes = modes_for_panel(Size(1366, 768)).replace("x32", "").split(",")
        self.assertEqual(modes[:4], ["1366x768", "1360x768", "1280x720", "1024x576"])
        self.assertEqual(modes[-4:], ["1024x768", "800x600", "640x480", "auto"])


def code_flags(module):
    sections = subprocess.run(["readelf", "-SW", module], capture_output=True, text=True).stdout
    return next(line for line in sections.splitlines() if " .text " in line).split()[-4]


class Repairs(unittest.TestCase):
    def test_a_tree_like_that_of_a_newer_grub_with_two_uefi_platforms(self):
        tree = scratch()
        (tree / "efi/boot").mkdir(parents=True)
        for name in "bootx64.efi", "bootia32.efi":
            (tree / "efi/boot" / name).write_text(name * 30000)
        xorriso_hook.mtools("mformat", "-C", "-f", "2880", "::", cwd=tree)
        xorriso_hook.mtools("mcopy", "-s", "efi", "::/", cwd=tree)

        # The BIOS's module is 32-bit ELF too, so it can stand in for that of 32-bit UEFI.
        modules = {"x86_64-efi": "x86_64-efi", "i386-efi": "i386-pc", "i386-pc": "i386-pc"}
        for platform, source in modules.items():
            (tree / "boot/grub" / platform).mkdir(parents=True)
            shutil.copy(str(RELOCATOR).format(source), tree / "boot/grub" / platform)

        xorriso_hook.mend(tree)
        self.assertEqual(sorted(path.name for path in tree.iterdir()), ["EFI", "boot", "efi.img"])
        for name in "BOOTX64.EFI", "BOOTIA32.EFI":
            xorriso_hook.mtools("mcopy", f"::/EFI/BOOT/{name}", name, cwd=tree)
            self.assertEqual((tree / name).read_text(), name.lower() * 30000)
            self.assertEqual((tree / "EFI/BOOT" / name).read_text(), name.lower() * 30000)
        flags = [code_flags(tree / "boot/grub" / p / "relocator.mod") for p in modules]
        self.assertEqual(flags, ["WAX", "WAX", "AX"])
