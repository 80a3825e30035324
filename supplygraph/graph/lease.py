"""One writer at a time. Every write shows a token, so a holder that was frozen past its lease can do no harm."""

from __future__ import annotations

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from supplygraph.cypher.statements import Statement, fenced, statement
from supplygraph.domain import limits
from supplygraph.graph.database import Database, TooLargeError
from supplygraph.support.errors import DatabaseError, InputError, LeaseError, SupplyGraphError

log = logging.getLogger(__name__)

_LEAST_WRITE_SECONDS = 10


def lease_seconds() -> float:
    text = os.environ.get("SUPPLYGRAPH_LEASE_SECONDS") or "30"
    with suppress(ValueError):
        if 0 < float(text) <= limits.LEASE_SECONDS:
            return float(text)
    raise InputError(f"SUPPLYGRAPH_LEASE_SECONDS is {text!r}. Give a number of seconds up to {limits.LEASE_SECONDS:,}.")


def _write_seconds() -> float:
    """How long one write may hold the lease's lock, which is how long a frozen job can hold up the next."""
    return max(lease_seconds(), _LEAST_WRITE_SECONDS)


def write_under_lock(database: Database, query: Statement, parameters: Mapping[str, Any]) -> list[Any]:
    """A write that takes the lease's lock but holds no lease. It may first have to outwait a frozen job."""
    return database.write(query, parameters, 3 * _write_seconds())


class Writer:
    def __init__(self, database: Database, token: int) -> None:
        self.database, self.token = database, token
        self._sizes: dict[str, int] = {}

    def run(self, query: Statement, /, **parameters: Any) -> int:
        return self._commit([(fenced(query), parameters | {"token": self.token})], _write_seconds())

    def unfenced(self, query: Statement, parameters: Mapping[str, Any]) -> None:
        """For a statement that takes the lease's lock itself."""
        write_under_lock(self.database, query, parameters)

    @contextmanager
    def together(self) -> Iterator[Writer]:
        """A writer whose statements wait, and are then committed all or none. It cannot say what they did."""
        waiting = _Waiting(self.database, self.token)
        yield waiting
        check = fenced(statement("lease.renew")), {"token": self.token, "lifetime": int(lease_seconds() * 1000)}
        self._commit([check, *waiting.statements], 10 * _write_seconds())

    def _commit(self, statements: Sequence[tuple[Statement, Mapping[str, Any]]], seconds: float) -> int:
        """The first statement is fenced. The others run only if it did, and under the lock that it took."""
        try:
            done = self.database.write_all(statements, seconds)
        except DatabaseError:
            if self.database.value(statement("lease.token")) == self.token:
                raise
            done = []  # the server gave up on this job while it was frozen
        if not done:
            raise LeaseError("This job stalled, and another took over the lease. Run it again when that one is done.")
        return int(done[0])

    def run_rows(self, query: Statement, rows: Sequence[Any], *, size: int = 5000) -> int:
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


class _Waiting(Writer):
    def __init__(self, database: Database, token: int) -> None:
        super().__init__(database, token)
        self.statements: list[tuple[Statement, Mapping[str, Any]]] = []

    def run(self, query: Statement, /, **parameters: Any) -> int:
        self.unfenced(fenced(query), parameters | {"token": self.token})
        return 0

    def unfenced(self, query: Statement, parameters: Mapping[str, Any]) -> None:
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
        with suppress(SupplyGraphError):  # it lapses by itself
            writer.run(statement("lease.release"))


def holder(database: Database) -> str | None:
    """Who holds the lease now, if anyone."""
    found: str | None = database.value(statement("lease.holder"))
    return found


def _acquire(database: Database, job: str, lifetime: float) -> int:
    """Wait one lifetime, by when a dead holder's lease has lapsed."""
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
