"""Choosing the targets that go on a list."""

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, follow
from supplygraph.scoring.base import Scores
from supplygraph.scoring.catalogue import Queries


def shortlist(
    scores: Scores, queries: Queries, settled: Sparse, allowed: Array | None, top: int, *, guess: bool = False
) -> Pairs:
    """Each query's best targets with their raw scores: never itself, nor a pair in `settled`.

    With `guess`, even those that the scorer would withhold.
    """
    table = scores.table()
    if not guess:
        scores.withhold(table)
    members = queries.members
    known = follow(settled, queries.rows[members])
    table[members[known.at], known.to] = table[members, queries.rows[members]] = -np.inf
    if allowed is not None:
        table[:, ~allowed] = -np.inf
    return best(table, top, scores.raw)
