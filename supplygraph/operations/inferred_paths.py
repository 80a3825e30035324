"""Lengthening paths by the inferred edges that the graph holds."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from supplygraph.analysis.paths import Paths
from supplygraph.domain.documents import EdgeKey, Quote, ReadClaim
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import strongest
from supplygraph.graph import inferred
from supplygraph.graph.database import Database

FOLLOWED = 500
"""In a wider tier, inferred edges are followed only from this many companies."""


def add_inferred_steps(database: Database, paths: Paths, relation: Relation, min_confidence: float) -> bool:
    """Add the inferred edges that leave the frontier. Say whether they were followed from all of it."""
    frontier = paths.frontier()
    for guess in strongest(inferred.claimed_for(database, relation, frontier[:FOLLOWED], min_confidence)):
        near, far = (guess.source, guess.target) if guess.relation is relation else (guess.target, guess.source)
        paths.add_inferred(near, far, guess.confidence, calibrated=guess.calibration != "none")
    return len(frontier) <= FOLLOWED


def quotes_along(claims: Mapping[EdgeKey, ReadClaim], path: Sequence[str], relation: Relation) -> tuple[Quote, ...]:
    """Return the best quote for each step of a path that a document claims."""
    steps = (claims.get((near, far, relation.inferred)) for near, far in pairwise(path))
    return tuple(read.quotes[0] for read in steps if read)
