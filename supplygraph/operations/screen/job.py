"""Screening every company, keeping the hits, and telling a buyer where they lie in its supply."""

from __future__ import annotations

import logging
from dataclasses import asdict, replace
from datetime import UTC, datetime

from supplygraph.analysis.exposure import Dependency, Surroundings
from supplygraph.analysis.links import SupplyNetwork
from supplygraph.analysis.paths import Paths
from supplygraph.domain.days import asked_days, last_day
from supplygraph.domain.names import fold
from supplygraph.domain.results import Rows
from supplygraph.domain.watch_lists import HitVerdict
from supplygraph.graph import companies, merges, screening
from supplygraph.graph.database import Database
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.watch_lists import read_lists
from supplygraph.operations.basis import basis_of
from supplygraph.operations.requests.groups import ResolveHitRequest, ScreenRequest
from supplygraph.operations.screen.editions import ask_if_another_list, warn_of_lost_hits
from supplygraph.operations.screen.hits import Decisions, ListMatcher, find_hits
from supplygraph.operations.screen.result import CHECK, CLEARED, MATCHED, Hit, ListUsed, Screening
from supplygraph.session.dealings import picked_dealings
from supplygraph.session.groups import known_groups
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)


def screen(session: Session, request: ScreenRequest, context: Context) -> Screening:
    return screen_at(session, request, datetime.now(UTC))


def screen_at(session: Session, request: ScreenRequest, now: datetime) -> Screening:
    """A hit that has not been found before dates from `now`."""
    database = session.populated()
    buyer = None if request.for_ is None else companies.find(database, request.for_).id
    dated = None if request.date is None else last_day("date", request.date)
    given = read_lists(request.lists, ReadOptions(name_column=request.name_column, encoding=request.encoding), dated)
    kept = screening.lists(database)
    ask_if_another_list(given, kept)
    earlier_hits = stored_hits(database) if given else []
    if not (used := given or kept):
        raise InputError("No list has been screened against yet. Name the file of one.")
    verdicts = screening.verdicts(database)
    decisions = Decisions(verdicts, merges.merged_into(database))

    def run(_: object) -> tuple[dict[str, str], list[Hit]]:
        every = companies.read_all(database)
        matcher = session.kept_for("list matcher", lambda: ListMatcher(used), tuple(used))
        found = find_hits(every, matcher, known_groups(session), decisions)
        stored = [screening.StoredHit(title, hit.id, hit.key, now, asdict(hit)) for title, hit in found]
        screening.save(session.migrated(), used, stored)
        return {company.id: company.name for company in every}, [hit for _, hit in found]

    # A verdict on a hit changes whose subsidiaries count as owned, but not the graph's content.
    asked = tuple(used), len(verdicts)
    # A list that the graph does not hold has to be stored, even if this session has screened against it before.
    names, found = session.kept("screening", run, asked) if set(used) <= set(kept) else run(None)
    if earlier_hits:
        warn_of_lost_hits(earlier_hits, stored_hits(database))
    hits = sorted(map(decisions.applied, found), key=_gravest_first)
    lists = [ListUsed(one.name, list(one.files), one.date, len(one.entries), one.skipped) for one in used]
    whole = Screening(lists, len(names), hits)
    return whole if buyer is None else _in_supply(session, request, buyer, whole, names)


def _in_supply(
    session: Session, request: ScreenRequest, buyer: str, whole: Screening, names: dict[str, str]
) -> Screening:
    table, picked = picked_dealings(session, request.where_edge)
    as_of, since = asked_days(request.as_of, request.since)
    period = table.period(as_of, since, table.companies([buyer])[table.buyer])
    network = SupplyNetwork(table, picked, period)
    names = dict(zip(table.ids, table.names, strict=True)) | names

    def suppliers(links: SupplyNetwork) -> dict[str, Dependency]:
        return {
            found.id: found for found in Surroundings(buyer, links, Paths([buyer], 0), names, request.tiers).known()
        }

    def placed(hit: Hit, found: Dependency) -> Hit:
        return replace(hit, tier=found.tier, path=(buyer, *(step.id for step in found.path)), amount=found.amount)

    in_period, ever = suppliers(network), suppliers(SupplyNetwork(table, picked, None))
    hits = sorted((placed(hit, in_period[hit.id]) for hit in whole.hits if hit.id in in_period), key=_gravest_first)
    lapsed = (hit for hit in whole.hits if hit.id in ever.keys() - in_period.keys() and hit.status != CLEARED)
    former = [replace(placed(hit, ever[hit.id]), amount=None) for hit in lapsed]
    if any(hit.id == buyer and hit.status != CLEARED for hit in whole.hits):
        log.warning("%s is itself a hit. Screen without %s to see it.", names[buyer], spell("for_"))
    on_paths = {id_: names[id_] for hit in (*hits, *former) for id_ in hit.path or ()} | {buyer: names[buyer]}
    basis = basis_of(table, period, network.rows([buyer]), request.where_edge)
    return Screening(whole.lists, len(in_period), hits, buyer, on_paths, former, **basis)


def _gravest_first(hit: Hit) -> tuple[object, ...]:
    return (
        (MATCHED, CHECK, CLEARED).index(hit.status),
        hit.tier,
        -(hit.amount or 0),
        -hit.score,
        hit.name,
        hit.id,
        hit.key,
    )


def stored_hits(database: Database, since: datetime | None = None) -> list[Hit]:
    """Return the hits of the latest screenings, or those among them that were first found at or after a moment."""
    if not (stored := screening.hits(database)):
        return []
    into = merges.merged_into(database)
    decisions = Decisions(screening.verdicts(database), into)
    found = [Hit(**one.details) for one in stored if since is None or one.first_seen >= since]
    present = companies.read(database, {into.get(hit.id, hit.id) for hit in found})
    # A merged company's hit passes to the kept one. Where both had it, the graver comes last, and so stays.
    held = {
        (company.id, hit.key): replace(hit, id=company.id, name=company.name)
        for hit in sorted(found, key=_gravest_first, reverse=True)
        if (company := present.get(into.get(hit.id, hit.id)))
    }
    return sorted(map(decisions.applied, held.values()), key=_gravest_first)


def resolve_hit(session: Session, request: ResolveHitRequest, context: Context) -> Rows[Hit]:
    database = session.migrated()
    company, by = companies.find(database, request.company, whole_name=True), request.by or context.user

    def its_hits() -> list[Hit]:
        return [hit for hit in stored_hits(database) if hit.id == company.id and request.key in (None, hit.key)]

    if not (hits := its_hits()):
        raise InputError(f"The latest screening has no such hit for {company.name}. Run `screen` to see its hits.")
    said = request.verdict == "yes", fold(by), by, datetime.now(UTC), request.comment
    screening.add_verdicts(database, [HitVerdict(hit.id, hit.key, *said) for hit in hits])
    return Rows(its_hits(), Hit)
