"""Writes grub.cfg."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from . import panel
from .grub_script import block, quote, when
from .messages import printable
from .video_modes import DEFAULT_SIZE, OFFERED_SIZES, Size, modes_for_size

DEFAULT_TIMEOUT = 10

SAFE_OPTIONS = {
    "cpus": "1",
    "simd": "sse2",
    **dict.fromkeys(["wc", "usb", "flip", "boost", "x2apic"], "off"),
}
SAFE_SUMMARY = "the first entry on one CPU, leaving the hardware as the firmware has it"

NATIVE = "native"  # What the variable `screen` holds in place of a size.

# Characters, in the menu of theme.txt.
TITLE_COLUMNS = 88
SUMMARY_COLUMN = 10
LONGEST_NAME = 56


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
    size: Optional[Size] = None  # None: the monitor's own.
    timeout: int = DEFAULT_TIMEOUT

    @property
    def may_suit_panel(self) -> bool:
        return self.size is None or self.timeout > 0

    def files(self) -> tuple[dict[Path, str], dict[Path, str]]:
        """The kernels and the models, each with its path in the image. Users name no such path."""
        kernels = {e.kernel: f"/boot/{e.kernel.name}.xz" for e in self.entries}
        models = dict.fromkeys(e.model for e in self.entries if e.model)
        return kernels, {model: f"/boot/model-{n}.tsm" for n, model in enumerate(models)}


def columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def shorten(text: str, room: int) -> str:
    """From the middle, since names that are alike mostly differ at their ends."""
    head, tail = text[:len(text) // 2], text[len(text) // 2:]
    while columns(text) > room:
        head, tail = (head[:-1], tail) if columns(head) > columns(tail) else (head, tail[1:])
        text = f"{head}...{tail}"
    return text


def title(name: str, summary: str) -> str:
    # The leading space is a margin, and keeps `menuentry` from taking a name for an option.
    start = f" {shorten(printable(name), LONGEST_NAME):<{SUMMARY_COLUMN - 2}}  "
    return quote(start + shorten(printable(summary), TITLE_COLUMNS - columns(start)))


def entry_block(menu: Menu, entry: Entry, probe: bool = True) -> list[str]:
    kernels, models = menu.files()
    body = []
    size = entry.options.get("size")
    has_own_size = size is not None and Size.parse(size) != menu.size
    if probe and menu.may_suit_panel and not has_own_size:
        body += when(f"$screen = {NATIVE}", [panel.FUNCTION])
    options = {**entry.options, "size": size if has_own_size else "$size"}
    words = [f"{name}={value}" for name, value in options.items()]
    body.append(" ".join(["multiboot2", kernels[entry.kernel], *words]))
    if entry.model:
        body.append(f"module2 --nounzip {models[entry.model]}")
    # `multiboot2` overwrites gfxpayload, so this has to follow it.
    modes = modes_for_size(Size.parse(size)) if size and has_own_size else "$modes"
    body.append(f"set gfxpayload={modes}")
    heading = title(entry.name, entry.summary)
    return block(f"menuentry {heading} {{", [*body, *entry.last_commands])


def choose_screen(size: Optional[Size]) -> list[str]:
    """The default size serves a machine that has no monitor to ask, or no screen at all."""
    return [
        f"set size={size or DEFAULT_SIZE}",
        f"set modes={modes_for_size(size or DEFAULT_SIZE)}",
        f"set screen={size or NATIVE}",
    ]


def size_submenu() -> list[str]:
    """A submenu's variables end with it, so a choice shows the main menu again from inside it."""
    body = []
    for size in [*OFFERED_SIZES, None]:
        label = quote(f" {size}" if size else " The screen's own size")
        commands = [*choose_screen(size), "configfile $prefix/grub.cfg"]
        body += block(f"menuentry {label} {{", commands)
    return block(f"submenu {title('screen', 'choose another screen size; now ')}$screen {{", body)


# Only the firmware's own video drivers are loaded: GRUB's others offer modes that do not fit.
VIDEO = when("$grub_platform = efi", ["insmod efi_gop"])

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
        "insmod gcry_crc",
        "insmod xzio",  # The kernels are compressed.
        *choose_screen(menu.size),
        "export size modes screen",
        f"set timeout={menu.timeout}",
        *VIDEO,
        *(THEME if menu.timeout > 0 else ["set timeout_style=hidden"]),
    ]
    lines = when('-z "$size"', first_time)
    if menu.may_suit_panel:
        lines += panel.definition()
    for entry in menu.entries:
        lines += entry_block(menu, entry)
    first = menu.entries[0]
    safe = replace(first, name="safe", summary=SAFE_SUMMARY, options=first.options | SAFE_OPTIONS)
    lines += entry_block(menu, safe, probe=False)
    return "\n".join([*lines, *size_submenu(), ""])
