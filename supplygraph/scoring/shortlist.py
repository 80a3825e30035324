"""Choosing the targets that go on a list."""

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, row_entries
from supplygraph.scoring.base import Scores
from supplygraph.scoring.catalogue import Queries


def shortlist(
    scores: Scores, queries: Queries, settled: Sparse, allowed: Array | None, top: int, *, guess: bool = False
) -> Pairs:
    """Return each query's best targets with their raw scores, except itself and the pairs in `settled`.

    With `guess`, include targets that the scorer would otherwise withhold for lack of evidence.
    """
    members = queries.members
    known = row_entries(settled, queries.rows[members])
    at, to = np.concatenate([members[known.at], members]), np.concatenate([known.to, queries.rows[members]])
    barred = Pairs(at, to, np.ones(len(at))).matrix((len(queries), settled.shape[1]))
    return scores.offers(barred, allowed, top, guess=guess)
