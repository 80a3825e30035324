"""Dumping and loading the local database. Community Edition can do either only while stopped."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supplygraph.local_neo4j.admin import admin
from supplygraph.local_neo4j.config import write_settings
from supplygraph.local_neo4j.local import LocalServer
from supplygraph.local_neo4j.store import Store
from supplygraph.support.errors import InputError, SetupError
from supplygraph.support.files import beginning, replacing

_DUMP_MARKS = (b"DZV1", b"DGV1")


def backup(server: LocalServer, path: Path) -> None:
    with replacing(path) as draft, _stopped(server):
        admin(server.root, "database", "dump", f"--to-path={draft.parent}", "neo4j")
        (draft.parent / "neo4j.dump").replace(draft)


def is_backup(path: Path) -> bool:
    return beginning(path, 4) in _DUMP_MARKS


def restore(server: LocalServer, path: Path) -> None:
    """Load a dump into a temporary folder and swap it in, as `neo4j-admin` deletes the old database first."""
    server.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    with server.lock:
        for left_by_a_kill in server.root.glob("restoring-*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        server.prepare()
        with tempfile.TemporaryDirectory(dir=server.root, prefix="restoring-") as folder:
            apart = Path(folder)
            shutil.copyfile(path, apart / "neo4j.dump")
            write_settings(apart / "conf", server.ports)
            try:
                admin(apart, "database", "load", f"--from-path={apart}", "neo4j")
            except SetupError as error:
                raise InputError(
                    f"{path} is not a whole backup, or there is no room to unpack it, so nothing was changed. "
                    "Use one made by `backup`."
                ) from error
            with _stopped(server):
                Store(server.root).replace_with(Store(apart))


@contextmanager
def _stopped(server: LocalServer) -> Iterator[None]:
    with server.lock:
        was_running = server.stop()
        try:
            yield
        finally:
            if was_running:
                server.start()
