"""A program meets the same C library, and ends in the same ways, on both ports."""

import unittest

from tests.boot.harness import boot
from tests.programs.support import SAMPLES, printed, workshop
from tests.support import reports, tessera, wait_until

HELLO = '#include <stdio.h>\nint main(void) { puts("hello, world"); }\n'

LIBRARY_LINES = [
    "start 1 1 1 0",
    "text  3.14 ü | 0.001",
    "memory 100 1 1",
    "work 3000 64 3",
    "jump 42",
    "time 1 1",
    '{"event":"result","score":3}',
    "goodbye, with no newline",
]


def line_of(text):
    lines = (SAMPLES / "mishaps.c").read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


MISHAPS = {
    "STORE": ["null pointer", f"in inlined_store (mishaps.c:{line_of('*nowhere = 1')})"],
    "LIBRARY": ["null pointer", f"from in_library (mishaps.c:{line_of('strlen')})"],
    "STACK": ["stack overflow", "in endless (mishaps.c:"],
    "ASSERT": ["borted", "asserting (mishaps.c:"],
    "JOB": ["null pointer", "in bad_job (mishaps.c:"],
    "JOB_STACK": ["stack overflow", "in endless (mishaps.c:"],
    "STATUS": ["exited with status 7"],
    "NO_ASSET": ["cannot load ship.glb: no --asset has that name"],
    "BAD_DRAW": ["cannot draw pass 0, draw 0"],
}


class Runtime(unittest.TestCase):
    def test_hello_reaches_standard_output_and_the_screen(self):
        here = workshop()
        (here / "hello.c").write_text(HELLO)
        for command in "render", "run":
            finished = tessera(command, "hello.c", cwd=here)
            self.assertEqual((finished.returncode, finished.stdout), (0, "hello, world\n"))

        tessera("iso", "hello.c", "--timeout", "0", "--out", "hello.iso", cwd=here)
        with boot(here / "hello.iso") as vm:
            self.assertEqual(vm.wait_for("result")["scene"], "hello.c")
            self.assertIn(b"\nhello, world\n", vm.guest.serial_output)
            screen = vm.screen()
        inked = [i // 3 for i in range(0, len(screen.rgb), 3) if screen.rgb[i] != screen.rgb[0]]
        self.assertTrue(inked)
        self.assertLess(max(inked) // screen.width, screen.height // 16, "one line, at the top")

    def test_the_c_library(self):
        here = workshop("library.c")
        host, booted = (
            printed(tessera(command, "library.c", "--cflags=-lm", "--cpus=3", "--json", cwd=here))
            for command in ("render", "run")
        )
        self.assertEqual(booted, host)
        self.assertEqual([line for line in host if not line.startswith("numbers")], LIBRARY_LINES)

    def test_each_mishap_is_an_error_that_says_where(self):
        here = workshop("mishaps.c")
        for mishap, phrases in MISHAPS.items():
            for command in "render", "run":
                with self.subTest(mishap, command=command):
                    words = "mishaps.c", "--cflags", f"-DMISHAP={mishap}", "--json", "--cpus=2"
                    finished = tessera(command, *words, cwd=here)
                    self.assertEqual(finished.returncode, 1, finished.stderr)
                    self.assertIn('{"event":"error"', finished.stdout)
                    self.assertNotIn('{"event":"result"', finished.stdout)
                    self.assertIn('"text":"so far', finished.stdout)
                    for phrase in phrases:
                        self.assertIn(phrase, finished.stderr)

    def test_what_a_kernel_lacks_fails_with_its_errno(self):
        words = "mishaps.c", "--cflags", "-DMISHAP=UNSUPPORTED", "--json"
        lines = printed(tessera("run", *words, cwd=workshop("mishaps.c")))
        calls = ["fork", "socket", "write", "missing", "thread", "input"]
        self.assertEqual(lines, ["so far", *(f"{call} 1" for call in calls)])

    def test_held_keys_and_the_pointer(self):
        here = workshop("keys.c")
        tessera("iso", "keys.c", "--size", "640x480", "--timeout", "0", "--out", "a.iso", cwd=here)
        tablet = "-device", "qemu-xhci", "-device", "usb-tablet"
        with boot(here / "a.iso", arguments=tablet) as vm:

            def says(line):
                wait_until(lambda: line in vm.guest.read_serial(), line)

            says(b"ready")
            says(b'"bus":"usb"')
            vm.hold("w")
            says(b"w is held")
            vm.hold("w", down=False)
            says(b"w is released")
            vm.use_mouse("Tablet")
            vm.send("abs", axis="x", value=28000)
            vm.send("btn", button="left", down=True)
            says(b"click in quarter 3")
            vm.press("esc")
            self.assertGreater(vm.wait_for("result")["frames"], 5)

    def test_the_hud_is_off_unless_asked_for_and_is_no_part_of_the_hash(self):
        here = workshop()
        self.assertEqual(tessera("new", "ball", cwd=here).returncode, 0)
        pictures, hashes = set(), set()
        for words in (), ("--hud", "off"), ("--hud", "on"):
            finished = tessera("render", "ball", *words, "--out", "a.ppm", "--json", cwd=here)
            hashes.add(reports(finished)["result"]["hash"])
            pictures.add((here / "a.ppm").read_bytes())
        self.assertEqual((len(hashes), len(pictures)), (1, 2))
