"""The record of each `expand`."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Settings
from supplygraph.graph import runs as stored_runs
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer, holder
from supplygraph.operations.requests.inference import RunsRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context, uncancellable
from supplygraph.support.errors import CancelledError, SupplyGraphError

DONE, IDLE = "done", "nothing to do"
RUNS_KEPT = 100


@dataclass
class Run:
    id: str
    started: datetime
    results: dict[str, Any] = field(default_factory=dict)


@contextmanager
def recorded(writer: Writer, settings: Settings) -> Iterator[Run]:
    started = datetime.now(UTC)
    run = Run(f"{started:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", started)
    stored_runs.start(writer, run.id, started, settings)
    try:
        yield run
    except BaseException as error:
        if isinstance(error, Exception) and not isinstance(error, CancelledError):
            ending = {"outcome": "failed", "error": str(error) or type(error).__name__}
        else:
            ending = {"outcome": "stopped", "error": "It was told to stop."}
        # With the database gone, the next run marks this one as interrupted.
        with uncancellable(), suppress(SupplyGraphError):
            stored_runs.finish(writer, run.id, run.results | ending)
        raise
    stored_runs.finish(writer, run.id, run.results)
    stored_runs.prune(writer, RUNS_KEPT)


def previous(database: Database, *, running: bool) -> dict[str, Any]:
    """Return the run before this one, or nothing if that did not finish, as it may have written anything."""
    earlier = stored_runs.latest(database, 2)[1 if running else 0 :]
    return earlier[0] if earlier and earlier[0].get("fingerprint") else {}


def runs(session: Session, request: RunsRequest, context: Context) -> Rows[dict[str, Any]]:
    return Rows(history(session.graph(), request.count))


def last_failure(database: Database) -> dict[str, Any] | None:
    """Return the last run that has ended, if it failed or was interrupted."""
    ended = [run for run in history(database, 2) if run["outcome"] != "running"]
    return ended[0] if ended and ended[0]["outcome"] in ("failed", "interrupted") else None


def history(database: Database, count: int) -> list[dict[str, Any]]:
    fields = "started", "finished", "outcome", "created", "updated", "removed", "unchanged", "embedded", "error"
    alive = holder(database) is not None
    rows = []
    for run in stored_runs.latest(database, count):
        if run["outcome"] == "running" and not alive:
            run |= {"outcome": "interrupted", "error": "It was killed, or lost the database or the lease."}
        rows.append(
            {
                "run": run["id"],
                **{name: run.get(name) for name in fields},
                "settings": json.loads(run["settings"]),
            }
        )
    return rows
