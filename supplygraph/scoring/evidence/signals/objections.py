"""A claim is penalised if it was rejected, or if one with a similar company at one end was."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Sparse, dots, row_entries
from supplygraph.scoring.evidence.context import ALIKE, ClaimPairs
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

# Never fitted. People only reject pairs that looked plausible, so a fit would learn that rejections help; and a
# weight that moved with the rejections would let one of them raise some other pair's score.
_FIXED = Prior(-1.0, -1.0, 0, -1.0, -1.0)


class ObjectionsSignal(Signal):
    name = theme = "objections"

    @cached_property
    def _rejections(self) -> dict[Relation, Sparse]:
        return {relation: self.context.labels.rejections(relation) for relation in self.context.relations}

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        """The sum is not normalised and has no cut-off by count, so one more rejection can only add to it."""
        total = np.zeros(len(claims))
        for end, other in claims.both_ways():
            if not self._rejections[end.batch.relation].nnz:
                continue
            rejected = row_entries(end.batch.select(self._rejections[end.batch.relation]), end.at)
            every = self.context.everyone(other.batch.relation).vectors
            cosines = dots(other.batch.vectors, other.at[rejected.at], every, rejected.to)
            closeness = np.where(rejected.to == other.rows[rejected.at], 1, (cosines - ALIKE).clip(0) / (1 - ALIKE))
            total += np.bincount(rejected.at, closeness**2, len(claims))
        yield Term("", _FIXED, np.log1p(total))
