"""What the x86-64 port does besides showing a picture: memory, idling, time, keys and power."""

import os
import random
import struct
import time
import unittest
import zlib
from pathlib import Path

from tests.boot.harness import PATIENCE, boot, host_hash, image
from tests.boot.kernels import image_of, screen_when
from tests.boot.machines import acpi_table
from tests.support import scratch

MIB = 1 << 20
ONE_FRAME = {"frames": 1, "hud": "off", "size": "320x200"}


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Probe(unittest.TestCase):
    """tests/arch/kernels/probe.c checks each CPU's registers, wake-ups, the clock and the heap."""

    def test_64_mib_machine_wastes_little(self):
        with boot(image_of("probe", {}), cpus=4, memory_mib=64) as vm:
            probe = vm.wait_for("probe")
        self.assertEqual(probe["cpus"], 4)
        self.assertGreater(probe["heap_bytes"], 61 * MIB)

    def test_module_that_fills_low_memory_under_uefi(self):
        model = scratch() / "noise"
        model.write_bytes(random.Random(1).randbytes(560_000))
        with boot(image_of("probe", {}, model=model), cpus=2, uefi=True, memory_mib=128) as vm:
            probe = vm.wait_for("probe")
        self.assertEqual((probe["cpus"], probe["model_crc"]), (2, zlib.crc32(model.read_bytes())))


class Memory(unittest.TestCase):
    def test_a_further_cpu_needs_at_most_1_mib(self):
        path, free = image("model", {"size": "1024x768"}), {}
        for cpus in 2, 6:
            with boot(path, cpus=cpus) as vm:
                free[cpus] = vm.wait_for("boot")["memory_free"]
        self.assertLessEqual((free[2] - free[6]) / 4, MIB)


class Time(unittest.TestCase):
    def test_a_paused_demo_halts_its_cpus(self):
        with boot(image("clear", {"size": "320x200", "pause": "on"}), cpus=8) as vm:
            vm.wait_for("boot")
            screen_when(vm, lambda screen: screen.pixel(319, 199) != (0, 0, 0))
            before, start = cpu_seconds(vm.guest.process), time.monotonic()
            time.sleep(2)
            share = (cpu_seconds(vm.guest.process) - before) / (time.monotonic() - start)
        self.assertLess(share, 0.2)

    def test_the_three_timers_agree(self):
        rates = {}
        for board, grub in ("pc", []), ("pc", ["acpi --exclude=FACP"]), ("pc,acpi=off", []):
            with boot(image("clear", ONE_FRAME, grub=grub), board=board) as vm:
                machine = vm.wait_for("machine")
            rates[machine["clock"]] = machine["clock_hz"]
        self.assertEqual(list(rates), ["pm-timer", "hpet", "pit"])
        self.assertLess(max(rates.values()) / min(rates.values()), 1.25, rates)

    def test_a_demo_plays_with_no_keyboard(self):
        path = image("model", {"size": "320x200", "hud": "off"})
        with boot(path, board="q35,i8042=off") as vm:
            vm.wait_for("boot")
            seen = set()
            screen_when(vm, lambda screen: seen.add(screen.crc) or len(seen) > 5)

    @unittest.skipUnless(os.environ.get("TESSERA_SOAK"), "it takes minutes: set TESSERA_SOAK=1")
    def test_10000_frames(self):
        options = {"frames": 10000, "hud": "off", "size": "96x64", "tile": 16}
        with boot(image("model", options), cpus=4, video=()) as vm:
            result = vm.wait_for("result", 60 * PATIENCE)
        self.assertEqual(result["hash"], host_hash("model", options))
        self.assertTrue(all(result["jobs_per_cpu"]))


class Screen(unittest.TestCase):
    def test_with_page_flipping_a_stopped_machine_always_shows_a_whole_frame(self):
        """Frames alternate between two views, and half of a copy would be neither."""
        options = {"size": "640x480", "hud": "off", "adapt": "off", "orbit": 180, "eye": "0,1,4"}
        whole = {host_hash("model", {**options, "frames": count}) for count in (1, 2)}
        with boot(image("model", {**options, "frames": 100000})) as vm:
            self.assertTrue(vm.wait_for("boot")["flip"])
            screen_when(vm, lambda screen: screen.crc in whole)
            seen = set()
            for _ in range(100):
                vm.guest.command("stop")
                seen.add(vm.screen().crc)
                vm.guest.command("cont")
                time.sleep(0.01)
        self.assertEqual(seen, whole)

    def test_there_is_no_flipping_without_room_or_if_it_is_turned_off(self):
        for options, card in ({"flip": "off"}, "VGA"), ({}, "VGA,vgamem_mb=2"):
            path = image("clear", {**ONE_FRAME, "size": "640x480", **options})
            with self.subTest(card), boot(path, video=("-device", card)) as vm:
                self.assertFalse(vm.wait_for("boot")["flip"])
                self.assertEqual(vm.wait_for("result")["hash"], vm.screen().crc)


class Power(unittest.TestCase):
    def test_power_off(self):
        path = image("clear", {**ONE_FRAME, "exit": "poweroff"})
        for machine in {"board": "pc"}, {"board": "q35"}, {"board": "pc", "uefi": True}:
            with self.subTest(**machine), boot(path, cpus=2, **machine) as vm:
                vm.wait_for("result")
                self.assertEqual(vm.guest.process.wait(PATIENCE), 0)

    def test_power_off_with_hardware_reduced_acpi(self):
        """The sleep control register is QEMU's debug port, which ends it with the byte's value."""
        fadt = bytearray(276 - 36)
        struct.pack_into("<I", fadt, 112 - 36, 1 << 20)
        struct.pack_into("<BBBBQ", fadt, 244 - 36, 1, 8, 0, 1, 0x501)
        s5 = b"\x08_S5_\x12\x05\x02\x0a\x05\x00"
        files = {"/boot/fadt": acpi_table(b"FACP", fadt), "/boot/ssdt": acpi_table(b"SSDT", s5)}
        grub = ["acpi --exclude=FACP", "acpi /boot/fadt /boot/ssdt"]
        path = image("clear", {**ONE_FRAME, "exit": "poweroff"}, grub=grub, files=files)
        with boot(path, arguments=("-device", "isa-debug-exit")) as vm:
            self.assertEqual(vm.guest.process.wait(PATIENCE) >> 1, 5 << 2 | 1 << 5)

    def test_power_off_without_acpi_says_so(self):
        with boot(image("clear", {**ONE_FRAME, "exit": "poweroff"}), board="pc,acpi=off") as vm:
            vm.wait_for("result")
            self.assertIn("cannot turn this machine off", vm.wait_for("notice")["message"])

    def test_reboot_by_acpi_by_keyboard_controller_and_by_chipset(self):
        path = image("clear", {**ONE_FRAME, "exit": "reboot"})
        for board in "q35", "pc", "pc,i8042=off":
            with self.subTest(board), boot(path, cpus=2, board=board) as vm:
                vm.wait_for("result")
                self.assertEqual(vm.wait_for("boot")["cpus"], 2)

    def test_escape_restarts_a_machine_that_holds(self):
        with boot(image("clear", ONE_FRAME)) as vm:
            vm.wait_for("result")
            vm.press("esc")
            self.assertEqual(vm.wait_for("boot")["scene"], "clear")
