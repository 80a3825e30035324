"""The connection to one graph, which any number of threads may share."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from supplygraph.domain.places import Address, default_home
from supplygraph.embedding.own import OwnEncoder
from supplygraph.graph import companies, own_graph, schema
from supplygraph.graph.database import Database, Driver
from supplygraph.graph.journal import Touched
from supplygraph.graph.lease import Writer, writing
from supplygraph.graph.version import Version, content_version, touched_since
from supplygraph.local_neo4j.local import LocalServer
from supplygraph.support.context import Context, check_cancelled, spell
from supplygraph.support.errors import EmptyGraphError, InputError
from supplygraph.support.hashing import stable_hash
from supplygraph.support.memo import Memo
from supplygraph.support.wording import some

if TYPE_CHECKING:
    from supplygraph.session.disk_cache import DiskCache

T = TypeVar("T")
_FIRST_STEP = "Start with `supplygraph load FILE` or `supplygraph demo`."
_OWN_NODES = "To use the nodes that it has ({}), start with `supplygraph attach`."


class Session:
    def __init__(
        self,
        home: Path | None,
        address: Address | None,
        driver: Driver | None = None,
        encoder: OwnEncoder | None = None,
    ) -> None:
        self.server = LocalServer(home or default_home())
        self.remote, self.driver, self.encoder = address, driver, encoder
        self._database: Database | None = None
        self._connecting, self._turn_to_write = threading.RLock(), threading.Lock()
        self._calls: list[Context] = []
        self._close_when_idle = False
        self._memo = Memo(12)
        self._latest: dict[str, tuple[Version, Any]] = {}

    @property
    def where(self) -> str:
        return self.remote.uri if self.remote else str(self.server.home)

    @property
    def cache(self) -> DiskCache:
        from supplygraph.session.disk_cache import DiskCache  # which a plain query need not wait for

        if not self.remote:
            return DiskCache(self.server.home / "cache")
        whose = repr((self.remote.uri, self.remote.database, self.remote.username))
        return DiskCache(self.server.home / "cache" / f"{stable_hash(whose):x}")

    @property
    def exists(self) -> bool:
        return self.remote is not None or self.server.exists

    def local(self, command: str) -> LocalServer:
        if self.remote:
            raise InputError(f"`{command}` is for the local server, not {self.where}. Give {spell('home')} instead.")
        return self.server

    def connect(self, *, create: bool = False) -> Database:
        """Return the connection, whatever the database holds. The local server is started if need be."""
        if not self.exists and not create:
            raise EmptyGraphError(f"There is no graph in {self.where} yet. {_FIRST_STEP}")
        with self._connecting:
            if self._database and not self.remote and not self.server.process():
                self.disconnect()
            if self._database is None:
                if not self.remote:
                    self.server.start()
                self._database = Database(self.remote or self.server.address, self.driver)
                schema.server_version(self._database)
            return self._database

    def graph(self) -> Database:
        """Return the connection to a graph that has been set up."""
        database = self.connect()
        if not schema.check(database):
            raise EmptyGraphError(f"The graph in {self.where} has no companies. {self._first_step()}")
        return database

    def populated(self) -> Database:
        """Return the connection to a graph that has companies."""
        database = self.graph()
        self.need_companies()
        return database

    def need_companies(self) -> None:
        if not companies.any_exist(self.connect()):
            cause = companies.left_out(self.connect()) or self._first_step()
            raise EmptyGraphError(f"The graph in {self.where} has no companies. {cause}")

    def _first_step(self) -> str:
        labels = own_graph.labels(self.connect())
        return _OWN_NODES.format(some(labels)) if labels else _FIRST_STEP

    def kept(self, key: str, make: Callable[[Version], T], also: Hashable = None) -> T:
        """Return what `make` gave for `also` and the present version of the graph's content, which it is passed."""
        # The version dates from before the reading, so if anything changes meanwhile, nobody asks for it again.
        version = content_version(self.connect())
        return self._memo.get(key, lambda: make(version), (version, also))

    def kept_for(self, key: str, make: Callable[[], T], inputs: Hashable) -> T:
        """Return what `make` gave for these inputs. It must not depend on the graph."""
        return self._memo.get(key, make, inputs)

    def kept_up(self, key: str, make: Callable[[Version, T | None, Touched | None], T]) -> T:
        """Do as `kept`, but also pass `make` what it gave last, and what has changed since if that can be told."""

        def from_latest(version: Version) -> T:
            latest = self._latest.get(key)
            touched = touched_since(self.connect(), latest[0], version) if latest else None
            made = make(version, latest[1] if latest else None, touched)
            held = {name for name, *_ in self._memo.items()}
            self._latest = {name: entry for name, entry in self._latest.items() if name in held} | {
                key: (version, made)
            }
            return made

        return self.kept(key, from_latest)

    @contextmanager
    def writing(self, job: str) -> Iterator[Writer]:
        """Wait for this session's other writers, take the lease, and migrate the graph if it is of an older format."""
        from supplygraph.provenance.migration import migrate  # which a plain query need not wait for

        while not self._turn_to_write.acquire(timeout=0.1):
            check_cancelled()
        try:
            with writing(self.connect(), job) as writer:
                if schema.oldest_format(writer.database) < schema.FORMAT:
                    migrate(writer)
                yield writer
        finally:
            self._turn_to_write.release()

    def migrated(self) -> Database:
        """Return the connection to a graph of this version's format, for a write that needs no lease."""
        if schema.oldest_format(database := self.graph()) < schema.FORMAT:
            with self.writing("migration"):
                pass
        return database

    @contextmanager
    def call(self, context: Context) -> Iterator[None]:
        """Mark a call as under way, so that it can be cancelled and its connection stays open."""
        with self._connecting:
            self._calls.append(context)
        try:
            yield
        finally:
            with self._connecting:
                self._calls.remove(context)
                if self._close_when_idle:
                    self.close()

    def cancel(self) -> None:
        for context in list(self._calls):
            context.cancelled.set()

    def close(self) -> None:
        """Disconnect as soon as no call is under way."""
        with self._connecting:
            self._close_when_idle = bool(self._calls)
            if not self._calls:
                self.disconnect()

    def disconnect(self) -> None:
        with self._connecting:
            if self._database:
                self._database.close()
            self._database = None
            self._memo.clear()
            self._latest = {}


def chosen_address(
    home: Path | None, uri: str | None, username: str | None, password: str | None, database: str | None
) -> Address | None:
    """Return the address to use, or None for the local server. What is given outranks the environment."""
    uri = uri or (None if home else os.environ.get("NEO4J_URI"))
    if not uri:
        return None
    username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
    password = password or os.environ.get("NEO4J_PASSWORD", "")
    return Address(uri, username, password, database or os.environ.get("NEO4J_DATABASE") or None)
