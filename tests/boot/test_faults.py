"""Whatever stops the kernel says why, on the serial port and on the screen."""

import re
import unittest

from iso.launcher.products import kernel
from tests.boot.harness import boot, image
from tests.boot.kernels import eventually, image_of, screen_when, text_screen
from tests.build.copies import run
from tests.support import BUILD, scratch

ALARM, WHITE = bytes([0xA0, 0x18, 0x18]), bytes([0xFF] * 3)


def shows_alarm(screen):
    """A red band that nothing has painted over, with more white in it than its heading has."""
    return screen.rgb.startswith(ALARM * 8 * screen.width) and screen.rgb.count(WHITE) > 500


def all_halted(vm):
    registers = vm.guest.command("human-monitor-command", **{"command-line": "info registers -a"})
    return "HLT=1" in registers and "HLT=0" not in registers


class Panics(unittest.TestCase):
    def check(self, fault, cpu, cause):
        with boot(image_of("faults", {"fault": fault, "cpu": cpu}), cpus=3) as vm:
            function = vm.wait_for("started")["function"]
            message = vm.wait_for("error")["message"]
            found = re.match(rf"panic on CPU {cpu}: {cause} at (0x\w+),", message)
            self.assertTrue(found, message)
            if fault != "run-data":
                self.assertIn(int(found[1], 16) - function, range(128))
            eventually(lambda: all_halted(vm), bool)
            screen_when(vm, shows_alarm)

    def test_divide_by_zero(self):
        self.check("divide", 0, "divide error")

    def test_null_pointer(self):
        self.check("null", 1, r"null pointer \(reading 0x0\)")

    def test_write_to_code(self):
        self.check("write-code", 2, r"read-only memory \(writing 0x2\w{5}\)")

    def test_run_data(self):
        self.check("run-data", 1, r"no-execute memory \(running 0x\w+\)")

    def test_worker_overflows_its_stack(self):
        self.check("stack", 2, r"stack overflow \(\w+ 0x\w+\)")

    def test_boot_cpu_overflows_its_stack(self):
        self.check("stack", 0, r"stack overflow \(\w+ 0x\w+\)")

    def test_all_cpus_at_once_give_one_message_and_obey_exit(self):
        options = {"fault": "opcode", "everyone": "on", "exit": "poweroff"}
        with boot(image_of("faults", options), cpus=4) as vm:
            self.assertIn("invalid opcode", vm.wait_for("error")["message"])
            with self.assertRaisesRegex(AssertionError, "no error: .* before the kernel's report"):
                vm.wait_for("error")
            self.assertEqual(vm.guest.serial_output.count(b"panic"), 1)

    def test_the_screen_has_the_whole_message(self):
        path = image_of("faults", {"fault": "null", "cpu": 1}, grub=["set gfxpayload=text"])
        with boot(path, cpus=2) as vm:
            message = vm.wait_for("error")["message"]
            eventually(lambda: text_screen(vm), lambda words: message in words)

    def test_a_stray_nmi_is_none(self):
        with boot(image("clear", {"size": "320x200", "hud": "off"}), cpus=2) as vm:
            vm.wait_for("boot")
            vm.guest.command("inject-nmi")
            self.assertIn("non-maskable interrupt", vm.wait_for("notice")["message"])
            seen = set()
            screen_when(vm, lambda screen: seen.add(screen.crc) or len(seen) > 5)


class Refusals(unittest.TestCase):
    def refusal(self, path, **machine):
        with boot(path, **machine) as vm:
            message = vm.wait_for("error")["message"]
            screen_when(vm, shows_alarm)
        return message

    def test_32_bit_cpu(self):
        with boot(image("clear", {"size": "640x480"}), cpu="qemu32") as vm:
            self.assertIn("needs a 64-bit CPU", vm.wait_for("error")["message"])
            self.assertGreater(vm.screen().rgb.count(WHITE), 2000)

    def test_32_bit_cpu_in_text_mode(self):
        with boot(image("clear", {}, grub=["set gfxpayload=text"]), cpu="pentium3") as vm:
            self.assertIn(vm.wait_for("error")["message"], text_screen(vm))

    def test_too_little_memory(self):
        path = image("model", {"size": "640x480", "bin-memory": "40M"})
        message = self.refusal(path, memory_mib=32)
        needed, available = map(float, re.findall(r"([\d.]+) MiB", message)[:2])
        self.assertGreater(needed, 40)
        kernel_mib = int(run("size", BUILD / kernel("model")).split()[-3]) / (1 << 20)
        self.assertTrue(30 < available + kernel_mib < 32, message)
        self.assertIn("bin-memory", message)

    def test_model_that_grub_could_not_load(self):
        model = scratch() / "large.tsm"
        model.write_bytes(bytes(33 << 20))
        with boot(image("model", {"size": "640x480", "name": "big"}, model), memory_mib=32) as vm:
            # GRUB waits ten seconds for a key after its own message.
            eventually(lambda: text_screen(vm), lambda words: "Press any key" in words)
            vm.press("ret")
            self.assertIn("big was not loaded", vm.wait_for("error")["message"])
            screen_when(vm, shows_alarm)

    def test_empty_model(self):
        model = scratch() / "empty.tsm"
        model.touch()
        path = image("model", {"size": "640x480"}, model)
        self.assertIn("cannot open the model", self.refusal(path))

    def test_long_command_line(self):
        path = image("model", {"size": "640x480", "name": "x" * 5000})
        self.assertIn("longer than 4095 bytes", self.refusal(path))
