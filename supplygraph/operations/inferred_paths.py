"""Lengthening paths by the inferred edges that the graph holds."""

from __future__ import annotations

from supplygraph.analysis.paths import Paths
from supplygraph.domain import limits
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import strongest
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.support.errors import InputError

FOLLOWED = 500
"""In a wider tier, inferred edges are followed only from this many companies."""


def check_reach(tiers: int, most_inferred: int) -> None:
    if not 1 <= tiers <= limits.TIERS:
        raise InputError(f"--tiers must be from 1 to {limits.TIERS}.")
    if most_inferred < 0:
        raise InputError("--max-inferred must be 0 or more.")


def add_inferred_steps(database: Database, paths: Paths, relation: Relation, min_confidence: float) -> bool:
    """Returns whether they were followed from the whole frontier."""
    frontier = paths.frontier()
    for guess in strongest(inferred.claimed_for(database, relation, frontier[:FOLLOWED], min_confidence)):
        near, far = (guess.source, guess.target) if guess.relation is relation else (guess.target, guess.source)
        paths.add_inferred(near, far, guess.confidence, calibrated=guess.calibration != "none")
    return len(frontier) <= FOLLOWED
