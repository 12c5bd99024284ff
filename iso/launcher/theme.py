"""The look of the GRUB menu: its layout, its font, and a name set in tiles."""

import colorsys
import shutil
import struct
from collections.abc import Sequence
from pathlib import Path

Colour = tuple[int, int, int]

BACKGROUND = (0x14, 0x19, 0x20)
UNLIT_TILE = (0x1B, 0x22, 0x2B)
HIGHLIGHT = (0xF2, 0xB1, 0x4A)

LOGO = """
.............................................
..#####.#####..####..####.#####.####...###...
....#...#.....#.....#.....#.....#...#.#...#..
....#...####...###...###..####..####..#####..
....#...#.........#.....#.#.....#..#..#...#..
....#...#####.####..####..#####.#...#.#...#..
.............................................
""".split()
TILE, GROUT = 16, 2

GRUB_FONTS = Path("/usr/share/grub")


def tga(rows: Sequence[Sequence[Colour]]) -> bytes:
    true_colour, bits, top_down = 2, 24, 0x20
    header = struct.pack("<2xB9xHHBB", true_colour, len(rows[0]), len(rows), bits, top_down)
    return header + b"".join(bytes(pixel[::-1]) for row in rows for pixel in row)


def tile_colour(column: int, row: int) -> Colour:
    """Amber to blue across the name, with each tile a little off its neighbours."""
    if LOGO[row][column] != "#":
        return UNLIT_TILE
    hue = 0.14 - 0.62 * (column + row) / (len(LOGO[0]) + len(LOGO))
    brightness = 1 - 0.05 * ((column * 7 + row * 3) % 4)
    red, green, blue = (round(255 * c) for c in colorsys.hsv_to_rgb(hue % 1, 0.62, brightness))
    return red, green, blue


def logo() -> bytes:
    rows: list[list[Colour]] = []
    for row, text in enumerate(LOGO):
        pixels: list[Colour] = []
        for column in range(len(text)):
            pixels += [tile_colour(column, row)] * (TILE - GROUT) + [BACKGROUND] * GROUT
        rows += [pixels] * (TILE - GROUT) + [[BACKGROUND] * len(pixels)] * GROUT
    return tga(rows)


def write_theme(folder: Path, menu_text: str) -> None:
    """Where GRUB came without fonts there is no theme, and the menu is plain text."""
    # The whole of Unicode is 2 MB, so it goes in only when a model's name may need it.
    font = GRUB_FONTS / ("ascii.pf2" if menu_text.isascii() else "unicode.pf2")
    if not font.exists():
        return
    folder.mkdir()
    shutil.copyfile(font, folder / "font.pf2")
    shutil.copyfile(Path(__file__).with_name("theme.txt"), folder / "theme.txt")
    (folder / "background.tga").write_bytes(tga([[BACKGROUND]]))
    (folder / "logo.tga").write_bytes(logo())
    (folder / "selected_c.tga").write_bytes(tga([[HIGHLIGHT]]))
