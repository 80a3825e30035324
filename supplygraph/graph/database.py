"""A connection, and the driver's errors in this product's words."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from supplygraph.cypher.statements import statement
from supplygraph.domain.errors import DatabaseError, InputError
from supplygraph.domain.places import Address

_CONNECT_SECONDS, _ATTEMPTS = 5, 4


class TooLargeError(DatabaseError):
    """A transaction needed more memory than the server allows."""


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=_CONNECT_SECONDS * 1.5,
                liveness_check_timeout=1,  # a pooled connection may date from before a restart
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise InputError(
                "--uri is not a Neo4j address. Write it like bolt://localhost:7687, with no login."
            ) from error
        try:
            self.value("schema.ping")
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        uri = self.address.uri
        try:
            with self._driver.session(database=self.address.database, fetch_size=2000, **options) as session:
                yield session
        except exceptions.AuthError as error:
            raise DatabaseError(f"{uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.") from error
        except exceptions.Neo4jError as error:
            message = str(error.message).partition("\n")[0]
            if "OutOfMemory" in str(error.code):
                raise TooLargeError(f"Neo4j ran out of memory: {message}") from error
            raise DatabaseError(f"Neo4j at {uri} refused the work: {message}") from error
        except exceptions.DriverError as error:
            raise DatabaseError(f"No answer from Neo4j at {uri}. Check the address, and that it is running.") from error

    def rows(self, name: str, edge_type: str | None = None, /, **parameters: Any) -> Iterator[tuple[Any, ...]]:
        """Stream the rows of a named statement that only reads."""
        with self.session() as session:
            yield from session.run(statement(name, edge_type), parameters)

    def column(self, name: str, edge_type: str | None = None, /, **parameters: Any) -> list[Any]:
        return [next(iter(row)) for row in self.rows(name, edge_type, **parameters)]

    def value(self, name: str, edge_type: str | None = None, /, **parameters: Any) -> Any:
        return next(iter(self.column(name, edge_type, **parameters)), None)

    def write(self, text: str, parameters: Mapping[str, Any]) -> list[Any]:
        """One auto-commit statement, so that a client that freezes holds no lock. Returns its first column."""
        with self.session() as session:
            for attempt in range(1, _ATTEMPTS):
                try:
                    return session.run(text, dict(parameters)).value()
                except exceptions.TransientError as error:
                    if "Deadlock" not in str(error.code):
                        raise
                    time.sleep(attempt / 10)
            return session.run(text, dict(parameters)).value()

    def state(self) -> frozenset[str]:
        """Something that differs once anyone has committed anything: the bookmark of the last transaction."""
        with self.session() as session:
            session.run(statement("schema.ping")).consume()
            return session.last_bookmarks().raw_values


def native(value: Any) -> Any:
    """The driver's dates and times as Python's."""
    return value.to_native() if hasattr(value, "to_native") else value
