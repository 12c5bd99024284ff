"""Keyboards, mice and tablets: they drive the camera, and the reports tell which there are."""

import functools
import unittest

from tests.boot import bochs
from tests.boot.harness import boot, host_hash, image
from tests.boot.kernels import image_of, screen_when

NO_PS2 = "q35,i8042=off"
DEVICES = ["usb-kbd", "usb-mouse", "usb-tablet"]
MICE = {"usb-mouse": "HID Mouse", "usb-tablet": "HID Tablet", "ps2": "PS/2"}
STILL = {"size": "640x480", "hud": "off", "orbit": 0, "pause": "on", "look": "plain"}
POINTER_ROWS = 17
BUTTON_LEFT = 152  # As in tessera/input.h.


def devices(*names):
    return [word for name in names for word in ("-device", name)]


@functools.lru_cache(maxsize=None)
def viewer():
    return image("model", STILL)


@functools.lru_cache(maxsize=None)
def echo():
    return image_of("echo", {})


def rows_changed(a, b):
    row = 3 * a.width
    return sum(a.rgb[i:i + row] != b.rgb[i:i + row] for i in range(0, len(a.rgb), row))


def listed(vm):
    return [(r["change"], r["port"]) for r in vm.reports if r["event"] == "device"]


class Camera(unittest.TestCase):
    def assert_moves(self, vm, action):
        """More of the picture changes than a pointer could account for, and then comes to rest."""
        action()
        screen_when(vm, lambda screen: rows_changed(screen, self.home) > 4 * POINTER_ROWS)
        vm.press("backspace")
        screen_when(vm, lambda screen: rows_changed(screen, self.home) <= POINTER_ROWS)

    def drag(self, vm, mouse, button):
        """QEMU merges a mouse's events until they are read, so each waits for the pointer."""
        def move(step):
            before = vm.screen()
            if mouse == "usb-tablet":
                vm.send("abs", axis="x", value=16000 + 3000 * step)
            else:
                vm.send("rel", axis="x", value=60 * step)
            screen_when(vm, lambda screen: screen.crc != before.crc)

        move(-1)
        vm.send("btn", button=button, down=True)
        move(1)
        vm.send("btn", button=button, down=False)

    def turn_wheel(self, vm):
        for down in True, False:
            vm.send("btn", button="wheel-up", down=down)

    def drive(self, vm, mice):
        expected = host_hash("model", {**STILL, "frames": 1})
        self.home = screen_when(vm, lambda screen: screen.crc == expected)
        self.assert_moves(vm, lambda: vm.press("left"))
        for mouse in mice:
            vm.use_mouse(MICE[mouse])
            self.assert_moves(vm, lambda: self.drag(vm, mouse, "left"))
            self.assert_moves(vm, lambda: self.drag(vm, mouse, "right"))
            self.assert_moves(vm, lambda: self.turn_wheel(vm))

    def check(self, present, added=(), **machine):
        for uefi in False, True:
            how = {"board": NO_PS2, "uefi": uefi, "arguments": devices(*present), **machine}
            with self.subTest(uefi=uefi), boot(viewer(), **how) as vm:
                found = vm.wait_for("machine")
                self.assertEqual((found["keyboard"], found["mouse"]), (not added, not added))
                vm.wait_for("boot")
                for name in added:
                    vm.guest.command("device_add", driver=name)
                    self.assertEqual(vm.wait_for("device")["change"], "added")
                self.drive(vm, DEVICES[1:])

    def test_usb_on_the_controller_that_it_booted_from(self):
        self.check(DEVICES[:1] + [f"{name},port={3 + n}" for n, name in enumerate(DEVICES[1:])],
                   medium="usb")

    def test_usb_behind_a_hub(self):
        behind = [f"{name},port=1.{1 + n}" for n, name in enumerate(DEVICES)]
        self.check(["qemu-xhci", "usb-hub,port=1", *behind])

    def test_usb_added_after_boot(self):
        self.check(["qemu-xhci"], DEVICES)

    def test_ps2(self):
        with boot(viewer()) as vm:
            self.drive(vm, ["ps2"])


