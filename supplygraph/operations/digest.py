"""`digest`: what has changed, and whether what became known had been foreseen."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from supplygraph.analysis.history import ABSENT, FALSE, INFERRED, LISTED, TRUE, Claims, ClaimStatus
from supplygraph.domain.days import days_of
from supplygraph.domain.relations import Claim, Relation
from supplygraph.domain.results import Result
from supplygraph.graph import companies, history, runs
from supplygraph.graph.database import Database
from supplygraph.operations.claims import claims_now
from supplygraph.operations.expand.runs import DONE, IDLE, RUNS_KEPT
from supplygraph.operations.expand.schedule import parse_interval
from supplygraph.operations.requests.risk import DigestRequest
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)

KINDS = ("new", "dropped", "confirmed", "refuted")


@dataclass(frozen=True)
class Change(Result):
    """A claim that `id` is among `company`'s `relation`, with the confidence that it last had as an inference."""

    company: str
    id: str
    name: str
    relation: Relation
    confidence: float
    first_seen: datetime
    company_name: str


@dataclass(frozen=True)
class Digest(Result):
    """What has changed since a run. Each claim is listed once, the most confident first."""

    new: list[Change]
    dropped: list[Change]
    confirmed: list[Change]
    """They stood inferred, and are now known to be true."""
    refuted: list[Change]
    newly_known: int
    """How many true claims arrived."""
    foreseen: float | None
    """The share of those that stood inferred before; None if none arrived."""
    since: datetime
    """When the run that it is compared with began."""
    since_run: str | None
    """That run; None for the graph as it was before the first."""
    watched: int | None
    """How many companies the watch list has; None without one."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each change."""
        return [{"change": kind, **vars(change)} for kind in KINDS for change in getattr(self, kind)]


def digest(session: Session, request: DigestRequest, context: Context) -> Digest:
    database = session.graph()
    start, snapshot = _start(database, request.since), Snapshot.of(session)
    watched = _watched(database, snapshot, request.company, request.where)
    *steps, latest = map(Claims.from_bytes, history.since(database, start))
    now = claims_now(snapshot, latest, {})
    steps.append(latest.back_from(now)[0])
    pasts: dict[Claim, list[ClaimStatus]] = defaultdict(list)
    name_of: dict[str, str] = {}
    for step in steps:
        name_of |= zip(step.ids, step.names, strict=True)
        for key, status in (step if watched is None else step.touching(watched)).items():
            pasts[key].append(status)
    name_of |= zip(now.ids, now.names, strict=True)

    found: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    arrived = 0
    for key, present in zip(pasts, now.statuses(list(pasts)), strict=True):
        arrived += present.status == TRUE and pasts[key][0].status != TRUE
        for kind, status in _news(pasts[key], present):
            found[kind].append(_change(key, status, name_of, watched or set()))
    lists = (sorted(found[kind], key=lambda change: (-change.confidence, change.company, change.id)) for kind in KINDS)
    new, dropped, confirmed, refuted = lists
    foreseen = len(confirmed) / arrived if arrived else None
    size = None if watched is None else len(watched)
    return Digest(new, dropped, confirmed, refuted, arrived, foreseen, start.at, start.run, size)


def _news(past: list[ClaimStatus], present: ClaimStatus) -> Iterator[tuple[str, ClaimStatus]]:
    """Yield what kind of news a claim is, if any. `past` has its status before each of its changes, oldest first."""
    first = past[0]
    if present.status & INFERRED and not first.status & INFERRED:
        yield "new", present
    elif present.status == ABSENT and first.status & INFERRED:
        yield "dropped", first
    elif present.status in (TRUE, FALSE) and first.status != present.status:
        # An inference made after the claim was first settled foresaw nothing.
        settled = next((place for place, earlier in enumerate(past) if earlier.status == present.status), len(past))
        if (last := past[settled - 1]).status & INFERRED:
            yield "confirmed" if present.status == TRUE else "refuted", last


def _change(key: Claim, status: ClaimStatus, name_of: Mapping[str, str], watched: set[str]) -> Change:
    """Describe a claim from its watched end, or else from the end whose list it was on."""
    relation, company, target = key
    one_watched = (company in watched) != (target in watched)
    if target in watched if one_watched else not status.status & LISTED[relation]:
        relation, company, target = relation.inverse, target, company
    confidence, seen = float(f"{status.confidence:.3g}"), datetime.fromtimestamp(status.first_seen, UTC)
    return Change(company, target, name_of[target], relation, confidence, seen, name_of[company])


def _watched(database: Database, snapshot: Snapshot, named: Sequence[str], where: Sequence[str]) -> set[str] | None:
    if not named and not where:
        return None
    ids = snapshot.catalogue.ids
    chosen = {ids[row] for row in np.flatnonzero(passing(database, snapshot, where))} if where else set()
    if where and not chosen:
        log.warning("No company passes %s. Check the values.", spell("where"))
    return chosen | {companies.find(database, typed).id for typed in named}


def _start(database: Database, since: str | None) -> history.Checkpoint:
    """Return the last checkpoint at or before the moment that was asked for."""
    if not (held := history.checkpoints(database)):
        raise InputError("This graph has no history yet. It begins with the next `expand`.")
    every = runs.latest(database, 2 * RUNS_KEPT)
    if since is None:
        finished = [run for run in every if run["outcome"] in (DONE, IDLE)]
        moment = finished[1]["started"] if len(finished) > 1 else None
    else:
        began = {run["id"]: run["started"] for run in every}
        moment = (
            began.get(since)
            or next((checkpoint.at for checkpoint in held if checkpoint.run == since), None)
            or moment_of(since)
        )
    earlier = [checkpoint for checkpoint in held if checkpoint.run and moment and checkpoint.at <= moment]
    if not earlier and since is not None:
        log.info("The history begins on %s.", f"{held[0].at.astimezone():%Y-%m-%d}")
    return earlier[-1] if earlier else held[0]


def moment_of(text: str) -> datetime:
    """Read a date, or a span back from now."""
    try:
        if re.fullmatch(r"[\d.]+ ?[a-z]", text.strip().lower()):
            return datetime.now(UTC) - timedelta(seconds=parse_interval(text))
        return datetime.fromisoformat(span[0].isoformat() if (span := days_of(text)) else text).astimezone()
    except (ValueError, OverflowError) as error:
        raise InputError(f"{text!r} is no run (see `runs`), date such as 2025-06-30, or span such as 7d.") from error
