"""Dumping and loading the local database. Community Edition can do either only while stopped."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supplygraph.domain.errors import InputError, SetupError
from supplygraph.domain.places import replacing
from supplygraph.server.admin import admin
from supplygraph.server.config import write_settings
from supplygraph.server.local import LocalServer


def backup(server: LocalServer, path: Path) -> None:
    with replacing(path.resolve()) as draft, _stopped(server):
        admin(server.root, "database", "dump", f"--to-path={draft.parent}", "neo4j")
        (draft.parent / "neo4j.dump").replace(draft)


def restore(server: LocalServer, path: Path) -> None:
    server.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    with server.lock, tempfile.TemporaryDirectory(dir=server.root) as folder:
        server.prepare()
        trial = Path(folder)
        shutil.copyfile(path, trial / "neo4j.dump")
        write_settings(trial / "conf", server.ports)
        load = ("database", "load", f"--from-path={trial}", "--overwrite-destination=true", "neo4j")
        try:
            admin(trial, *load)  # a load deletes the old database first, so try the file elsewhere
        except SetupError as error:
            raise InputError(
                f"{path} is not a whole backup, so nothing was changed. Use one made by `backup`."
            ) from error
        with _stopped(server):
            admin(server.root, *load)


@contextmanager
def _stopped(server: LocalServer) -> Iterator[None]:
    with server.lock:
        was_running = server.stop()
        try:
            yield
        finally:
            if was_running:
                server.start()
