"""The SCENE words and scene options of a command, and the things to draw that they stand for."""

import os
import re
import urllib.parse
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Optional

from .menu import Entry
from .messages import UsageError, printable
from .products import Products, host_program, kernel

# The launcher gives these words to the host programs itself.
RESERVED_OPTIONS = {"check", "list-options", "model", "numbered", "out", "window"}


@dataclass(frozen=True)
class Scene:
    name: str
    summary: str
    demo: str
    options: dict[str, str] = field(default_factory=dict)
    model: Optional[Path] = None  # Or a program's pack.
    model_bytes: int = 0  # The memory that it takes to draw the model, if it goes into an image.
    program: Optional[Path] = None  # A user's, built for the command's port, in the demo's place.

    def command(self, products: Products, *words: str) -> list[str]:
        """The host program that draws it, with its arguments."""
        return [
            str(self.program or products.folder / host_program(self.demo)),
            *(f"{name}={value}" for name, value in self.options.items()),
            *([f"model={self.model}"] if self.model else []),
            *words,
        ]

    def entry(self, products: Products) -> Entry:
        path = self.program or products.folder / kernel(self.demo)
        return Entry(self.name, self.summary, path, self.options, self.model)


def encode(text: str) -> str:
    """Leaves nothing that means anything to GRUB or splits a word. Good values are unchanged."""
    return urllib.parse.quote(os.fsencode(text).decode(errors="replace"), safe=",+")


class Request(NamedTuple):
    """A SCENE word, and the `name=value` words that follow it."""

    word: str
    options: tuple[tuple[str, str], ...] = ()

    def describe(self) -> str:
        return " ".join(f"{name}={urllib.parse.unquote(value)}" for name, value in self.options)


def read_requests(words: Sequence[str]) -> list[Request]:
    """A file wins over an option of its name."""
    requests: list[Request] = []
    for word in words:
        name, _, value = word.partition("=")
        if not re.fullmatch(r"[a-z][a-z0-9-]*=.*", word, re.DOTALL) or os.path.exists(word):
            requests.append(Request(word))
        elif not requests:
            raise UsageError(f"{printable(word)} is an option of the SCENE before it, and has none")
        elif name in RESERVED_OPTIONS:
            raise UsageError(f"{name} is no option of a scene")
        else:
            last = requests[-1]
            requests[-1] = Request(last.word, (*last.options, (name, encode(value))))
    return requests
