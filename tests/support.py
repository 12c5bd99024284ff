"""What the Python tests share: the build under test, scratch space, and the launcher."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("TESSERA_BUILD", SOURCE / "build")).resolve()

WERROR = "-Dwerror=" + ("true" if os.environ.get("CI") == "true" else "false")

SCRATCH = Path(tempfile.mkdtemp(prefix="tessera-tests-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

# One anticlockwise triangle that faces +Z.
TRIANGLE_OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def scratch():
    """A new, empty folder, which lasts until the tests end."""
    return Path(tempfile.mkdtemp(dir=SCRATCH))


def environment(**changes):
    """With no display, and with the launcher taking the build under test as it is."""
    base = {**os.environ, "TESSERA_PRODUCTS": BUILD, "DISPLAY": None, "WAYLAND_DISPLAY": None}
    return {name: str(value) for name, value in {**base, **changes}.items() if value is not None}


def tessera(*words, cwd=None, command=SOURCE / "tessera", **variables):
    """Runs the launcher as a user does. A variable that is None is unset."""
    return subprocess.run(
        [command, *words],
        cwd=cwd or scratch(),
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )


def reports(finished):
    """The last report of each kind from a command that was given --json and succeeded."""
    if finished.returncode != 0:
        raise AssertionError(f"{finished.args} exited {finished.returncode}: {finished.stderr}")
    return {report["event"]: report for report in map(json.loads, finished.stdout.splitlines())}


def stand_ins(scripts, keep=()):
    """A folder for PATH, with a shell script for each name and the real programs in `keep`."""
    folder = scratch()
    for name in keep:
        (folder / name).symlink_to(shutil.which(name))
    for name, script in scripts.items():
        write_script(folder / name, script)
    return folder


def write_script(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def wait_until(condition, what, seconds=120):
    """Returns the first true value of `condition()`. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


def without_waiting(demo):
    """The options that keep a demo from measuring for seconds before it draws."""
    return {"seconds": 0} if demo == "bench" else {}


def png_crc(path):
    """The CRC-32 of a picture's pixels, written as a report's `hash` is."""
    rgb = subprocess.run(["convert", path, "-depth", "8", "rgb:"], capture_output=True, check=True)
    return f"{zlib.crc32(rgb.stdout):08x}"


def file_in_image(image, path):
    out = scratch() / "file"
    command = ["xorriso", "-osirrox", "on", "-indev", image, "-extract", path, out]
    subprocess.run(command, capture_output=True, check=True)
    return out.read_bytes()
