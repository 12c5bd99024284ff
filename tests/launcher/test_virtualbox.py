"""`run --vm virtualbox`, against a stand-in for VBoxManage."""

import json
import os
import sys
import unittest
from pathlib import Path

from iso.launcher.virtualbox import NAME
from tests.launcher import vboxmanage
from tests.support import file_in_image, reports, scratch, stand_ins, tessera

OTHERS = {NAME + " copy": {"state": "running", "extra": {}}}


class VirtualBox(unittest.TestCase):
    def setUp(self):
        self.here = scratch()
        self.store = scratch() / "machines.json"
        self.store.write_text(json.dumps(OTHERS))
        script = f'exec "{sys.executable}" -IS "{vboxmanage.__file__}" "$@"'
        self.variables = {
            "PATH": f"{stand_ins({'VBoxManage': script})}:{os.environ['PATH']}",
            "XDG_DATA_HOME": scratch(),
            "MACHINES": self.store,
        }

    def start(self, *words, report="", **variables):
        command = ("run", "clear", "--vm", "virtualbox", *words)
        return tessera(*command, cwd=self.here, REPORT=report, **self.variables, **variables)

    def machine(self):
        machines = json.loads(self.store.read_text())
        ours = machines.pop(NAME)
        self.assertEqual(machines, OTHERS)
        return ours

    def put(self, machine):
        self.store.write_text(json.dumps({**OTHERS, NAME: machine}))

    def assert_settings(self, **expected):
        words = self.machine()["settings"]
        found = {name: vboxmanage.values("--" + name, words)[0] for name in expected}
        self.assertEqual(found, expected)

    def test_it_creates_its_machine_and_later_updates_it(self):
        finished = self.start("--cpus", "3", "--size", "1600x900", DISPLAY=":stand-in")
        self.assertEqual(finished.returncode, 0, finished.stderr)
        machine = self.machine()
        self.assertEqual((machine["state"], machine["type"]), ("running", ["Other_64"]))
        self.assert_settings(cpus="3", ioapic="on", firmware="bios", vram="32", boot1="dvd")
        self.assertEqual(machine["extra"]["CustomVideoMode1"], "1600x900x32")
        self.assertIn(b"size=1600x900", file_in_image(machine["disc"], "/boot/grub/grub.cfg"))

        finished = self.start()
        self.assertEqual((finished.returncode, self.machine()), (1, machine))
        self.assertIn("still running", finished.stderr)

        self.put({**machine, "state": "saved"})
        self.assertEqual(self.start("--uefi", "--cpus", "2").returncode, 0)
        self.assert_settings(cpus="2", firmware="efi64")
        modes = [self.machine()["extra"][f"CustomVideoMode{n}"] for n in (1, 2, 5)]
        self.assertEqual(modes, ["1280x720x32", "1920x1080x32", None])

    def test_it_has_a_tablet_where_virtualbox_has_xhci(self):
        self.start(VERSION="6.1.50r161033")
        self.assert_settings(mouse="ps2")
        self.assertNotIn("--usbxhci", self.machine()["settings"])
        self.put({**self.machine(), "state": "poweroff"})
        self.start()
        self.assert_settings(mouse="usbtablet", usbxhci="on")

    def test_a_machine_that_only_shares_the_name_is_left_alone(self):
        theirs = {"state": "poweroff", "extra": {}}
        self.put(theirs)
        finished = self.start()
        self.assertEqual((finished.returncode, self.machine()), (1, theirs))
        self.assertIn("not Tessera's", finished.stderr)

    def test_with_frames_it_passes_the_report_on_and_powers_off(self):
        result = reports(tessera("render", "clear", "--json"))["result"]
        finished = self.start("--frames", "1", "--json", report=json.dumps(result))
        self.assertEqual(reports(finished), {"result": result})
        self.assertEqual(self.machine()["state"], "poweroff")
        self.assertEqual(Path(self.here, "tessera-clear.png").read_bytes(), b"screen")
