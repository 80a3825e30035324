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
    """This is true if a load, merge or verdict is newer than that, or an edit in Cypher that bears on the scores."""
    disputed: int = 0
    hits_matched: int = 0
    hits_to_check: int = 0
    """Like `hits_matched`, this counts companies."""


def overview(session: Session, request: OverviewRequest, context: Context) -> Overview:
    if not session.exists or not schema.check(database := session.connect()) or not companies.any_exist(database):
        return Overview()
    run = next((run for run in runs.latest(database, RUNS_KEPT) if run.get("fingerprint")), {})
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
        expanded=run.get("started"),
        stale=_has_changed_since(session, run),
        disputed=sum(map(log.is_disputed, log.claims())),
        hits_matched=len(matched),
        hits_to_check=len(doubtful - matched),
    )


def _has_changed_since(session: Session, run: dict[str, Any]) -> bool:
    database = session.connect()
    now = content_version(database)
    if now.own != run.get("content_commits"):
        return True
    if now.foreign == run.get("foreign_commits"):
        return False

    # The server has restarted or somebody has written in Cypher, and only reading the graph tells what that changed.
    def differs(_: Version) -> bool:
        inputs = staleness.inputs_digest(Contents.read(database), Settings.from_stored(json.loads(run["settings"])))
        return bool(staleness.fingerprint(database, inputs) != run["fingerprint"])

    return session.kept("changed since the run", differs, run["id"])
