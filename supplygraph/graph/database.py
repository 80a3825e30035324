"""A connection, its managed transactions, and the driver's errors in this product's words."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import neo4j
import neo4j.time
from neo4j import exceptions

from supplygraph.cypher.statements import Cypher, statement
from supplygraph.domain.places import Address
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import DatabaseError, InputError

T = TypeVar("T")
Driver = neo4j.Driver
Row = tuple[Any, ...]

_TEMPORAL = neo4j.time.Date, neo4j.time.DateTime, neo4j.time.Time
_CONNECT_SECONDS = 5
# An election takes a while. A single server that has gone is better reported at once.
_RETRY_SECONDS_ROUTED, _RETRY_SECONDS_DIRECT = 30, 2
_COMMIT_TRIES = 3
_QUICKEST_RESTART_SECONDS = 1


class TooLargeError(DatabaseError):
    """A transaction needed more memory or time than it was allowed."""


class Database:
    """One Neo4j database. Threads may share it, and each sees at least what any of them has seen."""

    def __init__(self, address: Address, driver: Driver | None = None) -> None:
        """A `driver` that is given stays its owner's to close."""
        self.address, self._owns_driver = address, driver is None
        self._driver = driver or _open(address)
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._started_asked_at, self._may_ask_server = float("-inf"), True
        self.started = ""
        """When the server started. A store is replaced only while it is stopped."""
        try:
            with self._bare_session() as session:  # not retried, so that a wrong address is reported at once
                session.run(statement("schema.ping").text).consume()
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        if self._owns_driver:
            self._driver.close()

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        check_cancelled()
        self._notice_restart()
        with self._bare_session(bookmark_manager=self._bookmarks) as session:
            yield session

    def transact(self, work: Callable[[neo4j.ManagedTransaction], T], seconds: float | None = None) -> T:
        """Run `work` in one transaction, which the server ends after `seconds`.

        It is run again after a deadlock, a change of leader or a lost connection. That includes one lost during
        COMMIT, which may have taken effect, so `work` must be safe to repeat. Reads go to the leader too.
        """

        @neo4j.unit_of_work(timeout=seconds)
        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            try:
                return work(transaction)
            except exceptions.Neo4jError as error:
                _raise_if_too_large(error)  # which the driver would try again unchanged
                raise

        for _ in range(_COMMIT_TRIES - 1):
            with self.session() as session, suppress(exceptions.IncompleteCommit):  # the driver does not retry this
                return session.execute_write(attempt)
        with self.session() as session:
            return session.execute_write(attempt)

    def stream(self, query: Cypher, consume: Callable[[Iterable[Row]], T], /, **parameters: Any) -> T:
        """Return what `consume` makes of the rows as they arrive. It may be called again, from the first row."""
        return self.transact(lambda transaction: consume(transaction.run(query.text, parameters)))

    def rows(self, query: Cypher, /, **parameters: Any) -> list[Row]:
        return self.stream(query, lambda rows: list(map(tuple, rows)), **parameters)

    def column(self, query: Cypher, /, **parameters: Any) -> list[Any]:
        return self.stream(query, first_column, **parameters)

    def value(self, query: Cypher, /, **parameters: Any) -> Any:
        return next(iter(self.column(query, **parameters)), None)

    def write(self, query: Cypher, parameters: Mapping[str, Any]) -> None:
        """Run a write that needs no lease and is safe to repeat."""
        self.column(query, **parameters)

    def last_commit(self) -> list[str]:
        """Return the bookmarks that name the last commit. Later reads wait until they can see it."""
        with self.session() as session:
            session.execute_write(lambda transaction: transaction.run(statement("schema.ping").text).consume())
            return sorted(session.last_bookmarks().raw_values)

    @contextmanager
    def _bare_session(self, **options: Any) -> Iterator[neo4j.Session]:
        options |= {"database": self.address.database, "fetch_size": 2000, "notifications_min_severity": "OFF"}
        with _explained(self.address.uri), self._driver.session(**options) as session:
            yield session

    def _notice_restart(self) -> None:
        """Forget the bookmarks after a restart, since a restored store would never reach them."""
        if (now := time.monotonic()) - self._started_asked_at > _QUICKEST_RESTART_SECONDS:
            if (started := self._ask_start()) != self.started:
                self._bookmarks, self.started = neo4j.GraphDatabase.bookmark_manager(), started
            self._started_asked_at = now

    def _ask_start(self) -> str:
        with self._bare_session() as session:

            def ask(name: str) -> str:
                return str(session.execute_write(lambda transaction: transaction.run(statement(name).text).values()))

            if self._may_ask_server:
                with suppress(exceptions.ClientError):
                    return ask("schema.server_started")
                self._may_ask_server = False
            return ask("schema.databases_started")


def address_of(driver: Driver, database: str | None) -> Address:
    """Return where the caller's driver leads. Its login stays unknown."""
    if not isinstance(driver, Driver):
        raise InputError("`driver` must be a neo4j.Driver, as made by neo4j.GraphDatabase.driver().")
    with _explained("the driver's address"):
        return Address(f"bolt://{driver.get_server_info().address}", "", "", database)


def native(value: Any) -> Any:
    """Turn the driver's dates and times into Python's."""
    if isinstance(value, list):
        return [native(item) for item in value]
    return value.to_native() if isinstance(value, _TEMPORAL) else value


def first_column(rows: Iterable[Row]) -> list[Any]:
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
        raise InputError(
            f"{spell('uri')} is not a Neo4j address. Write it like bolt://localhost:7687, with no login."
        ) from error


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
