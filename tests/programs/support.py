"""What the tests of users' programs share."""

import json
import shutil
import subprocess

from tests.support import SOURCE, TRIANGLE_OBJ, reports, scratch

SAMPLES = SOURCE / "tests/programs/samples"
SCREEN = ("--size", "640x480", "--frames", "3", "--json")
GALLERY = ("gallery.c", "--asset", "my data", *SCREEN)


def workshop(*samples):
    """A user's folder, with a space in its name and copies of some samples."""
    here = scratch() / "my game"
    here.mkdir()
    for sample in samples:
        shutil.copy(SAMPLES / sample, here)
    return here


def gallery():
    here = workshop("gallery.c")
    data = here / "my data"
    (data / "deep").mkdir(parents=True)
    (data / "triangle.obj").write_text(TRIANGLE_OBJ)
    (data / "deep/turn.txt").write_text("turn 9.5\n")
    pixels = bytes.fromhex("ff0000ff" + "00ff00ff" * 4 + "0000ff80")
    picture = ["convert", "-size", "3x2", "-depth", "8", "rgba:-", f"PNG32:{data}/dot.png"]
    subprocess.run(picture, input=pixels, check=True)
    return here


def hash_of(finished):
    return reports(finished)["result"]["hash"]


def printed(finished):
    """The lines that a program printed, under --json."""
    reports(finished)
    events = map(json.loads, finished.stdout.splitlines())
    return "".join(event["text"] for event in events if event["event"] == "output").splitlines()
