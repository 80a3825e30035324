"""BM25 over the stems of descriptions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.support.hashing import stable_hash

Array = NDArray[Any]

_COLUMNS = 2**31 - 1
_SATURATION, _LENGTH_COUNTS = 1.2, 0.75


def count_stems(companies: Sequence[Company], _: object = None) -> Any:
    """Count stems, as [company, stem]. A stem's column is its hash, so that no row depends on the others."""
    found = [sorted(Counter(map(_column, stems(company.stated_description))).items()) for company in companies]
    columns, counts = np.array([cell for row in found for cell in row], np.int32).reshape(-1, 2).T
    cells = counts.astype(np.float32), columns.copy(), np.cumsum([0, *map(len, found)]).astype(np.int32)
    return sparse.csr_array(cells, shape=(len(found), _COLUMNS))


@lru_cache(maxsize=2**17)
def _column(stem: str) -> int:
    return stable_hash(stem) % _COLUMNS


class Words:
    def __init__(self, counts: Any) -> None:
        self._postings = lru_cache(maxsize=256)(partial(_postings, counts))
        lengths = counts.sum(axis=1)
        self._damping = _SATURATION * (1 - _LENGTH_COUNTS + _LENGTH_COUNTS * lengths / max(lengths.mean(), 1))

    def rarity(self, stem: str) -> float:
        frequency = len(self._postings(stem)[0])
        return float(np.log(1 + (len(self._damping) - frequency + 0.5) / (frequency + 0.5)))

    def bm25(self, wanted: Iterable[str]) -> Array:
        scores = np.zeros(len(self._damping))
        for stem in wanted:
            rows, counts = self._postings(stem)
            scores[rows] += self.rarity(stem) * counts * (_SATURATION + 1) / (counts + self._damping[rows])
        return scores

    def coverage(self, wanted: Sequence[str]) -> Array:
        """Return the share of these stems, weighted by rarity, in each description. Length is not penalised."""
        scores = np.zeros(len(self._damping))
        for stem in wanted:
            scores[self._postings(stem)[0]] += self.rarity(stem)
        return scores / max(sum(map(self.rarity, wanted)), 1e-9)


def _postings(counts: Any, stem: str) -> tuple[Array, Array]:
    cells = np.flatnonzero(counts.indices == _column(stem))
    return np.searchsorted(counts.indptr, cells, "right") - 1, counts.data[cells]
