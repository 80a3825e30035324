"""One writer at a time. Every write shows a token, so a holder that was frozen past its lease can do no harm."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import neo4j

from supplygraph.cypher.statements import Cypher, fenced, statement
from supplygraph.domain import limits
from supplygraph.graph import journal
from supplygraph.graph.database import Database, Row, TooLargeError, first_column
from supplygraph.support.context import uncancellable
from supplygraph.support.errors import DatabaseError, InputError, LeaseError, SupplyGraphError

log = logging.getLogger(__name__)

_LEAST_WRITE_SECONDS = 10
Write = tuple[Cypher, Mapping[str, Any]]
Read = Callable[..., list[Row]]
"""This returns the rows of a statement, given its parameters as keywords."""


def lease_seconds() -> float:
    text = os.environ.get("SUPPLYGRAPH_LEASE_SECONDS") or "30"
    with suppress(ValueError):
        if 0 < float(text) <= limits.LEASE_SECONDS:
            return float(text)
    raise InputError(f"SUPPLYGRAPH_LEASE_SECONDS is {text!r}. Give a number of seconds up to {limits.LEASE_SECONDS:,}.")


def _write_seconds() -> float:
    """Return how long one write may hold the lease's lock, which is how long a frozen job can hold up the next."""
    return max(lease_seconds(), _LEAST_WRITE_SECONDS)


def write_under_lock(database: Database, query: Cypher, parameters: Mapping[str, Any]) -> list[Any]:
    """Run a write that takes the lease's lock but holds no lease. It may first have to outwait a frozen job."""
    return _commit_once(database, [(query, parameters)], 3 * _write_seconds())


def decide_under_lock(database: Database, decide: Callable[[Read], Sequence[Write]]) -> None:
    """Read, decide and write in one transaction that has the lease's lock, so that no other writer comes between."""
    _commit_once(database, [(statement("lease.lock"), {})], 3 * _write_seconds(), decide)


def _commit_once(
    database: Database,
    writes: Sequence[Write],
    seconds: float,
    decide: Callable[[Read], Sequence[Write]] = lambda _: (),
) -> list[Any]:
    """Run writes in one transaction, and return the first one's first column. The rest run only if that has a row.

    The transaction leaves an id on the lease, by which a retry can tell that a lost COMMIT had taken effect.
    """
    commit = secrets.token_hex(8)
    first: list[Any] | None = None

    def work(transaction: neo4j.ManagedTransaction) -> list[Any]:
        def read(query: Cypher, /, **parameters: Any) -> list[Row]:
            return list(map(tuple, transaction.run(query.text, parameters)))

        nonlocal first
        if first is not None and read(statement("lease.has_commit"), commit=commit):
            return first
        done = [writes[0]]
        if first := first_column(read(writes[0][0], **writes[0][1])):
            done += [*writes[1:], *decide(read)]
            for query, parameters in done[1:]:
                read(query, **parameters)
        entries = [] if all(journal.is_derived(query) for query, _ in done) else [journal.entry(done)]
        read(statement("lease.note_commit"), commit=commit, entries=entries, length=journal.LENGTH)
        return first or []

    return database.transact(work, seconds)


class Writer:
    """The holder of the lease. Each of its writes is fenced: it runs only while the lease still has its token."""

    def __init__(self, database: Database, token: int) -> None:
        self.database, self.token = database, token
        self._sizes: dict[str, int] = {}

    def run(self, query: Cypher, /, **parameters: Any) -> int:
        return self._commit([(fenced(query), parameters | {"token": self.token})], _write_seconds())

    def unfenced(self, query: Cypher, parameters: Mapping[str, Any]) -> None:
        """Run a statement that takes the lease's lock itself."""
        write_under_lock(self.database, query, parameters)

    @contextmanager
    def together(self) -> Iterator[Writer]:
        """Give a writer whose statements are collected, and then committed all or none. It reports no counts."""
        collector = _Collector(self.database, self.token)
        yield collector
        check = fenced(statement("lease.renew")), {"token": self.token, "lifetime": int(lease_seconds() * 1000)}
        self._commit([check, *collector.statements], 10 * _write_seconds())

    def _commit(self, statements: Sequence[Write], seconds: float) -> int:
        """The first statement is fenced. The others run only if it did, and under the lock that it took."""
        try:
            done = _commit_once(self.database, statements, seconds)
        except DatabaseError:
            if self.database.value(statement("lease.token")) == self.token:
                raise
            done = []  # the server gave up on this job while it was frozen
        if not done:
            raise LeaseError("This job stalled, and another took over the lease. Run it again when that one is done.")
        return int(done[0])

    def run_rows(self, query: Cypher, rows: Sequence[Any], *, size: int = 5000) -> int:
        """Run a statement over `$rows` in batches, which shrink until they fit the server's memory and time."""
        start = done = 0
        while start < len(rows):
            batch = rows[start : start + self._sizes.get(query.name, size)]
            try:
                done += self.run(query, rows=batch)
                start += len(batch)
            except TooLargeError:
                if len(batch) == 1:
                    raise
                self._sizes[query.name] = len(batch) // 2
        return done


class _Collector(Writer):
    def __init__(self, database: Database, token: int) -> None:
        super().__init__(database, token)
        self.statements: list[Write] = []

    def run(self, query: Cypher, /, **parameters: Any) -> int:
        self.unfenced(fenced(query), parameters | {"token": self.token})
        return 0

    def unfenced(self, query: Cypher, parameters: Mapping[str, Any]) -> None:
        self.statements.append((query, parameters))


@contextmanager
def writing(database: Database, job: str) -> Iterator[Writer]:
    """Hold the lease, renewing it in the background."""
    lifetime = lease_seconds()
    writer = Writer(database, _acquire(database, job, lifetime))
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(lifetime / 4):
            with suppress(SupplyGraphError):  # the job's next write meets the same trouble and reports it
                writer.run(statement("lease.renew"), lifetime=int(lifetime * 1000))

    heartbeat = threading.Thread(target=renew, daemon=True)
    heartbeat.start()
    try:
        yield writer
    finally:
        finished.set()
        heartbeat.join()
        with uncancellable(), suppress(SupplyGraphError):  # it lapses by itself
            writer.run(statement("lease.release"))


def holder(database: Database) -> str | None:
    """Return who holds the lease now, if anyone does."""
    found: str | None = database.value(statement("lease.holder"))
    return found


def _acquire(database: Database, job: str, lifetime: float) -> int:
    """Take the lease and return its token. Wait for one lifetime, by when a dead holder's lease has lapsed."""
    claim = {
        "holder": f"{job}, process {os.getpid()} on {socket.gethostname()}",
        "lifetime": int(lifetime * 1000),
    }
    deadline, other = time.monotonic() + lifetime + 1, None
    while not (token := write_under_lock(database, statement("lease.acquire"), claim)):
        if other is None and (other := holder(database)):
            log.info("Waiting for another job to finish (%s)", other)
        if time.monotonic() > deadline:
            raise LeaseError(f"Another job is writing to this graph ({other}). Try again when it is done.")
        time.sleep(0.25)
    return int(token[0])
