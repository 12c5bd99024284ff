"""Which words of a command name a program, and which files it is made of."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ..messages import Failure, printable

ELF_MAGIC = b"\x7fELF"


@dataclass(frozen=True)
class Sources:
    name: str
    files: tuple[str, ...] = ()  # As the user would write them, for the compiler's messages.
    linked: str = ""  # In their place: a program that the user's own build has made.


def is_source(word: str) -> bool:
    return word.lower().endswith(".c") and not os.path.isdir(word)


def is_linked(word: str) -> bool:
    if not os.path.isfile(word) or not os.access(word, os.R_OK):
        return False
    with open(word, "rb") as file:
        return file.read(len(ELF_MAGIC)) == ELF_MAGIC


def is_program(word: str) -> bool:
    return is_source(word) or os.path.isdir(word) or is_linked(word)


def sources_in(folder: str) -> list[str]:
    """Hidden files are what editors and archivers leave behind."""
    paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name[0] != "."]
    return list(filter(is_source, paths))


def find_sources(word: str, all_words: Sequence[str]) -> Sources:
    """All the .c files of a command are one program, and each folder is one."""
    name = os.path.basename(os.path.abspath(word))
    if is_source(word):
        distinct = {os.path.realpath(file): file for file in filter(is_source, all_words)}
        return Sources(name, tuple(distinct.values()))
    if not os.path.isdir(word):
        return Sources(name, linked=word)
    if not (files := sources_in(word)):
        raise Failure(f"{printable(word)} is a folder with no .c files. For a model, name its file")
    return Sources(name, tuple(files))
