"""Output files appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .messages import Failure, UsageError, printable


def is_stream(out: Path) -> bool:
    """A device or a pipe, which is written to and never replaced."""
    return out.exists() and not out.is_file()


def check_writable(out: Path, inputs: Iterable[str] = ()) -> None:
    """Refuses a hopeless destination before any work is done for it."""
    name = printable(str(out))
    folder = out.resolve().parent
    if out.is_dir():
        raise Failure(f"cannot write {name}: it is a folder")
    if out.exists() and any(os.path.exists(path) and out.samefile(path) for path in inputs):
        raise UsageError(f"cannot write {name}: it is also the input")
    if not is_stream(out) and not folder.is_dir():
        raise Failure(f"cannot write {name}: its folder does not exist")
    if (out.exists() and not os.access(out, os.W_OK)) or (
        not is_stream(out) and not os.access(folder, os.W_OK)
    ):
        raise Failure(f"cannot write {name}: permission denied")


def publish(finished: Path, out: Path) -> None:
    """Puts a copy of `finished` in the place of `out`, in one step."""
    try:
        if is_stream(out):
            with finished.open("rb") as source, out.open("wb") as stream:
                shutil.copyfileobj(source, stream)
            return
        target = out.resolve()
        with tempfile.TemporaryDirectory(prefix=".tessera-", dir=target.parent) as beside:
            copy = shutil.copyfile(finished, Path(beside, "copy"))
            if target.exists():
                shutil.copymode(target, copy)
            os.replace(copy, target)
    except OSError as error:
        raise Failure(f"cannot write {printable(str(out))}: {error.strerror}") from error
