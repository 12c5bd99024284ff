"""Assembles the hybrid image, which boots under BIOS and UEFI from a CD, a disk or a stick."""

import lzma
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Optional

from . import panel
from .menu import Menu, grub_config
from .processes import run_tool
from .theme import write_theme

# GRUB adds what these depend on. A name has to exist for both firmwares, hence `all_video`, of
# which grub.cfg loads one driver. The UEFI loader asks for every `part_` module as it starts.
GRUB_MODULES = """
    normal configfile multiboot2 gzio xzio gcry_crc test echo ls reboot halt
    all_video gfxterm gfxmenu font tga iso9660 fat search
    part_acorn part_amiga part_apple part_bsd part_dfly part_dvh part_gpt part_msdos part_plan
    part_sun part_sunpc
""".split()

XORRISO_HOOK = Path(__file__).resolve().parents[1] / "xorriso_hook.py"


def compress(content: bytes) -> bytes:
    """GRUB is sure to know only this check. The preset is quick, since each `run` waits."""
    return lzma.compress(content, check=lzma.CHECK_CRC32, preset=1)


def write_image(
    menu: Menu,
    panel_program: Path,
    out: Path,
    extra_files: Optional[Mapping[str, bytes]] = None,
    extra_modules: Sequence[str] = (),
) -> None:
    with tempfile.TemporaryDirectory(prefix="tessera-") as work:
        tree = Path(work, "tree")
        grub = tree / "boot/grub"
        grub.mkdir(parents=True)

        config = grub_config(menu)
        (grub / "grub.cfg").write_bytes(config.encode())
        if menu.timeout > 0:
            write_theme(grub / "theme", config)

        kernels, models = menu.files()
        contents = {path: compress(kernel.read_bytes()) for kernel, path in kernels.items()}
        contents[panel.PROGRAM] = panel_program.read_bytes()
        for path, content in {**contents, **(extra_files or {})}.items():
            (tree / path.lstrip("/")).write_bytes(content)
        for model, path in models.items():
            (tree / path.lstrip("/")).symlink_to(model.resolve())

        # xorriso gives meanings to characters in its paths, so it sees only these plain ones.
        run_tool(
            [
                shutil.which("grub-mkrescue") or "grub2-mkrescue",
                "--install-modules=" + " ".join([*GRUB_MODULES, *panel.MODULES, *extra_modules]),
                f"--xorriso={XORRISO_HOOK}",
                *("--fonts=", "--locales=", "--themes="),
                *("-o", "image.iso", "tree", "-follow-links", "-volid", "TESSERA"),
            ],
            cwd=work,
        )
        shutil.move(Path(work, "image.iso"), out)
