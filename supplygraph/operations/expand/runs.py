"""The record of each `expand`, and the fingerprint by which one knows that it has nothing to do."""

from __future__ import annotations

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.settings import Settings
from supplygraph.graph import inferred, likeness, runs
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer, holder
from supplygraph.scoring.evidence.signals import SIGNALS
from supplygraph.session.snapshot import Contents
from supplygraph.support.errors import InputError, SupplyGraphError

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
    runs.start(writer, run.id, started, settings)
    try:
        yield run
    except BaseException as error:
        if isinstance(error, Exception):
            ending = {"outcome": "failed", "error": str(error) or type(error).__name__}
        else:
            ending = {"outcome": "stopped", "error": "It was told to stop."}
        with suppress(SupplyGraphError):  # with the database gone, the next run marks this one as interrupted
            runs.finish(writer, run.id, run.results | ending)
        raise
    runs.finish(writer, run.id, run.results)
    runs.prune(writer, RUNS_KEPT)


def inputs_digest(contents: Contents, settings: Settings) -> str:
    digest = hashlib.sha256(repr((version("supplygraph"), SIGNALS, settings, contents.encoder)).encode())
    for company in contents.companies:
        digest.update(
            repr(
                (
                    company.id,
                    company.name,
                    company.description,
                    sorted(company.properties.items()),
                    settings.allows(company),
                )
            ).encode()
        )
    for edge in contents.edges:
        digest.update(repr((edge.key, edge.sources, settings.uses(edge))).encode())
    return digest.hexdigest()[:32]


def fingerprint(database: Database, inputs: str) -> str:
    """The inputs, and how many edges runs have written, which shows if somebody has deleted any."""
    return f"{inputs}-{inferred.count(database)}-{likeness.count(database)}"


def previous(database: Database, *, running: bool) -> dict[str, Any]:
    """The run before this one; nothing if that did not finish, as it may have written anything."""
    earlier = runs.latest(database, 1 + running)[running:]
    return earlier[0] if earlier and earlier[0].get("fingerprint") else {}


def history(database: Database, count: int) -> list[dict[str, Any]]:
    if not 0 <= count <= limits.RUNS:
        raise InputError(f"--last must be from 1 to {limits.RUNS:,}.")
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
    alive = holder(database) is not None
    rows = []
    for run in runs.latest(database, count):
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
