"""Finding who is out, spreading the outage, and putting the answer together."""

import logging
from collections.abc import Callable
from dataclasses import replace

from supplygraph.analysis.impact import Loss, reaching, spread
from supplygraph.analysis.links import SupplyNetwork, Through, rounded
from supplygraph.analysis.paths import Paths
from supplygraph.domain.days import asked_days
from supplygraph.domain.dealings import total
from supplygraph.domain.relations import Relation
from supplygraph.graph import companies
from supplygraph.graph.database import Database
from supplygraph.operations import inferred_paths
from supplygraph.operations.basis import basis_of
from supplygraph.operations.impact.result import Affected, Impact
from supplygraph.operations.impact.stand_ins import Advice, advise
from supplygraph.operations.requests.risk import ImpactRequest
from supplygraph.session.dealings import picked_dealings
from supplygraph.session.groups import known_groups
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing_ids
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)


def impact(session: Session, request: ImpactRequest, context: Context) -> Impact:
    database = session.populated()
    buyer = None if request.for_ is None else companies.find(database, request.for_).id
    out = _out(session, request, buyer)
    table, picked = picked_dealings(session, request.where_edge)
    snapshot = Snapshot.of(session)
    catalogue, subject = snapshot.catalogue, None
    if buyer is not None:
        subject = table.companies([buyer])[table.buyer]
    elif len(out) == 1:
        subject = table.companies(out)[table.seller] | table.companies(out)[table.buyer]
    network = SupplyNetwork(table, picked, table.period(*asked_days(request.as_of, request.since), subject))

    def name_of(id_: str) -> str:
        return catalogue.names[catalogue.row_of[id_]] if id_ in catalogue.row_of else table.name_of(id_)

    losses = spread(out, network, request.tiers)
    down = losses.keys() | out
    listed = losses.keys() if buyer is None else reaching(buyer, out, losses, network, request.tiers) - out
    advice = advise(session, snapshot, network, listed, down)
    known = [_affected(id_, name_of(id_), losses[id_], network, down, advice[id_]) for id_ in listed]
    paths = _likely_paths(database, network, out, request, len(catalogue)) if request.inferred else Paths([], 0)
    affected = sorted(known, key=_hardest_first) + [
        replace(hit, quotes=inferred_paths.quotes_along(snapshot.claims, hit.path, Relation.CUSTOMERS))
        for hit in _likely(paths, buyer, name_of)
    ]

    at_risk = _total_at_risk(network, out, known, buyer)
    mentioned = {*out, *filter(None, [buyer])}
    for hit in affected:
        mentioned.update(
            hit.path, hit.sole_sources, (t.id for t in hit.through), (r.replaces for r in hit.replacements)
        )
    return Impact(
        out=sorted(out),
        affected=affected,
        names={id_: name_of(id_) for id_ in sorted(mentioned)},
        amount_at_risk=at_risk,
        buyer=buyer,
        inferred_left_out=paths.left_out if buyer is None else 0,
        total_at_risk=at_risk,
        lapsed=network.lapsed(far=out) if buyer is None else network.lapsed(near=[buyer], far=down),
        coverage=network.coverage(listed if buyer is None else [buyer]),
        **basis_of(table, network.period, network.rows(listed), request.where_edge),
    )


def _out(session: Session, request: ImpactRequest, buyer: str | None) -> set[str]:
    out = {companies.find(session.graph(), typed).id for typed in request.company}
    if buyer in out:
        raise InputError(f"The company of {spell('for_')} is itself out. Name one that buys from those that are.")
    if request.where:
        if not (chosen := passing_ids(session, request.where)):
            raise InputError(f"No company passes {' and '.join(request.where)}. Check the values.")
        if buyer in chosen:
            log.warning("The buyer passes the conditions too, but is taken to go on working.")
        out |= chosen - {buyer}
    if request.group:
        groups = known_groups(session)
        whole = {member for id_ in out for member in groups.members(id_)}
        if buyer in whole:
            log.warning("The buyer is of the same group, but is taken to go on working.")
        elif whole == out:
            log.warning("No other company is known to be of the same group. `group` shows any that are likely to be.")
        out = whole - {buyer}
    return out


def _affected(id_: str, name: str, loss: Loss, network: SupplyNetwork, down: set[str], advice: Advice) -> Affected:
    """`down` has all the companies that are out or affected."""
    links = network.links(id_)
    hit = [link for link in links if link.far in down]
    through = [Through(seller, rounded(amount)) for seller, amount in loss.through.items()]
    return Affected(
        id_,
        name,
        len(loss.path) - 1,
        "known",
        list(loss.path),
        amount_at_risk=rounded(total(part.amount for part in through)),
        share_at_risk=None if loss.share is None else round(loss.share, 9),
        unpriced=sum(link.amount is None for link in links),
        sole_sources=advice.sole_sources,
        replacements=advice.replacements,
        amount_at_most=total(link.weight for link in hit if link.amount is not None),
        suppliers_hit=len(hit),
        suppliers_known=len(links),
        through=sorted(through, key=lambda part: (-(part.amount or 0), part.id)),
        last_seen=max((link.last_seen for link in hit if link.last_seen), default=None),
    )


def _hardest_first(hit: Affected) -> tuple[object, ...]:
    """Within a tier, a company whose loss is not known comes before one that is known to lose nothing."""
    return hit.tier, -(hit.amount_at_risk or 0), hit.amount_at_risk is not None, -hit.suppliers_hit, hit.id


def _total_at_risk(network: SupplyNetwork, out: set[str], known: list[Affected], buyer: str | None) -> float | None:
    """Each payment counts once. Later tiers only pass the same loss on."""
    if not known:
        return 0
    if buyer is not None:
        return next(hit.amount_at_risk for hit in known if hit.id == buyer)
    links = (link for hit in known if hit.tier == 1 for link in network.links(hit.id))
    return total(link.weight for link in links if link.far in out and link.amount is not None)


def _likely_paths(
    database: Database, network: SupplyNetwork, out: set[str], request: ImpactRequest, size: int
) -> Paths:
    """For one buyer there is no cap, which could cut off the only way to it."""
    paths, complete = Paths(sorted(out), request.max_inferred if request.for_ is None else size), True
    for _ in range(request.tiers):
        for seller in paths.frontier():
            for buyer in network.dependants(seller):
                paths.add_known(seller, buyer)
        complete &= inferred_paths.add_inferred_steps(database, paths, Relation.CUSTOMERS, 0)
        paths.advance()
    if not complete:
        log.warning("In wide tiers, inferred edges were followed from %d companies only.", inferred_paths.FOLLOWED)
    return paths


def _likely(paths: Paths, buyer: str | None, name_of: Callable[[str], str]) -> list[Affected]:
    on_the_way = paths.best[buyer].nodes if buyer in paths.best else ()
    return [
        Affected(end, name_of(end), path.length, "inferred", list(path.nodes), confidence=path.confidence)
        for path in paths.inferred()
        if (end := path.nodes[-1]) in on_the_way or buyer is None
    ]
