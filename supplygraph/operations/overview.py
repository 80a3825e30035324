"""`overview`: what is in the graph, whether its inferences are up to date, and what waits for a person."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from supplygraph.domain.money import Denomination
from supplygraph.domain.relations import MANUAL
from supplygraph.domain.results import Result
from supplygraph.domain.settings import Settings
from supplygraph.graph import (
    bookkeeping,
    companies,
    inferred,
    known,
    merges,
    runs,
    schema,
    screening,
    sources,
    verdicts,
)
from supplygraph.graph.version import Version, content_version
from supplygraph.operations.expand import staleness
from supplygraph.operations.expand.runs import RUNS_KEPT
from supplygraph.operations.requests.browsing import OverviewRequest
from supplygraph.operations.screen.job import stored_hits
from supplygraph.operations.screen.result import CHECK, MATCHED
from supplygraph.session.contents import Contents
from supplygraph.session.session import Session
from supplygraph.support.context import Context


@dataclass(frozen=True)
class Overview(Result):
    """The state of the graph. An empty one has no companies."""

    companies: int = 0
    known_edges: int = 0
    inferred_edges: int = 0
    currency: str | None = None
    unit: str | None = None
    sources: list[str] = field(default_factory=list)
    watch_lists: list[str] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)
    """This has the name of each company that was merged into another, by the id that it had."""
    expanded: datetime | None = None
    """This is when the latest `expand` that finished began."""
    stale: bool = False
    """This is true if a load, merge, verdict or edit in Cypher is newer than some relation's lists."""
    disputed: int = 0
    hits_matched: int = 0
    hits_to_check: int = 0
    """Like `hits_matched`, this counts companies."""


def overview(session: Session, request: OverviewRequest, context: Context) -> Overview:
    if not session.exists or not schema.check(database := session.connect()) or not companies.any_exist(database):
        return Overview()
    finished = [run for run in runs.latest(database, RUNS_KEPT) if run.get("fingerprint")]
    log, hits = verdicts.read(database), stored_hits(database)
    matched, doubtful = ({hit.id for hit in hits if hit.status == status} for status in (MATCHED, CHECK))
    money = bookkeeping.denomination(database) or Denomination()
    return Overview(
        companies=companies.count_all(database),
        known_edges=known.count(database),
        inferred_edges=inferred.count(database),
        currency=money.currency or None,
        unit=money.unit,
        sources=sorted(sources.read_all(database).keys() - {MANUAL}),
        watch_lists=screening.titles(database),
        merged={id_: merge.names[0] for id_, merge in sorted(merges.read_all(database).items())},
        expanded=finished[0]["started"] if finished else None,
        stale=_is_stale(session, finished),
        disputed=sum(map(log.is_disputed, log.claims())),
        hits_matched=len(matched),
        hits_to_check=len(doubtful - matched),
    )


def _is_stale(session: Session, finished: list[dict[str, Any]]) -> bool:
    """Say whether the graph has changed since any relation's latest run, as a run may leave some relations out."""
    database, settings = session.connect(), {run["id"]: _settings_of(run) for run in finished}
    wanted = Settings.from_stored(bookkeeping.saved_settings(database)).relations
    latest = {r: run for run in reversed(finished) for r in settings[run["id"]].relations if r in wanted}
    now = content_version(database)
    if not latest or any(run.get("content_commits") != now.own for run in latest.values()):
        return True
    doubtful = {run["id"]: run["fingerprint"] for run in latest.values() if run.get("foreign_commits") != now.foreign}

    # The server has restarted or somebody has written in Cypher, and only reading the graph tells what that changed.
    def differs(_: Version) -> bool:
        contents = Contents.read(database)
        return any(
            not fingerprint.startswith(staleness.inputs_digest(contents, settings[id_]))
            for id_, fingerprint in doubtful.items()
        )

    return bool(doubtful) and session.kept("changed since the runs", differs, tuple(doubtful))


def _settings_of(run: dict[str, Any]) -> Settings:
    return Settings.from_stored(json.loads(run["settings"]))
