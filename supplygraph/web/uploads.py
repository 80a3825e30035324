"""Files that people have sent. They are kept only while the server runs."""

from __future__ import annotations

import re
import secrets
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from supplygraph.support.errors import InputError

_KEPT_BYTES = 2 * 1024**3
_UNSAFE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


class Uploads:
    """A job sees each file in one folder under its own name, so one that is sent again corrects the earlier."""

    def __init__(self, home: Path) -> None:
        self.folder = home.resolve() / "uploads"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._staged = Path(tempfile.mkdtemp(prefix="supplygraph-"))
        self._files: dict[str, Path] = {}

    def add(self, name: str, content: BinaryIO) -> str:
        """Keep a file, and return its id. Of its name, only the last part is used."""
        name = _UNSAFE.sub("", re.split(r"[/\\]", name)[-1]).strip(" .")
        if not name or len(name.encode()) > 200:
            raise InputError("A file needs a name of up to 200 bytes. Rename it.")
        self._make_room()
        path = self.scratch() / name
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        self._files[path.parent.name] = path
        return path.parent.name

    def renamed(self, id_: str, name: str) -> str:
        """Keep a copy of a file under another name, and return its id."""
        with next(iter(self.places([id_]))).open("rb") as content:
            return self.add(name, content)

    def scratch(self) -> Path:
        """Return a new folder, which goes when the server stops."""
        (folder := self._staged / secrets.token_hex(12)).mkdir()
        return folder

    def places(self, ids: Iterable[str]) -> dict[Path, Path]:
        """Map each of these files to the path at which a job will find it."""
        try:
            found = {(kept := self._files[id_]): self.folder / kept.name for id_ in ids}
        except KeyError as error:
            raise InputError("That upload is no longer here. Send the file again.") from error
        if len(set(found.values())) < len(found):
            raise InputError("Two of the files have one name. Rename one, and send them again.")
        return found

    def ids(self, places: Iterable[Path]) -> list[str]:
        """Return the ids of the files that `places` has mapped."""
        return [kept.parent.name for kept in places]

    def without_paths(self, text: str) -> str:
        return text.replace(f"{self.folder}/", "")

    def close(self) -> None:
        shutil.rmtree(self._staged, ignore_errors=True)

    def _make_room(self) -> None:
        kept = 0
        for id_, path in reversed(list(self._files.items())):
            kept += path.stat().st_size
            if kept > _KEPT_BYTES:
                shutil.rmtree(self._files.pop(id_).parent)
