"""Writes grub.cfg."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Optional

from .messages import printable


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> "Size":
        return cls(*map(int, text.lower().split("x")))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


DEFAULT_SIZE = Size(1280, 720)
DEFAULT_TIMEOUT = 10

# The modes that every VESA BIOS has, largest first. VirtualBox's has no 16:9 mode.
VESA_SIZES = [Size(1024, 768), Size(800, 600), Size(640, 480)]
WIDE_SIZES = [Size(1280, 720), Size(1920, 1080), Size(2560, 1440), Size(3840, 2160)]
OFFERED_SIZES = sorted(VESA_SIZES + WIDE_SIZES)

SAFE_OPTIONS = {"cpus": "1", "simd": "sse2", "wc": "off"}

TITLE_COLUMN = 10


@dataclass(frozen=True)
class Entry:
    """One line of the menu. `options` are the kernel's, and hold only percent-encoded text."""

    name: str
    summary: str
    kernel: Path
    options: dict[str, str]
    model: Optional[Path] = None
    last_commands: Sequence[str] = ()  # GRUB commands to run once all is loaded.


@dataclass(frozen=True)
class Menu:
    entries: Sequence[Entry]
    size: Size = DEFAULT_SIZE
    timeout: int = DEFAULT_TIMEOUT

    def files(self) -> tuple[dict[Path, str], dict[Path, str]]:
        """The kernels and the models, each with its path in the image. Users name no such path."""
        kernels = {e.kernel: f"/boot/{e.kernel.name}.gz" for e in self.entries}
        models = dict.fromkeys(e.model for e in self.entries if e.model)
        return kernels, {model: f"/boot/model-{n}.tsm" for n, model in enumerate(models)}


def quote(text: str) -> str:
    """One GRUB word. Nothing is special between single quotes but the quote itself."""
    return "'" + printable(text).replace("'", "'\\''") + "'"


def title(name: str, summary: str) -> str:
    # The leading space is a margin, and keeps `menuentry` from taking a name for an option.
    return quote(f" {name:<{TITLE_COLUMN - 1}} {summary}")


def block(head: str, body: Sequence[str], end: str = "}") -> list[str]:
    return [head, *("    " + line for line in body), end]


def video_modes(size: Size) -> str:
    """What to ask the firmware for, in order. With no EDID, a BIOS takes `auto` as 640x480."""
    smaller = [s for s in VESA_SIZES if s.width <= size.width] or VESA_SIZES[-1:]
    modes = [f"{s}x32" for s in dict.fromkeys([size, *smaller])]
    return ",".join([modes[0], f"{size}x24", *modes[1:], "auto"])


def entry_block(menu: Menu, entry: Entry, heading: str, options: dict[str, str]) -> list[str]:
    kernels, models = menu.files()
    words = [f"{name}={value}" for name, value in {**options, "size": "$size"}.items()]
    body = [" ".join(["multiboot2", kernels[entry.kernel], *words])]
    if entry.model:
        body.append(f"module2 --nounzip {models[entry.model]}")
    # `multiboot2` overwrites gfxpayload, so this has to follow it.
    body.append("set gfxpayload=$modes")
    return block(f"menuentry {heading} {{", [*body, *entry.last_commands])


def size_submenu() -> list[str]:
    """A submenu's variables end with it, so a choice shows the main menu again from inside it."""
    choices = [(f" {size}", str(size), video_modes(size)) for size in OFFERED_SIZES]
    choices.append((" The screen's own size", "$size", "auto"))
    body = []
    for label, size, modes in choices:
        shown = "native" if modes == "auto" else size
        commands = [f"set size={size}", f"set modes={modes}", f"set screen={shown}"]
        body += block(f"menuentry {quote(label)} {{", [*commands, "configfile $prefix/grub.cfg"])
    return block(f"submenu {title('screen', 'choose another screen size; now ')}$screen {{", body)


# Only the firmware's own video drivers are loaded: GRUB's others offer modes that do not fit.
VIDEO = block("if [ $grub_platform = efi ]; then", ["insmod efi_gop"], "fi")

THEME = [
    "set menu_color_normal=light-gray/black",
    "set menu_color_highlight=black/brown",
    *block(
        "if loadfont $prefix/theme/font.pf2; then",
        [
            "insmod gfxterm",
            "insmod gfxmenu",
            "insmod tga",
            "if [ $grub_platform = pc ]; then insmod vbe; fi",
            "set gfxmode=800x600,auto",
            "set theme=$prefix/theme/theme.txt",
            "export theme",
            "terminal_output gfxterm",
        ],
        "fi",
    ),
]


def grub_config(menu: Menu) -> str:
    first_time = [
        f"set size={menu.size}",
        f"set modes={video_modes(menu.size)}",
        "set screen=$size",
        "export size modes screen",
        f"set timeout={menu.timeout}",
        *VIDEO,
        *(THEME if menu.timeout > 0 else ["set timeout_style=hidden"]),
    ]
    lines = block('if [ -z "$size" ]; then', first_time, "fi")
    for entry in menu.entries:
        lines += entry_block(menu, entry, title(entry.name, entry.summary), entry.options)
    first = menu.entries[0]
    heading = title("safe", "the first entry on one CPU, with SSE2 and no write-combining")
    lines += entry_block(menu, first, heading, {**first.options, **SAFE_OPTIONS})
    return "\n".join([*lines, *size_submenu(), ""])
