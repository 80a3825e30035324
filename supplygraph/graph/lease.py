"""One writer at a time. Every write shows a token, so a holder that was frozen past its lease can do no harm."""

from __future__ import annotations

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from supplygraph.cypher.statements import fenced, statement
from supplygraph.domain.errors import LeaseError, SupplyGraphError
from supplygraph.graph.database import Database, TooLargeError

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, database: Database, token: int) -> None:
        self.database, self.token = database, token
        self._sizes: dict[str, int] = {}

    def run(self, name: str, edge_type: str | None = None, /, **parameters: Any) -> int:
        done = self.database.write(fenced(name, edge_type), parameters | {"token": self.token})
        if not done:
            raise LeaseError("This job stalled, and another took over the lease. Run it again when that one is done.")
        return int(done[0])

    def run_rows(self, name: str, rows: Sequence[Any], edge_type: str | None = None, *, size: int = 5000) -> int:
        """Run a statement over `$rows` in batches, which shrink until they fit the server's memory."""
        start = done = 0
        while start < len(rows):
            batch = rows[start : start + self._sizes.get(name, size)]
            try:
                done += self.run(name, edge_type, rows=batch)
                start += len(batch)
            except TooLargeError:
                if len(batch) == 1:
                    raise
                self._sizes[name] = len(batch) // 2
        return done


@contextmanager
def writing(database: Database, job: str) -> Iterator[Writer]:
    """Hold the lease, renewing it in the background."""
    lifetime = float(os.environ.get("SUPPLYGRAPH_LEASE_SECONDS", 30))
    writer = Writer(database, _acquire(database, job, lifetime))
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(lifetime / 4):
            with suppress(SupplyGraphError):  # the job's next write meets the same trouble and reports it
                writer.run("lease.renew", lifetime=int(lifetime * 1000))

    heartbeat = threading.Thread(target=renew, daemon=True)
    heartbeat.start()
    try:
        yield writer
    finally:
        finished.set()
        heartbeat.join()
        with suppress(SupplyGraphError):  # it lapses by itself
            writer.run("lease.release")


def _acquire(database: Database, job: str, lifetime: float) -> int:
    """Wait one lifetime, by when a dead holder's lease has lapsed."""
    claim = {
        "holder": f"{job}, process {os.getpid()} on {socket.gethostname()}",
        "lifetime": int(lifetime * 1000),
    }
    deadline, holder = time.monotonic() + lifetime + 1, None
    while not (token := database.write(statement("lease.acquire"), claim)):
        if holder is None and (holder := database.value("lease.holder")):
            log.info("Waiting for another job to finish (%s)", holder)
        if time.monotonic() > deadline:
            raise LeaseError(f"Another job is writing to this graph ({holder}). Try again when it is done.")
        time.sleep(0.25)
    return int(token[0])
