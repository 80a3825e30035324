"""The record of each `expand`, and the fingerprint by which one knows that it has nothing to do."""

from __future__ import annotations

import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from supplygraph.domain.encoders import EncoderId
from supplygraph.domain.errors import SupplyGraphError
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.graph import bookkeeping, inferred
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer

DONE, IDLE = "done", "nothing to do"
_RUNS_KEPT = 100


@dataclass
class Run:
    id: str
    started: datetime
    results: dict[str, Any] = field(default_factory=dict)


@contextmanager
def recorded(writer: Writer, settings: Settings) -> Iterator[Run]:
    started = datetime.now(UTC)
    run = Run(f"{started:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", started)
    writer.run("runs.start", id=run.id, started=started, settings=json.dumps(asdict(settings)))
    try:
        yield run
    except BaseException as error:
        if isinstance(error, Exception):
            ending = {"outcome": "failed", "error": str(error) or type(error).__name__}
        else:
            ending = {"outcome": "stopped", "error": "It was told to stop."}
        with suppress(SupplyGraphError):  # with the database gone, the next run marks this one as interrupted
            writer.run("runs.finish", id=run.id, results=run.results | ending)
        raise
    writer.run("runs.finish", id=run.id, results=run.results)
    writer.run("runs.prune", keep=_RUNS_KEPT)


def inputs_digest(
    companies: Sequence[Company], edges: Sequence[KnownEdge], settings: Settings, encoder: EncoderId
) -> str:
    digest = hashlib.sha256(repr((version("supplygraph"), settings, encoder)).encode())
    for company in companies:
        digest.update(repr((company.id, company.name, company.description, settings.allows(company))).encode())
    for edge in edges:
        digest.update(repr((edge.key, edge.sources, settings.uses(edge))).encode())
    return digest.hexdigest()[:32]


def fingerprint(database: Database, inputs: str) -> str:
    """The inputs, and how many edges runs have written, which shows if somebody has deleted any."""
    return f"{inputs}-{inferred.count(database)}-{database.value('likeness.count')}"


def previous_fingerprint(database: Database) -> str | None:
    """That of the run before this one. A run that did not finish has none, as it may have written anything."""
    earlier = bookkeeping.runs(database, 2)[1:]
    return earlier[0].get("fingerprint") if earlier else None


def history(database: Database, count: int) -> list[dict[str, Any]]:
    fields = (
        "started",
        "finished",
        "outcome",
        "created",
        "updated",
        "removed",
        "unchanged",
        "embedded",
        "error",
    )
    alive = database.value("lease.holder") is not None
    rows = []
    for run in bookkeeping.runs(database, count):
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
