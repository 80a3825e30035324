"""Starting and stopping the local server, saving and replacing its database, and files for its Browser."""

from contextlib import suppress
from pathlib import Path

from supplygraph.domain.results import Record, Rows
from supplygraph.graph import schema
from supplygraph.graph.lease import writing
from supplygraph.local_neo4j import backups, browser_assets
from supplygraph.operations.health import Status, status
from supplygraph.operations.requests.results import BrowserFilesRequest
from supplygraph.operations.requests.server import (
    BackupRequest,
    DownRequest,
    EnvRequest,
    RestoreRequest,
    StatusRequest,
    UpRequest,
)
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import DatabaseError, InputError
from supplygraph.support.files import ask_before_replacing


def up(session: Session, request: UpRequest, context: Context) -> Status:
    session.connect(create=True)
    return status(session, StatusRequest(), context)


def down(session: Session, request: DownRequest, context: Context) -> bool:
    session.disconnect()
    return session.local("down").stop()


def env(session: Session, request: EnvRequest, context: Context) -> Record[str]:
    if session.driver:
        raise InputError("This connection uses your own driver, whose login it does not know.")
    address = session.connect().address
    settings = Record(NEO4J_URI=address.uri, NEO4J_USERNAME=address.username, NEO4J_PASSWORD=address.password)
    if address.database not in (None, "neo4j"):
        settings["NEO4J_DATABASE"] = str(address.database)
    return settings


def browser_files(session: Session, request: BrowserFilesRequest, context: Context) -> Rows[Path]:
    return Rows(browser_assets.write_files(request.folder, context.confirm))


def backup(session: Session, request: BackupRequest, context: Context) -> None:
    server, path = session.local("backup"), request.path
    ask_before_replacing(path, backups.is_backup, context.confirm)
    _wait_for_jobs(session)  # also recovers a server that was killed, which cannot be dumped as it is
    session.disconnect()
    backups.backup(server, path)


def restore(session: Session, request: RestoreRequest, context: Context) -> None:
    server, path = session.local("restore"), request.path
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    if server.exists and not context.confirm(f"This replaces the whole database in {server.home}."):
        raise InputError(
            f"Nothing was changed, as a database is there. Give {spell('yes', True)}, or another {spell('home')}."
        )
    if server.process():
        with suppress(DatabaseError):  # a broken database has no jobs, and is the best reason to restore
            _wait_for_jobs(session)
    session.disconnect()
    backups.restore(server, path)


def _wait_for_jobs(session: Session) -> None:
    database = session.connect()
    if schema.format_version(database):
        with writing(database, "backup or restore"):
            pass