class Devices(unittest.TestCase):
    def assert_input(self, vm, kind, key):
        report = vm.wait_for("input")
        self.assertEqual((report["kind"], report["key"]), (kind, key))

    def assert_types(self, vm, letters):
        for letter in letters:
            for kind in "press", "release":
                vm.hold(letter, kind == "press")
                self.assert_input(vm, kind, ord(letter))

    def test_more_reports_than_any_ring_holds(self):
        with boot(echo(), board=NO_PS2, arguments=devices("qemu-xhci", "usb-kbd")) as vm:
            vm.wait_for("machine")
            self.assert_types(vm, "abcdefghijklmnopqrstuvwxyz0123456789" * 8)

    def test_two_controllers_one_behind_a_closed_bridge_with_hubs_in_a_chain(self):
        tree = devices(
            "qemu-xhci,id=a", "usb-tablet,bus=a.0", "usb-ccid,bus=a.0",
            "pcie-root-port,id=bridge,chassis=1,addr=9", "nec-usb-xhci,id=b,bus=bridge",
            "usb-hub,bus=b.0,port=2", "usb-hub,bus=b.0,port=2.8,port-power=on",
            "usb-kbd,bus=b.0,port=2.8.3",
        )
        path = image_of("echo", {}, grub=["setpci -s 00:09.0 COMMAND=2"])
        with boot(path, board=NO_PS2, arguments=tree) as vm:
            vm.wait_for("machine")
            self.assertEqual(listed(vm), [("added", "1-5"), ("added", "2-6.8.3")])
            self.assert_types(vm, "k")
            vm.send("abs", axis="x", value=0x7FFF)
            self.assertEqual(vm.wait_for("input")["x"], 639)

    def test_unplugging_a_hub_releases_its_keys_and_frees_its_places(self):
        with boot(echo(), board=NO_PS2, arguments=devices("qemu-xhci")) as vm:
            vm.wait_for("machine")
            vm.guest.command("device_add", driver="usb-hub", id="hub", port="1")
            for _ in range(3):
                vm.guest.command("device_add", driver="usb-kbd", id="keys", port="1.2")
                self.assertEqual(vm.wait_for("device")["change"], "added")
                vm.hold("w")
                self.assert_input(vm, "press", ord("w"))
                vm.guest.command("device_del", id="keys")
                self.assert_input(vm, "release", ord("w"))
            vm.guest.command("device_add", driver="usb-mouse", port="1.3")
            vm.wait_for("device")
            vm.send("btn", button="left", down=True)
            self.assert_input(vm, "press", BUTTON_LEFT)
            vm.guest.command("device_del", id="hub")
            self.assert_input(vm, "release", BUTTON_LEFT)
            self.assertEqual([change for change, _ in listed(vm)], ["added", "removed"] * 4)

    def test_usb_off_leaves_the_controller_to_the_firmware(self):
        path = image_of("echo", {"usb": "off"})
        with boot(path, board=NO_PS2, arguments=devices("qemu-xhci", "usb-kbd")) as vm:
            self.assertFalse(vm.wait_for("machine")["keyboard"])
            self.assertEqual(listed(vm), [])

    def test_escape_on_a_usb_keyboard_restarts_after_a_panic_on_another_cpu(self):
        path = image_of("faults", {"fault": "null", "cpu": 1})
        with boot(path, cpus=2, board=NO_PS2, arguments=devices("qemu-xhci", "usb-kbd")) as vm:
            vm.wait_for("error")
            vm.press("esc")
            vm.wait_for("machine")

    def test_bochs_whose_controller_has_scratchpads_and_64_byte_contexts(self):
        with bochs.boot(echo(), cpus=1, usb="port3=keyboard, port4=tablet") as vm:
            vm.wait_for("machine")
        found = [(r["keyboard"], r["mouse"]) for r in vm.reports if r.get("bus") == "usb"]
        self.assertEqual(found, [(True, False), (False, True)])


class BadDevices(unittest.TestCase):
    """tests/arch/kernels/usb_meddler.c spoils the mouse, which is met before the keyboard."""

    assert_input, assert_types = Devices.assert_input, Devices.assert_types

    def boot(self, fault):
        tree = devices("qemu-xhci", "usb-mouse,port=1", "usb-kbd,port=2")
        return boot(image_of("bad_usb", {"fault": fault, "port": 5}), board=NO_PS2, arguments=tree)

    def test_one_that_is_silent_or_talks_nonsense_costs_only_itself(self):
        for fault in "silent", "gibberish":
            with self.subTest(fault), self.boot(fault) as vm:
                vm.wait_for("device")
                vm.wait_for("device")
                self.assertEqual(listed(vm), [("refused", "1-5"), ("added", "1-6")])
                self.assert_types(vm, "k")

    def test_one_with_a_useless_descriptor_uses_the_boot_protocol(self):
        with self.boot("undescribed") as vm:
            vm.wait_for("machine")
            vm.send("rel", axis="x", value=-7)
            self.assertEqual(vm.wait_for("input")["x"], 320 - 7)

    def fail_once(self, vm):
        vm.send("rel", axis="x", value=1)
        return [vm.wait_for("device")["change"] for _ in range(2)]

    def test_one_that_fails_a_transfer_is_set_up_again(self):
        with self.boot("flaky") as vm:
            vm.wait_for("machine")
            self.assertEqual(self.fail_once(vm), ["removed", "added"])
            vm.send("rel", axis="x", value=-7)
            self.assertEqual(vm.wait_for("input")["x"], 320 - 7)

    def test_one_that_keeps_failing_is_given_up(self):
        with self.boot("failing") as vm:
            vm.wait_for("machine")
            fates = [self.fail_once(vm)[1] for _ in range(3)]
            self.assertEqual(fates, ["added", "added", "refused"])
            self.assert_types(vm, "k")
