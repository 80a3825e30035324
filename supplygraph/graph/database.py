"""A connection, its managed transactions, and the driver's errors in this product's words."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from supplygraph.cypher.statements import Statement, statement
from supplygraph.domain.places import Address
from supplygraph.support.errors import DatabaseError, InputError

T = TypeVar("T")
Driver = neo4j.Driver
Row = tuple[Any, ...]

_CONNECT_SECONDS = 5
# An election takes a while. A single server that has gone is better reported at once.
_RETRY_SECONDS_ROUTED, _RETRY_SECONDS_DIRECT = 30, 2


class TooLargeError(DatabaseError):
    """A transaction needed more memory or time than it was allowed."""


class Database:
    def __init__(self, address: Address, driver: Driver | None = None) -> None:
        """A `driver` that is given stays its owner's to close."""
        self.address, self._borrowed = address, driver is not None
        self._driver = driver or _open(address)
        self._may_ask_server = True
        try:
            with self.session() as session:  # not retried, so that a wrong address is reported at once
                session.run(statement("schema.ping").text).consume()
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        if not self._borrowed:
            self._driver.close()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        own: dict[str, Any] = {"fetch_size": 2000, "notifications_min_severity": "OFF"}
        with _explained(self.address.uri), self._driver.session(database=self.address.database, **own, **options) as s:
            yield s

    def transact(self, work: Callable[[neo4j.ManagedTransaction], T], seconds: float | None = None) -> T:
        """Run `work` in one transaction, and again after a deadlock, a lost connection or a change of leader.

        Reads go to the leader too, as a follower may not have a job's own writes yet.
        """

        @neo4j.unit_of_work(timeout=seconds)
        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            try:
                return work(transaction)
            except exceptions.Neo4jError as error:
                _raise_if_too_large(error)  # which the driver would try again unchanged
                raise

        with self.session() as session:
            return session.execute_write(attempt)

    def stream(self, query: Statement, consume: Callable[[Iterable[Row]], T], /, **parameters: Any) -> T:
        """What `consume` makes of the rows as they arrive. It may be called again, from the first row."""
        return self.transact(lambda transaction: consume(transaction.run(query.text, parameters)))

    def rows(self, query: Statement, /, **parameters: Any) -> list[Row]:
        return self.stream(query, lambda rows: list(map(tuple, rows)), **parameters)

    def column(self, query: Statement, /, **parameters: Any) -> list[Any]:
        return self.stream(query, _first_column, **parameters)

    def value(self, query: Statement, /, **parameters: Any) -> Any:
        return next(iter(self.column(query, **parameters)), None)

    def write(self, query: Statement, parameters: Mapping[str, Any], seconds: float | None = None) -> list[Any]:
        """Returns the first column. After `seconds` the server gives up, so a client that freezes holds no lock."""
        return self.write_all([(query, parameters)], seconds)

    def write_all(self, statements: Sequence[tuple[Statement, Mapping[str, Any]]], seconds: float | None) -> list[Any]:
        """In one transaction. Returns the first column of the first, and runs the rest only if that has a row."""

        def work(transaction: neo4j.ManagedTransaction) -> list[Any]:
            results = (transaction.run(query.text, dict(parameters)) for query, parameters in statements)
            if first := _first_column(next(results)):
                for result in results:
                    result.consume()
            return first

        return self.transact(work, seconds)

    def state(self) -> Hashable:
        """Something that differs once anyone has committed anything, or the store has been replaced.

        A bookmark names the last transaction by number, and a restored store hands out old numbers again.
        """
        with self.session() as session:
            session.execute_write(lambda transaction: transaction.run(statement("schema.ping").text).consume())
            return self._started(), tuple(sorted(session.last_bookmarks().raw_values))

    def _started(self) -> str:
        """A store is replaced only while it is stopped."""
        if self._may_ask_server:
            try:
                return str(self.rows(statement("schema.server_started")))
            except DatabaseError as error:
                if not isinstance(error.__cause__, exceptions.ClientError):
                    raise
                self._may_ask_server = False
        return str(self.rows(statement("schema.databases_started")))


def address_of(driver: Driver, database: str | None) -> Address:
    """Where somebody's own driver leads. Its login stays unknown."""
    if not isinstance(driver, Driver):
        raise InputError("`driver` must be a neo4j.Driver, as made by neo4j.GraphDatabase.driver().")
    with _explained("the driver's address"):
        return Address(f"bolt://{driver.get_server_info().address}", "", "", database)


def native(value: Any) -> Any:
    """The driver's dates and times as Python's."""
    if isinstance(value, list):
        return [native(item) for item in value]
    return value.to_native() if hasattr(value, "to_native") else value


def _first_column(rows: Iterable[Row]) -> list[Any]:
    return [next(iter(row)) for row in rows]


def _open(address: Address) -> Driver:
    routed = address.uri.lower().startswith("neo4j")
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS * 1.5,
            max_transaction_retry_time=_RETRY_SECONDS_ROUTED if routed else _RETRY_SECONDS_DIRECT,
            liveness_check_timeout=1,  # a pooled connection may date from before a restart
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise InputError("--uri is not a Neo4j address. Write it like bolt://localhost:7687, with no login.") from error


def _raise_if_too_large(error: exceptions.Neo4jError) -> None:
    message = str(error.message).partition("\n")[0]
    if "OutOfMemory" in str(error.code):
        raise TooLargeError(f"Neo4j ran out of memory: {message}") from error
    if "TransactionTimedOut" in str(error.code) or "LockClientStopped" in str(error.code):
        raise TooLargeError(f"Neo4j took too long: {message}") from error


@contextmanager
def _explained(uri: str) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError as error:
        raise DatabaseError(f"{uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.") from error
    except exceptions.Neo4jError as error:
        _raise_if_too_large(error)
        message = str(error.message).partition("\n")[0]
        raise DatabaseError(f"Neo4j at {uri} refused the work: {message}") from error
    except exceptions.DriverError as error:
        raise DatabaseError(f"No answer from Neo4j at {uri}. Check the address, and that it is running.") from error
    except OverflowError as error:
        raise InputError("A whole number is too large for Neo4j, which holds up to 18 digits.") from error
