"""The GRUB menu of the image that `ninja` makes, worked by key presses."""

import unittest

from iso.launcher.theme import HIGHLIGHT
from iso.launcher.video_modes import OFFERED_SIZES, Size
from tests.boot.harness import PRODUCTS, boot
from tests.support import BUILD, TRIANGLE_OBJ, scratch, tessera, wait_until

IMAGE = BUILD / "tessera.iso"
DEMOS = list(PRODUCTS.demos())
SAFE_ROW, SCREEN_ROW = len(DEMOS), len(DEMOS) + 1

# From theme.txt, at 800x600.
MENU_SIZE, MENU_LEFT, MENU_TOP, ROW_HEIGHT, ROWS = (800, 600), 41, 192, 22, 15

AWKWARD_NAMES = [
    "it's \"$prefix\"; halt {a} \\ `b` #,%41 size=1x1.obj",
    "-two\nlines }\nhalt\n\tGrüße 立方体.obj",
    "ü" * 125 + ".obj",
]


def highlighted_row(vm):
    screen = vm.screen()
    if (screen.width, screen.height) == MENU_SIZE:
        for row in range(ROWS):
            if screen.pixel(MENU_LEFT + 2, MENU_TOP + ROW_HEIGHT * row + 12) == HIGHLIGHT:
                return row
    return None


def choose(vm, row):
    """GRUB drops keys that come while it draws, so each waits for the one before."""
    for step in range(row + 1):
        wait_until(lambda: highlighted_row(vm) == step, f"row {step} of the menu")
        vm.press("down" if step < row else "ret")


class Menu(unittest.TestCase):
    def test_the_order_of_the_first_entries(self):
        self.assertEqual(DEMOS[:5], ["tour", "city", "clear", "binning", "bands"])

    def test_each_demo_can_be_chosen_and_starts_in_64_mib(self):
        """In real time, which takes the most. All is allocated before the `boot` report."""
        for row, demo in enumerate(DEMOS):
            with self.subTest(demo), boot(IMAGE, cpus=2, memory_mib=64) as vm:
                choose(vm, row)
                started = vm.wait_for("boot")
                self.assertEqual(
                    [started[name] for name in ("scene", "width", "height", "cpus")],
                    [demo, 1280, 720, 2],
                )

    def test_the_safe_entry(self):
        with boot(IMAGE, cpus=2) as vm:
            choose(vm, SAFE_ROW)
            started = vm.wait_for("boot")
        self.assertEqual((started["cpus_found"], started["cpus"], started["simd"]), (2, 1, "sse2"))

    def test_another_screen_size_under_both_firmwares(self):
        for uefi in False, True:
            with self.subTest(uefi=uefi), boot(IMAGE, uefi=uefi) as vm:
                choose(vm, SCREEN_ROW)
                choose(vm, OFFERED_SIZES.index(Size(800, 600)))
                choose(vm, DEMOS.index("clear"))
                started = vm.wait_for("boot")
                self.assertEqual((started["scene"], started["width"]), ("clear", 800))

    def test_the_monitors_own_size_after_the_menus_under_both_firmwares(self):
        for uefi in False, True:
            video = "-device", "VGA,xres=1600,yres=900"
            with self.subTest(uefi=uefi), boot(IMAGE, uefi=uefi, video=video) as vm:
                choose(vm, DEMOS.index("clear"))
                started = vm.wait_for("boot")
                self.assertEqual((started["width"], started["height"]), (1600, 900))

    def test_two_entries_of_one_scene_have_their_own_options(self):
        path = scratch() / "two.iso"
        words = ("clear", "cpus=1", "clear", "size=640x480", "simd=sse2", "--timeout", "600")
        self.assertEqual(tessera("iso", *words, "--out", path).returncode, 0)
        for row, expected in enumerate([[1, 1280, "avx2"], [2, 640, "sse2"]]):
            with self.subTest(row=row), boot(path, cpus=2) as vm:
                choose(vm, row)
                started = vm.wait_for("boot")
                self.assertEqual([started[name] for name in ("cpus", "width", "simd")], expected)

    def test_a_key_leads_back_to_the_menu(self):
        with boot(IMAGE) as vm:
            choose(vm, DEMOS.index("clear"))
            vm.wait_for("boot")
            vm.press("esc")
            choose(vm, DEMOS.index("bands"))
            self.assertEqual(vm.wait_for("boot")["scene"], "bands")

    def test_a_program_that_takes_escape_and_exits_leads_back_too(self):
        with boot(IMAGE) as vm:
            choose(vm, DEMOS.index("gears"))
            vm.wait_for("boot")
            wait_until(lambda: vm.screen().pixel(0, 0) == (32, 40, 48), "its first frame")
            vm.press("esc")
            wait_until(lambda: highlighted_row(vm) == 0, "the menu")

    def test_names_stay_text(self):
        here = scratch()
        for name in AWKWARD_NAMES:
            (here / name).write_text(TRIANGLE_OBJ)
        image = here / "a,b: 'c'.iso"
        options = ("--size", "640x480", "--timeout", "600", "--out", image.name)
        finished = tessera("iso", *AWKWARD_NAMES, *options, cwd=here)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        for row, name in enumerate(AWKWARD_NAMES):
            with self.subTest(row=row), boot(image) as vm:
                choose(vm, row)
                started = vm.wait_for("boot")
                self.assertEqual((started["scene"], started["width"]), (name, 640))
