"""`exposure`: pull a company's surroundings tier by tier, and analyse them."""

import logging
from dataclasses import dataclass, field, replace
from typing import Any

from supplygraph.analysis.exposure import ChokePoint, Dependency, Group, Surroundings
from supplygraph.analysis.links import Coverage, Lapsed, SupplyNetwork
from supplygraph.analysis.paths import Paths
from supplygraph.analysis.spend import label_of
from supplygraph.domain.days import asked_days
from supplygraph.domain.relations import Relation
from supplygraph.graph import companies
from supplygraph.graph.database import Database
from supplygraph.operations import advice, inferred_paths
from supplygraph.operations.basis import Basis, basis_of
from supplygraph.operations.requests.risk import ExposureRequest
from supplygraph.session.dealings import picked_dealings
from supplygraph.session.documents import open_claims
from supplygraph.session.groups import known_groups
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties
from supplygraph.support.context import Context

log = logging.getLogger(__name__)

DIRECTIONS = {"upstream": Relation.SUPPLIERS, "downstream": Relation.CUSTOMERS}


@dataclass(frozen=True)
class Exposure(Basis):
    """Who a company depends on: by known edges alone, and with an inference on the way."""

    id: str
    name: str
    direction: str
    known: list[Dependency]
    inferred: list[Dependency]
    choke_points: list[ChokePoint]
    complete: bool
    """False if a tier was so wide that inferred edges were followed only from some of its companies."""
    amount: float | None = None
    """This is the total of the first tier, or None if none of its links has an amount."""
    unpriced: int = 0
    """How many of the first tier's edges have no amount."""
    not_in_force: int = 0
    """This is the number of `lapsed` links."""
    max_inferred: int = 0
    """The cap on `inferred`, for each tier."""
    inferred_left_out: int = 0
    by: str | None = None
    groups: list[Group] = field(default_factory=list)
    """This splits each tier by a property or by `group`. The parts of a tier add up to its companies in `known`."""
    lapsed: list[Lapsed] = field(default_factory=list)
    """These are the company's own links that have no dealing in the period."""
    coverage: Coverage | None = None

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each company in `known` and `inferred`."""
        return [
            {"kind": kind, "tier": d.tier, "id": d.id, "name": d.name, "confidence": d.confidence, "path": d.route}
            | {"amount": d.amount, "share": d.share, "last_seen": d.path[-1].last_seen}
            for kind, found in (("known", self.known), ("inferred", self.inferred))
            for d in found
        ]


def exposure(session: Session, request: ExposureRequest, context: Context) -> Exposure:
    database, relation = session.graph(), DIRECTIONS[request.direction]
    start, upstream = companies.find(database, request.company), relation is Relation.SUPPLIERS
    groups, by_group = known_groups(session), (request.by or "").lower() == "group"
    if request.by and not by_group:
        check_company_properties(database, [request.by])
    advice.warn_of_stored_threshold(database, request.min_confidence)
    table, picked = picked_dealings(session, request.where_edge)
    its_dealings = table.companies([start.id])[table.buyer if upstream else table.seller]
    period = table.period(*asked_days(request.as_of, request.since), its_dealings)
    if rejected := table.total(picked & its_dealings & table.overruled & table.within(period)):
        log.warning("This leaves out %s that was paid on links which a verdict rejects.", f"{rejected:,.2f}")
    network = SupplyNetwork(table, picked, period, upstream=upstream)
    paths, complete = Paths([start.id], request.max_inferred), True
    for _ in range(request.tiers):
        for link in (link for near in paths.frontier() for link in network.links(near)):
            paths.add_known(link.near, link.far)
        complete &= not request.inferred or inferred_paths.add_inferred_steps(
            database, paths, relation, request.min_confidence
        )
        paths.advance()
    if not complete:
        log.info("In wide tiers, inferred edges were followed from %d companies only.", inferred_paths.FOLLOWED)
    names = dict(zip(table.ids, table.names, strict=True)) | companies.names(database)
    around = Surroundings(start.id, network, paths, names, request.tiers, groups)
    known, claims = around.known(), open_claims(database)
    inferred = [
        replace(d, quotes=inferred_paths.quotes_along(claims, [start.id, *(step.id for step in d.path)], relation))
        for d in around.inferred()
    ]
    if by_group:
        split = around.groups(known, {found.id: groups.top(found.id) for found in known}, exact=True)
        split = [replace(part, value=names[str(part.value)]) for part in split]
    else:
        split = around.groups(known, _values(database, known, request.by)) if request.by else []
    lapsed, coverage = network.lapsed(near=[start.id]), network.coverage([start.id])
    return Exposure(
        start.id,
        start.name,
        request.direction,
        known,
        inferred,
        around.choke_points(known, inferred),
        complete,
        amount=around.total,
        unpriced=coverage.links - coverage.priced,
        not_in_force=len(lapsed),
        max_inferred=request.max_inferred,
        inferred_left_out=paths.left_out,
        by=request.by,
        groups=split,
        lapsed=lapsed,
        coverage=coverage,
        **basis_of(table, period, network.rows([start.id]), request.where_edge),
    )


def _values(database: Database, known: list[Dependency], name: str) -> dict[str, str]:
    found = companies.read(database, (dependency.id for dependency in known))
    return {d.id: label_of(found[d.id].get(name)) if d.id in found else "" for d in known}
