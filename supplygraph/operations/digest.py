"""`digest`: what has changed, and whether what became known had been foreseen."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from supplygraph.analysis.history import ABSENT, FALSE, INFERRED, LISTED, TRUE, Claims, ClaimStatus
from supplygraph.domain.days import days_of
from supplygraph.domain.relations import Claim, Relation, claim
from supplygraph.domain.results import Result
from supplygraph.graph import companies, history, merges, runs
from supplygraph.graph.database import Database
from supplygraph.graph.merges import holders
from supplygraph.operations.claims import claims_now
from supplygraph.operations.expand.runs import RUNS_KEPT, last_failure
from supplygraph.operations.expand.schedule import parse_interval
from supplygraph.operations.moved_claims import Pasts, across_merges, across_unmerges
from supplygraph.operations.requests.risk import DigestRequest
from supplygraph.operations.screen.job import stored_hits
from supplygraph.operations.screen.result import CLEARED, Hit
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)

KINDS = ("new", "dropped", "confirmed", "refuted", "unforeseen")


@dataclass(frozen=True)
class Change(Result):
    """A claim that `id` is among `company`'s `relation`, with the confidence that it last had as an inference."""

    company: str
    id: str
    name: str
    relation: Relation
    confidence: float | None
    first_seen: datetime | None
    """This and `confidence` are None only in `unforeseen`."""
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
    unforeseen: list[Change] = field(default_factory=list)
    """These became known to be true without having stood inferred. The largest amounts come first."""
    hits: list[Hit] = field(default_factory=list)
    """A screening first found these since then, and nobody has cleared them."""
    lost_hits: list[str] = field(default_factory=list)
    """These are the names of companies that stopped being hits when a run screened against a changed list."""
    last_run_failed: bool = False
    """If this is true, the inferences or hits may be out of date."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each change."""
        return [{"change": kind, **vars(change)} for kind in KINDS for change in getattr(self, kind)] + [
            {"change": "hit", **vars(hit)} for hit in self.hits
        ]


def digest(session: Session, request: DigestRequest, context: Context) -> Digest:
    database = session.graph()
    start, snapshot = _start(database, request.since), Snapshot.of(session)
    watched = _watched(database, snapshot, request.company, request.where)
    now, pasts, name_of = _pasts(database, snapshot, start)
    if watched is not None:
        pasts = {key: past for key, past in pasts.items() if not watched.isdisjoint(key[1:])}

    found: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    for key, present in zip(pasts, now.statuses(list(pasts)), strict=True):
        for kind, status in _news(pasts[key], present):
            found[kind].append(_change(key, status, name_of, watched or set()))
    amounts = _amounts(snapshot) if found["unforeseen"] else {}

    def weightiest_first(change: Change) -> tuple[float, str, str]:
        amount = amounts.get(claim(change.relation, change.company, change.id), 0)
        return -(amount if change.confidence is None else change.confidence), change.company, change.id

    new, dropped, confirmed, refuted, unforeseen = (sorted(found[kind], key=weightiest_first) for kind in KINDS)
    arrived = len(confirmed) + len(unforeseen)
    foreseen = len(confirmed) / arrived if arrived else None
    size = None if watched is None else len(watched)
    after = start.at + timedelta(milliseconds=1 if start.run else 0)  # a run's own screening has its date
    hits = [h for h in stored_hits(database, after) if h.status != CLEARED and (watched is None or h.id in watched)]
    lost = sorted(
        name_of[id_] for id_ in _lost_hits(database, after) & (name_of.keys() if watched is None else watched)
    )
    changes, failed = (new, dropped, confirmed, refuted), last_failure(database) is not None
    return Digest(*changes, arrived, foreseen, start.at, start.run, size, unforeseen, hits, lost, failed)


def _lost_hits(database: Database, since: datetime) -> set[str]:
    """Return the companies whose hits a run has dropped since then, unless they are hits again."""
    later = (run for run in runs.latest(database, 2 * RUNS_KEPT) if run["started"] >= since)
    return {id_ for run in later for id_ in run.get("lost_hits", ())} - {hit.id for hit in stored_hits(database)}


