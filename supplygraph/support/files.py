"""Writing a file without losing the one that had its name, and showing a file's name."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from supplygraph.support.context import Confirm, spell
from supplygraph.support.errors import InputError, OutputError


def name_as_text(name: Path | str) -> str:
    """Return a file's name, which may be any bytes, as text that can be stored."""
    return os.fsencode(name).decode(errors="replace")


def ask_before_replacing(path: Path, expendable: Callable[[Path], bool], confirm: Confirm) -> None:
    """Ask for consent unless `expendable` recognises the file as earlier output, which can be made again."""
    _check_place(path)
    if not path.exists() or not path.stat().st_size or expendable(path):
        return
    if not confirm(f"{path} exists, and may hold work that cannot be made again. This replaces it."):
        raise InputError(f"{path} was left as it is. Choose another name, or give {spell('yes', True)} to replace it.")


def beginning(path: Path, size: int = 65536) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path, which takes the place of `path` only once it is whole."""
    _check_place(path)
    target = path.resolve()  # a link stays a link
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
            draft = Path(folder, target.name)
            yield draft
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}. Nothing was replaced.") from error


def _check_place(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():
        raise InputError(f"Cannot write {path}: it is a folder or a device. Name a file.")
