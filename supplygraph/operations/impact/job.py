"""Finding who is out, reading the lines that matter, and putting the answer together."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

import numpy as np

from supplygraph.analysis.impact import Hit, reaching, spread
from supplygraph.analysis.lines import Basket, Line, baskets
from supplygraph.analysis.paths import Paths
from supplygraph.domain.days import window
from supplygraph.domain.dealings import Window, total
from supplygraph.domain.relations import Relation
from supplygraph.graph import companies
from supplygraph.operations import inferred_paths
from supplygraph.operations.impact.result import Affected, Impact, Replacement
from supplygraph.operations.impact.stand_ins import StandIns
from supplygraph.operations.requests.risk import ImpactRequest
from supplygraph.operations.supply import supply_lines
from supplygraph.scoring.arrays import Array
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

log = logging.getLogger(__name__)

_SUPPLIERS_REPLACED, _EACH = 10, 3


def impact(session: Session, request: ImpactRequest, context: Context) -> Impact:
    database = session.populated()
    buyer = None if request.for_ is None else companies.find(database, request.for_).id
    out, snapshot = _out(session, request.company, request.where, buyer), Snapshot.of(session)
    name_of = dict(zip(snapshot.catalogue.ids, snapshot.catalogue.names, strict=True))
    buyers = _downstream(snapshot, out, request.tiers)
    lines, lapsed = _lines(session, np.ones_like(buyers), buyers, window(request.as_of, request.since))
    if lapsed:
        log.info(
            "Left out %s with no dealing in force on %s.",
            count(lapsed, "known link"),
            window(request.as_of, request.since).as_of,
        )
    held = baskets(lines)
    hits = spread(out, held, request.tiers)
    kept = hits.keys() | out if buyer is None else reaching(buyer, out, hits, held, request.tiers)
    affected = _known(session, {id_: hits[id_] for id_ in kept - out}, held, hits.keys() | out, name_of)

    paths = _likely_paths(session, out, request) if request.inferred else Paths([], 0)
    on_the_way = paths.best[buyer].nodes if buyer in paths.best else ()
    affected += [
        Affected(
            path.nodes[-1],
            name_of[path.nodes[-1]],
            path.length,
            "inferred",
            list(path.nodes),
            confidence=path.confidence,
        )
        for path in paths.inferred()
        if buyer is None or path.nodes[-1] in on_the_way
    ]
    counted = [hit for hit in affected if (hit.id == buyer if buyer else hit.tier == 1)]
    mentioned = {*out, *filter(None, [buyer])}
    for hit in affected:
        mentioned.update(hit.path, hit.sole_sources, (other.replaces for other in hit.replacements))
    return Impact(
        out=sorted(out),
        affected=affected,
        names={id_: name_of[id_] for id_ in sorted(mentioned)},
        as_of=window(request.as_of, request.since).as_of,
        amount_at_risk=total(hit.amount_at_risk for hit in counted),
        buyer=buyer,
        inferred_left_out=paths.left_out if buyer is None else 0,
    )


def _out(session: Session, named: Sequence[str], where: Sequence[str], buyer: str | None) -> set[str]:
    out = {companies.find(session.graph(), typed).id for typed in named}
    if buyer in out:
        raise InputError(f"The company of {spell('for_')} is itself out. Name one that buys from those that are.")
    if where:
        ids = Snapshot.of(session).catalogue.ids
        if not (chosen := {ids[row] for row in np.flatnonzero(passing(session.graph(), Snapshot.of(session), where))}):
            raise InputError(f"No company passes {' and '.join(where)}. Check the values.")
        if buyer in chosen:
            log.warning("The buyer passes the conditions too, but is taken to go on working.")
        out |= chosen - {buyer}
    return out


def _downstream(snapshot: Snapshot, out: set[str], tiers: int) -> Array:
    """For each company, whether known edges of any date lead to it from the outage."""
    stopped = _among(snapshot, out)
    reached, suppliers = stopped.copy(), snapshot.labels.claims(Relation.SUPPLIERS)
    for _ in range(tiers):
        reached |= suppliers @ reached > 0
    return np.asarray(reached & ~stopped)


def _among(snapshot: Snapshot, ids: Iterable[str]) -> Array:
    chosen = np.zeros(len(snapshot.catalogue), dtype=bool)
    chosen[[snapshot.catalogue.row_of[id_] for id_ in ids]] = True
    return chosen


def _lines(session: Session, sellers: Array, buyers: Array, window: Window) -> tuple[list[Line], int]:
    snapshot = Snapshot.of(session)
    labels = snapshot.labels
    wanted = labels.of_type(Relation.CUSTOMERS.known) & sellers[labels.source] & buyers[labels.target]
    wanted |= labels.of_type(Relation.SUPPLIERS.known) & sellers[labels.target] & buyers[labels.source]
    edges = (snapshot.edges[place] for place in np.flatnonzero(wanted).tolist())
    return supply_lines(session.graph(), edges, window)


def _known(
    session: Session,
    hits: Mapping[str, Hit],
    held: Mapping[str, Basket],
    down: set[str],
    name_of: Mapping[str, str],
) -> list[Affected]:
    """`down` has all that are out or affected, whether they are listed or not."""
    snapshot = Snapshot.of(session)
    suppliers = {seller for buyer in hits for seller in held[buyer].shares if seller in down}
    stand_ins, ids = StandIns(session.graph(), snapshot, suppliers, down), snapshot.catalogue.ids
    refused = snapshot.labels.rejections(Relation.SUPPLIERS).tocoo()
    rejected = {(ids[buyer], ids[seller]) for buyer, seller in zip(refused.row, refused.col, strict=True)}
    found = []
    for buyer, (path, share) in hits.items():
        basket = held[buyer]
        by_weight = sorted(basket.shares, key=lambda seller: (-basket.shares[seller], seller))
        standing = [seller for seller in by_weight if seller not in down]
        at_hand = {seller: stand_ins.among(seller, standing) for seller in by_weight if seller in down}
        replacements = [
            Replacement(other, name_of[other], seller, other in basket.shares)
            for seller, hit in islice(at_hand.items(), _SUPPLIERS_REPLACED)
            for other in islice(
                (o for o in dict.fromkeys(chain(hit, stand_ins.anywhere(seller))) if (buyer, o) not in rejected), _EACH
            )
        ]
        sole = [seller for seller, hit in at_hand.items() if not hit]
        at_risk = basket.amount_of(share), round(share, 9), basket.unpriced
        found.append(Affected(buyer, name_of[buyer], len(path) - 1, "known", list(path), *at_risk, sole, replacements))
    return sorted(found, key=lambda hit: (hit.tier, -(hit.amount_at_risk or 0), -(hit.share_at_risk or 0), hit.id))


def _likely_paths(session: Session, out: set[str], request: ImpactRequest) -> Paths:
    """For one buyer there is no cap, which could cut off the only way to it."""
    snapshot = Snapshot.of(session)
    paths = Paths(sorted(out), request.max_inferred if request.for_ is None else len(snapshot.catalogue))
    complete, everyone = True, np.ones(len(snapshot.catalogue), dtype=bool)
    for _ in range(request.tiers):
        for line in _lines(session, _among(snapshot, paths.frontier()), everyone, window(request.as_of, request.since))[
            0
        ]:
            paths.add_known(line.far, line.near)
        complete &= inferred_paths.add_inferred_steps(session.graph(), paths, Relation.CUSTOMERS, 0)
        paths.advance()
    if not complete:
        log.warning("In wide tiers, inferred edges were followed from %d companies only.", inferred_paths.FOLLOWED)
    return paths
