"""Keys, the mouse and menus, with scripted input and with an emulated PC's."""

import unittest

from tests.boot.harness import boot
from tests.glut.support import (
    CONTROL, ESCAPE, F2, LEFT, MIDDLE, RED, REPEAT, RIGHT, SAMPLES, SHIFT, UP,
    diary, down, event, move, pixel, tap, up, wheel,
)
from tests.support import scratch, tessera, wait_until

ROW = 19  # A menu's, in pixels.
FILLED = "size=200x100 frames=3"


def heard(letters, *inputs):
    return diary(letters, inputs, FILLED).said_but("reshape", "visible", "display", "close")


class Keys(unittest.TestCase):
    def test_characters_and_modifiers(self):
        typed = tap("a") + tap("\n") + down(SHIFT) + tap("a") + tap("/") + up(SHIFT)
        typed += down(CONTROL) + tap("c")
        keys = [line.split()[2:4] for line in diary("", [typed]).said("key")]
        self.assertEqual([(chr(int(key)), int(modifiers)) for key, modifiers in keys],
                         [("a", 0), ("\r", 0), ("A", 1), ("?", 1), ("\3", 2)])

    def test_special_keys_and_releases_come_with_the_pointers_place(self):
        self.assertEqual(
            heard("", move(7, 9) + tap(UP) + down(F2) + tap("z"))[2:],
            ["1 special 101 at 7 9", "1 special-up 101 at 7 9", "1 special 2 at 7 9",
             "1 key 122 0 at 7 9", "1 key-up 122 at 7 9"],
        )

    def test_repeats_can_be_ignored(self):
        held = [down("a") + event(REPEAT, "a")]
        self.assertEqual([len(diary(letters, held).said("key")) for letters in ("", "n")], [2, 1])


class Mouse(unittest.TestCase):
    def test_the_window_in_which_a_button_went_down_keeps_the_pointer(self):
        self.assertEqual(
            heard("s", move(10, 10) + move(160, 30) + down(MIDDLE), move(100, 90) + up(MIDDLE)),
            ["1 enter", "1 move 10 10", "1 leave", "2 enter", "2 move 10 10",
             "2 button 1 down at 10 10", "2 drag -50 70", "2 button 1 up at -50 70",
             "2 leave", "1 enter"],
        )

    def test_places_are_in_the_window_wherever_that_is_on_the_screen(self):
        self.assertEqual(diary("", [move(545, 317)]).said("move"), ["1 move 5 7"])

    def test_the_wheel_is_two_more_buttons(self):
        buttons = [line.split()[2:4] for line in heard("", wheel(1) + wheel(-1))]
        self.assertEqual(buttons, [["3", "down"], ["3", "up"], ["4", "down"], ["4", "up"]])

    def test_a_hidden_pointer_goes_on_from_where_it_was_warped_to(self):
        run = diary("", [tap("7"), move(3, 3, 5, 0) + move(3, 3, 0, -2)], FILLED)
        self.assertEqual(run.said("move"), ["1 move 100 50", "1 move 105 50", "1 move 105 48"])


class Menus(unittest.TestCase):
    OPEN = move(10, 10) + down(RIGHT)

    def after_opening(self, *inputs):
        lines = heard("m", self.OPEN, *inputs)
        self.assertEqual(lines[2], "1 menu opens at 10 10")
        return lines[3:]

    def test_dragging_to_an_entry_chooses_it(self):
        self.assertEqual(self.after_opening(move(20, 15 + ROW) + up(RIGHT)),
                         ["1 menu closes at 20 34", "1 chose 20 of menu 2"])

    def test_it_stays_open_after_a_click_and_a_submenu_opens_beside_its_entry(self):
        y = 15 + 2 * ROW
        self.assertEqual(self.after_opening(up(RIGHT) + move(20, y) + move(100, y) + tap(LEFT)),
                         [f"1 menu closes at 100 {y}", "1 chose 30 of menu 1"])

    def test_a_click_outside_or_escape_closes_it_with_no_choice(self):
        self.assertEqual(self.after_opening(up(RIGHT) + move(190, 5) + tap(LEFT)),
                         ["1 menu closes at 190 5"])
        self.assertEqual(self.after_opening(down("a") + down(ESCAPE)), ["1 menu closes at 10 10"])

    def test_it_is_drawn_and_leaves_no_trace_in_a_single_buffer(self):
        shown = diary("m", [self.OPEN + move(20, 15)], FILLED).picture
        first, second = (pixel(shown, 13, 15 + row * ROW) for row in (0, 1))
        self.assertEqual(len({RED, first, second}), 3)
        closed = diary("am", [self.OPEN, down(ESCAPE)], FILLED)
        self.assertEqual(closed.report["hash"], diary("a", options=FILLED).report["hash"])

    def test_near_a_corner_it_opens_inwards(self):
        inputs = [move(198, 98) + down(RIGHT) + move(190, 95 - 2 * ROW) + up(RIGHT)]
        self.assertEqual(diary("m", inputs, FILLED).said("chose"), ["1 chose 10 of menu 2"])


class Booted(unittest.TestCase):
    def test_a_real_keyboard_and_mouse(self):
        image = scratch() / "diary.iso"
        made = tessera("iso", SAMPLES / "diary.c", "--timeout", "0", "--out", image)
        self.assertEqual(made.returncode, 0, made.stderr)
        with boot(image, memory_mib=256) as vm:
            def hear(line):
                wait_until(lambda: line.encode() in vm.guest.read_serial(), line)

            hear("1 reshape 200 100")
            vm.press("esc")
            hear("1 key 27 0 at 100 50")
            vm.send("btn", button="right", down=True)
            hear("1 menu opens at 100 50")
            vm.send("rel", axis="x", value=10)
            vm.send("btn", button="right", down=False)
            hear("1 chose 10 of menu 2")
            vm.press("5")
            hear('"event":"result"')
