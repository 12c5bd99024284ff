#!/usr/bin/env python3
"""Remakes the pictures of pictures.txt and the one of the GRUB menu, or those that are named."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
sys.path.insert(0, str(SOURCE))

from iso.launcher import qemu  # noqa: E402

PACKAGES = ["pictures", "bunny", "models", "qemu"]
MENU = "menu"
SECONDS_TO_MENU = 6


def tessera(*words: str) -> None:
    subprocess.run([str(SOURCE / "tessera"), *words], check=True)


def photograph_menu(out: Path) -> None:
    image = out.with_suffix(".iso")
    tessera("iso", "--out", str(image))
    with qemu.boot(qemu.Machine(), image) as guest:
        time.sleep(SECONDS_TO_MENU)
        guest.command("send-key", keys=[{"type": "qcode", "data": "home"}])  # Ends the countdown.
        time.sleep(1)
        guest.save_screen(out)


def main(names: list[str]) -> None:
    lines = (line.split("#")[0].split() for line in (HERE / "pictures.txt").read_text().split("\n"))
    table = {words[0]: words[1:] for words in lines if words}
    if unknown := set(names) - {*table, MENU}:
        sys.exit(f"pictures.txt has no {', '.join(sorted(unknown))}")
    subprocess.run(["sh", SOURCE / "iso/packages.sh", "install", *PACKAGES], check=True)

    with tempfile.TemporaryDirectory() as work:
        full = Path(work, "full.png")
        for name in names or [*table, MENU]:
            if name == MENU:
                photograph_menu(full)
            else:
                tessera("render", *table[name], "--out", str(full))
            small = HERE / f"{name}.png"
            subprocess.run(["pngquant", "--strip", "--force", "-o", small, full], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
