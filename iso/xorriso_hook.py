#!/usr/bin/env python3
"""Stands in for xorriso while grub-mkrescue runs, to mend the files that it has gathered.

This is the one moment at which they are all in a folder. What needs mending depends on the version
of GRUB, so each repair looks at the files and not at the version.
"""

import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

SECTOR = 512
SPARE_SECTORS = 256  # For the FAT and the folders.
SECTORS_A_TRACK = 32

SHF_WRITE, SHF_EXECINSTR = 1, 4


def mtools(*command: str, cwd: Path) -> None:
    subprocess.run([command[0], "-i", "efi.img", *command[1:]], cwd=cwd, check=True)


def put_loaders_in_tree(tree: Path) -> None:
    """Some firmware, VirtualBox's among it, looks for them in the ISO 9660 tree. GRUB 2.12 and
    later put them there in lower case, and earlier ones not at all."""
    shutil.rmtree(tree / "efi", ignore_errors=True)
    loaders = tree / "EFI/BOOT"
    loaders.mkdir(parents=True, exist_ok=True)
    mtools("mcopy", "-n", "::/efi/boot/*.efi", "EFI/BOOT", cwd=tree)
    for loader in list(loaders.iterdir()):
        loader.rename(loaders / loader.name.upper())


def shrink_efi_partition(tree: Path) -> None:
    """GRUB makes it a floppy of 2.88 MB, which is nearly all empty."""
    sectors = SPARE_SECTORS + sum(f.stat().st_size for f in tree.glob("EFI/BOOT/*")) // SECTOR
    tracks = sectors // SECTORS_A_TRACK + 1
    (tree / "efi.img").unlink()
    geometry = "-t", str(tracks), "-h", "1", "-s", str(SECTORS_A_TRACK)
    mtools("mformat", "-C", *geometry, "::", cwd=tree)
    mtools("mcopy", "-s", "EFI", "::/", cwd=tree)


def make_code_writable(module: Path) -> None:
    """relocator.mod writes to its own code. From 2.14, GRUB has the firmware forbid that, where it
    can, unless the section's header allows it."""
    elf = bytearray(module.read_bytes())
    layout = "<40xQ10xHH" if elf[4] == 2 else "<32xI10xHH"  # For 64 and 32 bits.
    table, entry_size, count = struct.unpack_from(layout, elf)
    for flags in range(table + 8, table + count * entry_size, entry_size):
        if elf[flags] & SHF_EXECINSTR:
            elf[flags] |= SHF_WRITE
    module.write_bytes(elf)


def mend(tree: Path) -> None:
    put_loaders_in_tree(tree)
    shrink_efi_partition(tree)
    for module in tree.glob("boot/grub/*-efi/relocator.mod"):
        make_code_writable(module)


if __name__ == "__main__":
    for word in sys.argv[1:]:
        if os.path.isfile(os.path.join(word, "efi.img")):
            mend(Path(word))
    os.execvp("xorriso", ["xorriso", *sys.argv[1:]])
