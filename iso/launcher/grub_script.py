"""Pieces of GRUB's scripting language."""

from collections.abc import Sequence

from .messages import printable


def quote(text: str) -> str:
    """One GRUB word. Nothing is special between single quotes but the quote itself."""
    return "'" + printable(text).replace("'", "'\\''") + "'"


def block(head: str, body: Sequence[str], end: str = "}") -> list[str]:
    return [head, *("    " + line for line in body), end]


def when(condition: str, body: Sequence[str]) -> list[str]:
    return block(f"if [ {condition} ]; then", body, "fi")
