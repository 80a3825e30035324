"""`exposure`: pull a company's surroundings tier by tier, and analyse them."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import Any

from supplygraph.analysis.exposure import ChokePoint, Dependency, Network
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import MANUAL, Relation
from supplygraph.domain.results import Result
from supplygraph.domain.values import standing, strongest
from supplygraph.graph import companies, inferred, known
from supplygraph.workspace import advice
from supplygraph.workspace.connection import Workspace

log = logging.getLogger(__name__)

DIRECTIONS = {"upstream": Relation.SUPPLIERS, "downstream": Relation.CUSTOMERS}
MOST_TIERS = 6
_FOLLOWED = 500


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
    """False if a tier was so wide that inferred edges were followed only from its most confident companies."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each company in `known` and `inferred`."""
        return [
            {"kind": kind, "tier": d.tier, "id": d.id, "name": d.name, "confidence": d.confidence, "path": d.route}
            for kind, found in (("known", self.known), ("inferred", self.inferred))
            for d in found
        ]


def exposure(workspace: Workspace, company: str, direction: str, tiers: int, min_confidence: float) -> Exposure:
    if direction not in DIRECTIONS or not 1 <= tiers <= MOST_TIERS:
        raise InputError(f"The direction must be upstream or downstream, and --tiers from 1 to {MOST_TIERS}.")
    database, relation = workspace.graph(), DIRECTIONS[direction]
    start = companies.find(database, company)
    advice.warn_of_stored_threshold(database, min_confidence)
    network, complete = Network(start.id), True
    for _ in range(tiers):
        frontier = network.frontier()
        members = set(frontier)
        for edge in standing(known.touching(database, frontier)):
            for edge_type, near, far in (
                (relation.known, *edge.key[:2]),
                (relation.inverse.known, *edge.key[1::-1]),
            ):
                if edge.type == edge_type and near in members and near != far:
                    network.add_known(near, far, edge.sources or (MANUAL,))
        complete &= len(frontier) <= _FOLLOWED
        for guess in strongest(inferred.claimed_for(database, relation, frontier[:_FOLLOWED], min_confidence)):
            near, far = (guess.source, guess.target) if guess.relation is relation else (guess.target, guess.source)
            network.add_inferred(near, far, None if guess.calibration == "none" else guess.confidence)
        network.advance()
    if not complete:
        log.info(
            "In wide tiers, inferred edges were followed from the %d most confident companies only.",
            _FOLLOWED,
        )
    return Exposure(start.id, start.name, direction, *network.report(tiers, companies.names(database)), complete)
