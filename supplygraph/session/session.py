"""The database that jobs work on: the local server, or one given by its address."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from supplygraph.domain.places import Address, default_home
from supplygraph.embedding.own import OwnEncoder
from supplygraph.graph import companies, own_graph, schema
from supplygraph.graph.database import Database, Driver
from supplygraph.local_neo4j.local import LocalServer
from supplygraph.support.errors import InputError
from supplygraph.support.hashing import stable_hash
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
        self._kept: dict[Hashable, Any] = {}
        self.state: Hashable = None
        """The database's, when `kept` last looked."""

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
            raise InputError(
                f"`{command}` is for the local server, not {self.where}. Drop --uri or NEO4J_URI, or give --home."
            )
        return self.server

    def connect(self, *, create: bool = False) -> Database:
        """The connection, whatever the database holds. The local server is started if need be."""
        if not self.exists and not create:
            raise InputError(f"There is no graph in {self.where} yet. {_FIRST_STEP}")
        if self._database and not self.remote and not self.server.process():
            self.close()
        if self._database is None:
            if not self.remote:
                self.server.start()
            self._database = Database(self.remote or self.server.address, self.driver)
            schema.server_version(self._database)
        return self._database

    def graph(self) -> Database:
        """The connection to a graph that has been set up."""
        database = self.connect()
        if not schema.check(database):
            raise InputError(f"The graph in {self.where} has no companies. {self._first_step()}")
        return database

    def populated(self) -> Database:
        """The connection to a graph that has companies."""
        database = self.graph()
        self.need_companies()
        return database

    def need_companies(self) -> None:
        if not companies.any_exist(self.connect()):
            cause = companies.left_out(self.connect()) or self._first_step()
            raise InputError(f"The graph in {self.where} has no companies. {cause}")

    def _first_step(self) -> str:
        labels = own_graph.labels(self.connect())
        return _OWN_NODES.format(some(labels)) if labels else _FIRST_STEP

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave, for as long as nobody has changed the database."""
        state = self.connect().state()
        if state != self.state:
            self._kept, self.state = {}, state
        kept = self._kept
        if key not in kept:
            kept[key] = make()
        value: T = kept[key]
        return value

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database, self._kept, self.state = None, {}, None


def chosen_address(
    home: Path | None, uri: str | None, username: str | None, password: str | None, database: str | None
) -> Address | None:
    """None for the local server. What is given outranks the environment, so `--home` is obeyed beside NEO4J_URI."""
    uri = uri or (None if home else os.environ.get("NEO4J_URI"))
    if not uri:
        return None
    username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
    password = password or os.environ.get("NEO4J_PASSWORD", "")
    return Address(uri, username, password, database or os.environ.get("NEO4J_DATABASE") or None)
