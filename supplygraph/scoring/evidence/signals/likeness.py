"""The two descriptions mean much the same."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Pairs, dots
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.scene import MEANING, Claims, Group
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term


class Likeness(Signal):
    name = theme = "likeness"

    def terms(self, claims: Claims) -> Iterator[Term]:
        yield Term(
            "", Prior(1.5, 5.0, 1.5 if claims.asked.group.relation.symmetric else 0.7, low=-np.inf), claims.cosines
        )

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        yield asked.neighbours(similar_targets(self.scene, MEANING), MEANING)

    def reasons(self, claims: Claims) -> list[str]:
        if not claims.asked.group.relation.symmetric:  # a supplier is not one for being of the same kind
            return super().reasons(claims)
        asked, target = claims.asked, claims.target
        cosines = dots(asked.group.raw_vectors, asked.at, self.scene.catalogue.vectors, target.rows).tolist()
        return [f"{n} has a similar description ({c:.2f})" for n, c in zip(self.names(target), cosines, strict=True)]
