"""The two descriptions mean much the same."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Pairs, dots
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.context import MEANING, ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term


class LikenessSignal(Signal):
    name = theme = "likeness"

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        spread = 1.5 if claims.asked.batch.relation.symmetric else 0.7
        yield Term("", Prior(1.5, 5.0, spread, low=-np.inf), claims.cosines)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        yield asked.neighbours(similar_targets(self.context, MEANING), MEANING)

    def reasons(self, claims: ClaimPairs) -> list[str]:
        if not claims.asked.batch.relation.symmetric:  # a supplier is not one for being of the same kind
            return super().reasons(claims)
        asked, target = claims.asked, claims.target
        cosines = dots(asked.batch.raw_vectors, asked.at, self.context.catalogue.vectors, target.rows).tolist()
        return [f"{n} has a similar description ({c:.2f})" for n, c in zip(self.names(target), cosines, strict=True)]
