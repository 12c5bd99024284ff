"""Which callbacks a frame calls, where windows lie, and what the frame then shows."""

import unittest

from tests.glut.support import BLACK, BLUE, GREEN, RED, WHITE, diary, move, pixel, tap

LIVE = "window=on size=400x300 fill=off"


class Loop(unittest.TestCase):
    def test_with_frames_it_displays_that_often_at_each_frames_time(self):
        run = diary()
        self.assertEqual(
            run.lines,
            ["1 reshape 200 100", "1 visible 1", "1 display 0", "1 display 16", "1 display 33",
             "1 close"],
        )
        self.assertEqual(run.report["frames"], 3)

    def test_idle_and_timers_come_between_displays(self):
        self.assertEqual(
            diary("it", options="frames=4").said("idle", "timer", "display"),
            ["1 timer 0 0", "1 display 0",
             "1 idle 16", "1 timer 0 16", "1 display 16",
             "1 idle 33", "1 timer 0 33", "1 timer 20 33", "1 display 33",
             "1 idle 50", "1 timer 0 50", "1 timer 40 50", "1 display 50"],
        )

    def test_in_real_time_it_displays_only_when_asked(self):
        run = diary("", [[], tap("6"), [], [], tap("5")], LIVE)
        kinds = [line.split()[1] for line in run.said("display", "key")]
        self.assertEqual((kinds, run.report["frames"]), (["display", "key", "display", "key"], 6))

    def test_the_loop_returns_only_if_asked_to(self):
        self.assertEqual(diary("r").said("returned"), ["0 returned"])
        self.assertEqual(diary("", [tap("5")]).said("returned"), [])

    def test_a_loop_of_the_programs_own_ends_with_the_frames(self):
        run = diary("e")
        self.assertEqual((len(run.said("display")), run.report["frames"]), (3, 3))

    def test_a_program_that_exits_in_its_display_keeps_its_picture(self):
        run = diary("x")
        self.assertEqual((run.report["frames"], pixel(run.picture, 5, 5)), (1, GREEN))


class Buffers(unittest.TestCase):
    def test_a_single_buffer_keeps_its_picture_even_under_the_hud(self):
        run = diary("a")
        self.assertEqual([pixel(run.picture, x, 50) for x in (0, 29, 30)], [WHITE, WHITE, BLACK])
        self.assertEqual(diary("a", options="frames=3 hud=on").report["hash"], run.report["hash"])

    def test_a_clear_after_the_swap_is_not_shown(self):
        self.assertEqual(pixel(diary("c").picture, 5, 5), RED)

    def test_what_is_drawn_and_never_swapped_is_drawn_over(self):
        self.assertEqual(len(diary("", [tap("8"), [], [], tap("5")], LIVE).said("display")), 2)


class Windows(unittest.TestCase):
    def test_the_frame_is_the_window_unless_a_size_is_given(self):
        for options, size in ("", (200, 100)), ("size=64x48", (64, 48)):
            run = diary("1" if options else "", options=options)
            self.assertEqual(run.picture[:2], size)
            self.assertEqual((run.report["width"], run.report["height"]), size)
            self.assertEqual(run.said("reshape"), ["1 reshape %d %d" % size])

    def test_a_screen_has_it_in_the_middle_and_the_same_hash(self):
        run = diary(options=f"{LIVE} frames=1")
        corners = [(99, 100), (100, 99), (100, 100), (299, 199), (300, 199), (299, 200)]
        self.assertEqual([pixel(run.picture, *at) for at in corners],
                         [BLACK, BLACK, RED, RED, BLACK, BLACK])
        self.assertEqual(run.report["hash"], diary().report["hash"])

    def test_one_that_is_too_large_is_shrunk_and_so_is_the_pointers_way(self):
        run = diary("b", [move(100, 150)], f"{LIVE} frames=2")
        self.assertEqual([pixel(run.picture, 0, y) for y in (99, 100, 199, 200)],
                         [BLACK, GREEN, GREEN, BLACK])
        self.assertEqual(run.said("move"), ["2 move 400 200"])

    def test_reshaping_and_full_screen(self):
        for key, size in ("1", (120, 60)), ("4", (1280, 720)):
            run = diary("", [tap(key)])
            self.assertEqual(run.said("reshape")[1:], ["1 reshape %d %d" % size])
            self.assertEqual((run.picture[:2], pixel(run.picture, size[0] - 1, 0)), (size, RED))

    def test_game_mode_covers_the_other_windows(self):
        picture = diary("g").picture
        self.assertEqual((picture[:2], pixel(picture, 100, 100)), ((1280, 720), GREEN))

    def test_a_subwindow_is_cut_to_its_parent_and_a_second_window_stands_beside(self):
        picture = diary("sw").picture
        self.assertEqual(picture[:2], (400, 100))
        places = [(149, 20), (150, 20), (199, 49), (199, 50), (200, 20)]
        self.assertEqual([pixel(picture, *at) for at in places], [RED, GREEN, GREEN, RED, BLUE])

    def test_a_hidden_or_destroyed_subwindow_uncovers_its_parent(self):
        for key, told in ("2", "2 visible 0"), ("3", "2 close"):
            run = diary("s", [move(160, 30) + tap(key)], "size=200x100 frames=3")
            self.assertEqual(pixel(run.picture, 160, 30), RED)
            self.assertEqual(run.said("display")[2:], ["1 display 16", "1 display 33"])
            self.assertIn(told, run.lines)

    def test_destroying_the_last_window_takes_its_subwindows_and_ends_the_run(self):
        run = diary("s", [move(5, 5) + tap("3")], "size=200x100 frames=9")
        self.assertEqual((run.said("close"), run.report["frames"]), (["1 close", "2 close"], 2))


class Questions(unittest.TestCase):
    def test_answers(self):
        self.assertEqual(
            diary("sq").said("ask"),
            ["2 ask size 100 30", "2 ask family 1 0", "2 ask buffers 1 24 0", "2 ask absent 0 0",
             "2 ask extensions 1 0", "2 ask functions 1 0"],
        )

    def test_display_strings(self):
        double, accumulation, depth, stencil = 2, 4, 16, 32
        modes = [int(line.split()[2]) for line in diary("d").said("string")]
        self.assertEqual(modes, [double | depth | stencil, accumulation, -1, -1, -1])

    def test_insisting_on_what_is_absent_is_an_error_that_names_it(self):
        self.assertIn("no overlays", diary("o").report["message"])
        self.assertIn("GLUT_INDEX", diary("pw").report["message"])
        self.assertIn("glutIgnoreKeyRepeat was called with no", diary("3n").report["message"])
