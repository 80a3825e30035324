"""Arrays kept on disk beside the database, each under a version that says exactly what it was made from.

An entry is one archive, which takes its name only once it is whole, and has a checksum. It is read, not mapped: a
mapped file that is truncated kills its reader.
"""

import logging
import re
import secrets
import time
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from supplygraph.scoring.array_cache import ArrayCache, Arrays
from supplygraph.scoring.arrays import Array
from supplygraph.support.hashing import stable_hash

log = logging.getLogger(__name__)
_ABANDONED_SECONDS = 3600


class DiskCache(ArrayCache):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, name: str, version: object) -> Arrays | None:
        try:
            with zipfile.ZipFile(self._path(name)) as archive:
                if archive.comment != _stamp(version, archive.namelist()):
                    return None
                return {part: _read(archive, part) for part in archive.namelist()}
        except Exception as error:  # a damaged archive fails in many ways, and all of them mean the same
            log.debug("Nothing cached for %s: %r", name, error)
            return None

    def saved_at(self, name: str) -> int | None:
        try:
            return self._path(name).stat().st_mtime_ns
        except OSError:
            return None

    def put(self, name: str, version: object, arrays: Arrays) -> None:
        draft = self.folder / f"{secrets.token_hex(8)}.part"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._sweep()
            with zipfile.ZipFile(draft, "w") as archive:
                archive.comment = _stamp(version, list(arrays))
                for part, array in arrays.items():
                    with archive.open(part, "w", force_zip64=True) as file:
                        np.lib.format.write_array(file, array, allow_pickle=False)
            draft.replace(self._path(name))
        except OSError as error:
            log.debug("Cannot cache %s: %r", name, error)
        finally:
            with suppress(OSError):
                draft.unlink()

    def _path(self, name: str) -> Path:
        """Return the file of an entry, whose name may hold a user's column and so cannot be used as it is."""
        return self.folder / f"{re.sub('[^a-z]+', '-', name)[:40]}-{stable_hash(name):x}.zip"

    def _sweep(self) -> None:
        for draft in self.folder.glob("*.part"):
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    draft.unlink()


def _read(archive: zipfile.ZipFile, part: str) -> Array:
    with archive.open(part) as file:
        array: Array = np.lib.format.read_array(file)
        file.read()  # the checksum is compared only at the end
    return array


def _stamp(version: object, parts: list[str]) -> bytes:
    """The parts are named too, as a damaged list of contents can hide some of them."""
    return b"%x" % stable_hash(repr((version, parts, _code())))


@cache
def _code() -> int:
    """Return a hash of the source, since another release or an edited checkout may work things out differently."""
    package = Path(__file__).parents[1]
    files = sorted([*package.glob("*/**/*.py"), *package.glob("*/data/*z")])
    return stable_hash(b"".join(file.read_bytes() for file in files))