def _pasts(database: Database, snapshot: Snapshot, start: history.Checkpoint) -> tuple[Claims, Pasts, dict[str, str]]:
    """Return the claims as they stand, the past of each that has changed since `start`, and the companies' names."""
    *steps, latest = map(Claims.from_bytes, history.since(database, start))
    now = claims_now(snapshot, latest, {})
    steps.append(latest.back_from(now)[0])
    pasts: Pasts = defaultdict(list)
    name_of: dict[str, str] = {}
    for step in steps:
        name_of |= zip(step.ids, step.names, strict=True)
        for key, status in step.items():
            pasts[key].append(status)
    name_of |= zip(now.ids, now.names, strict=True)
    journal = merges.read_all(database)
    merged = holders({id_: merge.into for id_, merge in journal.items() if id_ not in snapshot.catalogue.row_of})
    earlier = map(Claims.from_bytes, history.before(database, start))
    return now, across_unmerges(across_merges(pasts, now, merged), now, earlier, name_of), name_of


def _amounts(snapshot: Snapshot) -> dict[Claim, float]:
    priced = ((edge, edge.properties.get("amount")) for edge in snapshot.edges if edge.positive)
    return {edge.claims()[0]: amount for edge, amount in priced if isinstance(amount, int | float)}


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
        elif present.status == TRUE:
            yield "unforeseen", present


def _change(key: Claim, status: ClaimStatus, name_of: Mapping[str, str], watched: set[str]) -> Change:
    """Describe a claim from its watched end, or else from the end whose list it was on."""
    relation, (company, target) = Relation(key[0]), key[1:]
    one_watched = (company in watched) != (target in watched)
    if target in watched if one_watched else not status.status & LISTED[relation]:
        relation, company, target = relation.inverse, target, company
    if not status.status & INFERRED:
        return Change(company, target, name_of[target], relation, None, None, name_of[company])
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
        return _before_failed_runs(_before_the_last_change(database, held, every), held, every)
    began = {run["id"]: run["started"] for run in every} | {checkpoint.run: checkpoint.at for checkpoint in held}
    moment = began.get(since) or moment_of(since)
    earlier = [checkpoint for checkpoint in held if checkpoint.run and checkpoint.at <= moment]
    if not earlier:
        log.info("The history begins on %s.", f"{held[0].at.astimezone():%Y-%m-%d}")
    return earlier[-1] if earlier else held[0]


def _before_the_last_change(
    database: Database, held: list[history.Checkpoint], every: list[dict[str, Any]]
) -> history.Checkpoint:
    """Return the checkpoint before the latest run that wrote an inferred edge or found a claim changed."""
    writing = {run["id"] for run in every if any(run.get(count) for count in ("created", "updated", "removed"))}
    first = max((place - 1 for place in range(1, len(held)) if held[place].run in writing), default=0)
    if first >= len(held) - 2:
        return held[first]
    steps = zip(held[first:-1], history.since(database, held[first]), strict=False)
    return next((start for start, step in reversed(list(steps)) if len(Claims.from_bytes(step).key)), held[first])


def _before_failed_runs(
    start: history.Checkpoint, held: list[history.Checkpoint], every: list[dict[str, Any]]
) -> history.Checkpoint:
    """Go back from `start` past the runs that failed, as they wrote no digest of what they changed."""
    failed, place = {run["id"] for run in every if run["outcome"] == "failed"}, held.index(start)
    while place > 0 and held[place].run in failed:
        place -= 1
    return held[place]


def moment_of(text: str) -> datetime:
    """Read a date, or a span back from now."""
    try:
        if re.fullmatch(r"[\d.]+ ?[a-z]", text.strip().lower()):
            return datetime.now(UTC) - timedelta(seconds=parse_interval(text))
        return datetime.fromisoformat(span[0].isoformat() if (span := days_of(text)) else text).astimezone()
    except (ValueError, OverflowError) as error:
        raise InputError(f"{text!r} is no run (see `runs`), date such as 2025-06-30, or span such as 7d.") from error
