"""Where things are kept, and how to reach a database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from supplygraph.domain.errors import InputError


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None


def default_home() -> Path:
    return Path(os.environ.get("SUPPLYGRAPH_HOME") or platformdirs.user_data_dir("supplygraph"))


def cache() -> Path:
    folder = Path(os.environ.get("SUPPLYGRAPH_CACHE") or platformdirs.user_cache_dir("supplygraph"))
    return folder.expanduser().resolve()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only once it is whole."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)
