"""The two descriptions mean much the same."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Pairs, dots, sparse_dots
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.context import MEANING, ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.namesakes import name_trigrams, without_names


class LikenessSignal(Signal):
    name = theme = "likeness"

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        spread, cosines = 0.7, claims.cosines
        if asked.batch.relation.symmetric:
            of_asker, of_target = (end.batch.described("name trigrams", name_trigrams) for end in (asked, target))
            names_alike = sparse_dots(of_asker, asked.at, of_target, target.at)
            spread, cosines = 1.5, without_names(cosines, names_alike, claims.shared_words)
        yield Term("", Prior(2.2, 5.0, spread, low=-np.inf), cosines)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        yield asked.neighbours(similar_targets(self.context, MEANING), MEANING)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        if not claims.asked.batch.relation.symmetric:  # a supplier is not one for being of the same kind
            return super().reasons(claims, weight)
        asked, target = claims.asked, claims.target
        cosines = dots(asked.batch.raw_vectors, asked.at, self.context.catalogue.vectors, target.rows).tolist()
        return [f"{n} has a similar description ({c:.2f})" for n, c in zip(self.names(target), cosines, strict=True)]
