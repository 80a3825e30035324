"""The two descriptions use the same rare words."""

from collections.abc import Iterator

import numpy as np

from supplygraph.domain.prose import FILLERS
from supplygraph.scoring.arrays import Pairs, Sparse, top_entries
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.context import WORDS, ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.evidence.text_space import TextSpace

_RELATED = 0.33
"""Up to here, shared words show related businesses. Beyond it they mostly show the same business."""
_UNINFORMATIVE = FILLERS | {"segment", "segments", "products", "services", "brand", "brands", "founded"}


class SharedWordsSignal(Signal):
    name, theme = "shared words", "likeness"

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        shared, spread = np.sqrt(claims.shared_words), 1.5 if claims.asked.batch.relation.symmetric else 0.5
        yield Term("", Prior(3.0, 2.0, 0.9), shared.clip(max=_RELATED))
        yield Term("many", Prior(1.5, 6.0, spread), (shared - _RELATED).clip(0))

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        yield asked.neighbours(similar_targets(self.context, WORDS), WORDS)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        rows = (end.batch.compared_words[end.at] for end in (claims.asked, claims.target))
        return [
            f"{name} is described in the same terms ({', '.join(terms)})" if len(terms) > 1 else ""
            for name, terms in zip(self.names(claims.target), shared_terms(self.context.space, *rows), strict=True)
        ]


def shared_terms(space: TextSpace, left: Sparse, right: Sparse) -> list[list[str]]:
    """Return, for each pair of TF-IDF rows, up to three words that add most to their cosine."""
    shared = top_entries(left.multiply(right).tocsr(), 5)
    words: list[dict[str, str]] = [{} for _ in range(left.shape[0])]
    for pair, column in zip(shared.at.tolist(), shared.to.tolist(), strict=True):
        if (word := space.vocabulary[column]) not in _UNINFORMATIVE and not word.isdigit():
            words[pair].setdefault(word[:5], word)  # one of `vehicle` and `vehicles`
    return [list(terms.values())[:3] for terms in words]
