"""`backup` and `restore`, for the local server."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from supplygraph.graph import schema
from supplygraph.graph.lease import writing
from supplygraph.local_neo4j import backups
from supplygraph.session.session import Session
from supplygraph.support.context import Confirm
from supplygraph.support.errors import DatabaseError, InputError
from supplygraph.support.files import ask_before_replacing


def backup(session: Session, path: Path, confirm: Confirm) -> None:
    server = session.local("backup")
    ask_before_replacing(path, backups.is_backup, confirm)
    _wait_for_jobs(session)  # also recovers a server that was killed, which cannot be dumped as it is
    session.close()
    backups.backup(server, path)


def restore(session: Session, path: Path, confirm: Confirm) -> None:
    server = session.local("restore")
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    if server.exists and not confirm(f"This replaces the whole database in {server.home}."):
        raise InputError("Nothing was changed, as a database is already there. Give --yes, or another --home.")
    if server.process():
        with suppress(DatabaseError):  # a broken database has no jobs, and is the best reason to restore
            _wait_for_jobs(session)
    session.close()
    backups.restore(server, path)


def _wait_for_jobs(session: Session) -> None:
    database = session.connect()
    if schema.format_version(database):
        with writing(database, "backup or restore"):
            pass
