"""The two descriptions use the same rare words."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from supplygraph.domain.prose import FILLERS
from supplygraph.scoring.arrays import Pairs, heaviest, overlaps
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.scene import WORDS, Claims, Group
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_RELATED = 0.33
"""Up to here, shared words show related businesses. Beyond it they mostly show the same business."""
_SAY_NOTHING = FILLERS | {"segment", "segments", "products", "services", "brand", "brands", "founded"}


class SharedWords(Signal):
    name, theme = "shared words", "likeness"

    def terms(self, claims: Claims) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        shared = np.sqrt(overlaps(asked.group.words, asked.at, target.group.words, target.at))
        yield Term("", Prior(2.5, 2.0, 0.9), shared.clip(max=_RELATED))
        yield Term("many", Prior(0.0, 2.0, 1.5 if asked.group.relation.symmetric else 0.5), (shared - _RELATED).clip(0))

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        yield asked.neighbours(similar_targets(self.scene, WORDS), WORDS)

    def reasons(self, claims: Claims) -> list[str]:
        asked, target, vocabulary = claims.asked, claims.target, self.scene.space.vocabulary
        shared = heaviest(asked.group.words[asked.at].multiply(target.group.words[target.at]).tocsr(), 5)
        words: list[dict[str, str]] = [{} for _ in asked.at]
        for pair, column in zip(shared.at.tolist(), shared.to.tolist(), strict=True):
            if (word := vocabulary[column]) not in _SAY_NOTHING:
                words[pair].setdefault(word[:5], word)  # one of `vehicle` and `vehicles`
        return [
            f"{name} is described in the same terms ({', '.join(list(own.values())[:3])})" * (len(own) > 1)
            for name, own in zip(self.names(target), words, strict=True)
        ]
