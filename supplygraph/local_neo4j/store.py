"""The folders that hold the database, and swapping them for others in a way that survives being killed.

A new store is put beside the old one, and a marker says when it is whole. Only then is the old one touched, and
whoever next starts the server finishes the swap.
"""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from supplygraph.local_neo4j.config import custom_settings


class Store:
    def __init__(self, root: Path) -> None:
        settings = custom_settings(root / "conf")
        data = root / settings.get("server.directories.data", "data")
        logs = root / settings.get("server.directories.transaction.logs.root", data / "transactions")
        self.folders = [data / "databases" / "neo4j", logs / "neo4j"]
        self._marker = root / "restore-pending"

    @property
    def swap_pending(self) -> bool:
        return self._marker.exists()

    @property
    def damaged(self) -> bool:
        """Return whether a server has run here and yet its database is missing."""
        has_run = self.folders[0].with_name("system").exists()
        return has_run and not self.swap_pending and not all(any(folder.glob("neostore*")) for folder in self.folders)

    def replace_with(self, other: Store) -> None:
        """Swap in the other store's folders. The server must be stopped."""
        self.finish_swap()
        for new, folder in zip(other.folders, self.folders, strict=True):
            folder.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(new, _staged(folder))
        os.sync()
        self._marker.touch()
        self.finish_swap()

    def finish_swap(self) -> None:
        """Complete a swap that was cut short, or clear away one that never became whole."""
        for folder in self.folders:
            if not _staged(folder).exists():
                continue
            if not self.swap_pending:
                shutil.rmtree(_staged(folder))
                continue
            if folder.exists():
                shutil.rmtree(folder)
            _staged(folder).rename(folder)
        self._marker.unlink(missing_ok=True)


def _staged(folder: Path) -> Path:
    return folder.with_name(".restored")
