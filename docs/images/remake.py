#!/usr/bin/env python3
"""Remakes the pictures of pictures.txt, the GRUB menu and the octopus, or those that are named."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
sys.path.insert(0, str(SOURCE))

from docs.images import octopus  # noqa: E402
from iso.launcher import qemu  # noqa: E402

PACKAGES = ["pictures", "bunny", "models", "qemu", "x11"]
MENU, FILM = "menu", "octopus"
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


def film_octopus(work: Path) -> None:
    """Every third frame, for a GIF's 20 a second."""
    model, count = work / "octopus.gltf", 60 * octopus.SECONDS
    model.write_text(octopus.gltf())
    options = f"--look studio --animation swim --orbit 0 --size 640x360 --frames {count}".split()
    tessera("render", str(model), *options, "--out", str(work / "frame%d.png"))
    frames = [work / f"frame{number}.png" for number in range(0, count, 3)]
    shrink = "+dither -colors 255 +remap -layers Optimize".split()
    subprocess.run(["convert", "-delay", "5", *frames, *shrink, HERE / f"{FILM}.gif"], check=True)


def main(names: list[str]) -> None:
    lines = (line.split("#")[0].split() for line in (HERE / "pictures.txt").read_text().split("\n"))
    table = {words[0]: words[1:] for words in lines if words}
    if unknown := set(names) - {*table, MENU, FILM}:
        sys.exit(f"pictures.txt has no {', '.join(sorted(unknown))}")
    subprocess.run(["sh", SOURCE / "iso/packages.sh", "install", *PACKAGES], check=True)

    with tempfile.TemporaryDirectory() as work:
        full = Path(work, "full.png")
        for name in names or [*table, MENU, FILM]:
            if name == FILM:
                film_octopus(Path(work))
                continue
            if name == MENU:
                photograph_menu(full)
            else:
                tessera("render", *table[name], "--out", str(full))
            small = HERE / f"{name}.png"
            subprocess.run(["pngquant", "--strip", "--force", "-o", small, full], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
