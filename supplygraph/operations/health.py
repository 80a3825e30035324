"""`status` and `doctor`. Neither starts a server or changes anything."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass

from supplygraph.domain.results import Result, Rows
from supplygraph.graph import bookkeeping, companies, inferred, known, schema, sources
from supplygraph.local_neo4j import jars
from supplygraph.local_neo4j.java import find_java
from supplygraph.local_neo4j.store import Store
from supplygraph.operations.expand import runs
from supplygraph.operations.requests.server import DoctorRequest, StatusRequest
from supplygraph.session import embed
from supplygraph.session.session import Session
from supplygraph.session.settings import check_saved_settings
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import SetupError, SupplyGraphError
from supplygraph.support.wording import count


@dataclass(frozen=True)
class Status(Result):
    """Whether the server runs, and what the graph holds. The counts are None while the server is stopped."""

    running: bool
    database: str
    browser: str | None = None
    companies: int | None = None
    known_edges: int | None = None
    inferred_edges: int | None = None
    encoder: str | None = None
    sources: list[str] | None = None


@dataclass(frozen=True)
class Check(Result):
    """One thing that `doctor` looked at. If it is not `ok`, `detail` says how to mend it."""

    check: str
    ok: bool
    detail: str


def status(session: Session, request: StatusRequest, context: Context) -> Status:
    if not session.remote and not session.server.process():
        return Status(False, session.where)
    database = session.connect()
    encoder = bookkeeping.encoder(database)
    return Status(
        running=True,
        database=session.where,
        browser=None if session.remote else session.server.browser,
        companies=companies.count_all(database),
        known_edges=known.count(database),
        inferred_edges=inferred.count(database),
        encoder=encoder.name if encoder else None,
        sources=sorted(sources.read_all(database)),
    )


def doctor(session: Session, request: DoctorRequest, context: Context) -> Rows[Check]:
    local = {"java": _java, "downloads": _downloads, "disk": _disk, "server": _server}
    checks = [] if session.remote else [_run(name, check, session) for name, check in local.items()]
    if session.remote or session.server.process():
        checks.append(_run("connection", _connection, session))
        if checks[-1].ok:
            inside = {"graph": _graph, "saved settings": _saved_settings, "last run": _last_run}
            checks += [_run(name, check, session) for name, check in inside.items()]
    return Rows(checks, Check)


def _run(name: str, check: Callable[[Session], str], session: Session) -> Check:
    try:
        return Check(name, True, check(session))
    except SupplyGraphError as error:
        return Check(name, False, str(error))


def _java(_: Session) -> str:
    return str(find_java())


def _downloads(_: Session) -> str:
    missing = len(jars.missing())
    return (
        f"{count(missing, 'file')} will be fetched at the next start"
        if missing
        else f"Neo4j {jars.NEO4J_VERSION}, whole"
    )


def _disk(session: Session) -> str:
    home = session.server.home
    free = shutil.disk_usage(next(folder for folder in (home, *home.parents) if folder.exists())).free / 1024**3
    if free < 1:
        raise SetupError(f"Only {free:.1f} GB is free under {home}. Make room, or use another {spell('home')}.")
    return f"{free:.0f} GB free"


def _server(session: Session) -> str:
    server = session.server
    if not server.exists:
        return f"none yet in {server.home}; `up`, `load` or `demo` makes one"
    if server.password_file.stat().st_mode & 0o077:
        raise SetupError(f"Others can read the password. Run: chmod 600 {server.password_file}")
    store = Store(server.root)
    if store.swap_pending:
        raise SetupError("A restore was cut short. `up` finishes it.")
    if store.damaged:
        raise SetupError(f"The database's files are missing from {store.folders[0]}. Run `restore` with a backup.")
    if process := server.process():
        return f"running as process {process.pid}, on ports {server.ports.bolt} and {server.ports.http}"
    if server.pid_file.exists():
        raise SetupError(f"It ended without `down`; see {server.console}. `up` starts it and recovers the data.")
    return "stopped; any command that needs it starts it"


def _connection(session: Session) -> str:
    database = session.connect()
    return f"Neo4j {schema.server_version(database)} at {database.address.uri}"


def _graph(session: Session) -> str:
    database = session.connect()
    if not schema.check(database):
        return "empty"
    if warning := companies.left_out(database):
        raise SetupError(f"{warning} Give each one with SET c.id = '…'.")
    encoder, every = bookkeeping.encoder(database), companies.read_all(database)
    if encoder and (stale := embed.stale(every, encoder)):
        raise SetupError(f"The vectors of {count(len(stale), 'company')} are missing or stale. Run `expand`.")
    if encoder and (state := schema.vector_index_state(database)) not in ("ONLINE", "POPULATING"):
        drop = f"DROP INDEX {schema.VECTOR_INDEX}, then " if state else ""
        raise SetupError(f"The vector index is {state or 'missing'}. Run {drop}`expand`.")
    if encoder and (size := schema.vector_index_size(database)) != encoder.dimensions:
        raise SetupError(
            f"The vector index is for {size} numbers, and vectors have {encoder.dimensions}. Run `expand`."
        )
    return f"format {schema.format_version(database)}, {count(len(every), 'company')}"


def _saved_settings(session: Session) -> str:
    check_saved_settings(session.connect())
    return "they fit the graph" if bookkeeping.saved_settings(session.connect()) else "none"


def _last_run(session: Session) -> str:
    if failed := runs.last_failure(session.connect()):
        raise SetupError(f"Run {failed['run']}: {failed['error']} Repeat that `expand`.")
    for run in runs.history(session.connect(), 1):
        return f"{run['run']}: {run['outcome']}"
    return "none yet"
