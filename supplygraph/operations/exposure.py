"""`exposure`: pull a company's surroundings tier by tier, and analyse them."""

import logging
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from supplygraph.analysis.exposure import ChokePoint, Dependency, Group, Network
from supplygraph.analysis.lines import Line
from supplygraph.analysis.paths import Paths
from supplygraph.domain.days import window
from supplygraph.domain.properties import listed
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import not_overruled
from supplygraph.graph import companies, known
from supplygraph.graph.database import Database
from supplygraph.operations import advice, inferred_paths
from supplygraph.operations.requests.risk import ExposureRequest
from supplygraph.operations.supply import supply_lines
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, check_where_edge
from supplygraph.support.context import Context

log = logging.getLogger(__name__)

DIRECTIONS = {"upstream": Relation.SUPPLIERS, "downstream": Relation.CUSTOMERS}


@dataclass(frozen=True)
class Exposure(Result):
    """Who a company depends on: by known edges alone, and with an inference on the way."""

    id: str
    name: str
    direction: str
    known: list[Dependency]
    inferred: list[Dependency]
    choke_points: list[ChokePoint]
    complete: bool
    """False if a tier was so wide that inferred edges were followed only from some of its companies."""
    as_of: date | None = None
    amount: float | None = None
    """The total of the first tier; None if no edge has an amount, and then all weigh alike."""
    unpriced: int = 0
    """How many of the first tier's edges have no amount."""
    not_in_force: int = 0
    """How many more of them had ended, or not begun."""
    max_inferred: int = 0
    """The cap on `inferred`, for each tier."""
    inferred_left_out: int = 0
    by: str | None = None
    groups: list[Group] = field(default_factory=list)
    """The first tier, split by the property `by`."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each company in `known` and `inferred`."""
        return [
            {"kind": kind, "tier": d.tier, "id": d.id, "name": d.name, "confidence": d.confidence, "path": d.route}
            | {"amount": d.amount, "share": d.share}
            for kind, found in (("known", self.known), ("inferred", self.inferred))
            for d in found
        ]


def exposure(session: Session, request: ExposureRequest, context: Context) -> Exposure:
    database = session.graph()
    start = companies.find(database, request.company)
    check_where_edge(database, request.where_edge)
    check_company_properties(database, [request.by] if request.by else [])
    advice.warn_of_stored_threshold(database, request.min_confidence)
    paths, lines, lapsed, complete = Paths([start.id], request.max_inferred), list[Line](), [], True
    read: set[str] = set()
    for _ in range(request.tiers):
        found, ended = _lines_of(database, set(paths.frontier()) - read, request)
        read.update(paths.frontier())
        lines += found
        lapsed.append(ended)
        for line in found:
            paths.add_known(line.near, line.far)
        complete &= inferred_paths.add_inferred_steps(
            database, paths, DIRECTIONS[request.direction], request.min_confidence
        )
        paths.advance()
    if not complete:
        log.info("In wide tiers, inferred edges were followed from %d companies only.", inferred_paths.FOLLOWED)
    network = Network(start.id, lines, paths, companies.names(database), request.tiers)
    stated, inferred = network.known(), network.inferred()
    return Exposure(
        start.id,
        start.name,
        request.direction,
        stated,
        inferred,
        network.choke_points(stated, inferred),
        complete,
        as_of=window(request.as_of, request.since).as_of,
        amount=network.basket.amount_of(1),
        unpriced=network.basket.unpriced,
        not_in_force=lapsed[0],
        max_inferred=request.max_inferred,
        inferred_left_out=paths.left_out,
        by=request.by,
        groups=_groups(database, network, request.by) if request.by else [],
    )


def _lines_of(database: Database, ids: set[str], request: ExposureRequest) -> tuple[list[Line], int]:
    relation, settings = DIRECTIONS[request.direction], Settings(where_edge=tuple(request.where_edge))
    edges = [
        edge
        for edge in not_overruled(known.touching(database, ids))
        if (edge.source if edge.type == relation.known else edge.target) in ids and settings.uses(edge)
    ]
    lines, lapsed = supply_lines(database, edges, window(request.as_of, request.since))
    return (lines if relation is Relation.SUPPLIERS else [line.reversed() for line in lines]), lapsed


def _groups(database: Database, network: Network, by: str) -> list[Group]:
    first = companies.read(database, network.basket.shares)
    return network.groups({id_: ", ".join(listed(company.get(by))) or None for id_, company in first.items()})
