"""How alike two companies' trades are, by their descriptions without their names. No encoder is run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from supplygraph.domain.paid_for import OPENING
from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.matching.nameless import trade_text
from supplygraph.scoring.arrays import Array, Pairs, Sparse, dots, scaled, sparse_dots, unit, unit_rows
from supplygraph.scoring.catalogue import Catalogue, Describe
from supplygraph.scoring.namesakes import HASHED_COLUMNS, hashed_counts, name_trigrams, without_names
from supplygraph.scoring.search import Pool

_SAMPLE, _SHORTLIST = 2000, 30
_FEW = 0.05
"""To compare more than this share of the companies, all descriptions are read once and cached."""
_WORDS_AT_MOST, _SHORT, _LONG = 0.75, 8, 30
"""Words weigh this much from `_LONG` distinct stems. Short texts on one trade often share none, so there they fade."""
_OF_ANY_BUSINESS = frozenset(
    stems(
        "paid designs develops development manufactures manufacturer markets sells sale produces production products "
        "distributes distribution supplies operates researches services solutions systems business worldwide "
        "internationally united states north america asia pacific europe investment holding provision range general "
        "specialty diversified integrated technology exports related"
    )
)


def sample_of(catalogue: Catalogue) -> list[Company]:
    """Return evenly spaced described companies, enough to tell common words from rare ones."""
    rows = np.flatnonzero(catalogue.described)
    return [catalogue.companies[row] for row in rows[:: 1 + len(rows) // _SAMPLE].tolist()]


def shortlist(catalogue: Catalogue, rows: Array, among: Array) -> Pairs:
    """Return the companies worth comparing with each of `rows`: its nearest by stored vector, of those marked."""
    vectors = _centred(catalogue)
    near = Pool(vectors, among & catalogue.described).nearest(vectors[rows], _SHORTLIST, rows)
    return near._replace(at=rows[near.at])


class TradeLikeness:
    def __init__(self, catalogue: Catalogue, rows: Array) -> None:
        """Only the companies in `rows` can be compared, so that few descriptions have to be read."""
        self._vectors, self._rows = _centred(catalogue), np.unique(rows)

        def table(name: str, describe: Describe) -> Any:
            if len(self._rows) < _FEW * len(catalogue) and not catalogue.has_table(name):
                return describe([catalogue.companies[row] for row in self._rows.tolist()], self._vectors[self._rows])
            return catalogue.by_company(name, describe)[self._rows]

        counts, self._names = table("trade stems", _stem_counts), table("name trigrams", name_trigrams)
        counts.data = 1 + np.log(counts.data)
        self._words = unit_rows(scaled(counts, columns=catalogue.derived("trade rarity", lambda: _rarity(catalogue))))
        self._length = ((np.diff(counts.indptr) - _SHORT) / (_LONG - _SHORT)).clip(0, 1)
        self.derived = np.zeros(len(catalogue), dtype=bool)
        """This marks the companies that are described only by what they are paid for."""
        self.derived[self._rows] = table("only paid for", _only_paid_for)

    def between(self, at: Array, to: Array) -> Array:
        """Return the likeness of pairs of rows, which is at most 1. It is quickest when equal `at` are adjacent."""
        first, second = np.searchsorted(self._rows, at), np.searchsorted(self._rows, to)
        shared = sparse_dots(self._words, first, self._words, second)
        # Two derived texts open alike, which misleads an encoder as a shared name does.
        names = np.maximum(sparse_dots(self._names, first, self._names, second), self.derived[at] & self.derived[to])
        meaning = without_names(dots(self._vectors, at, self._vectors, to), names, shared)
        weight = _WORDS_AT_MOST * np.minimum(self._length[first], self._length[second])
        return np.asarray((1 - weight) * meaning + weight * np.sqrt(shared))


def _centred(catalogue: Catalogue) -> Array:
    """Descriptions share boilerplate, which the mean takes out. It is shrunk, or a few would be opposites."""

    def make() -> Array:
        mean = catalogue.mean_vector()
        return unit((catalogue.vectors - mean) * catalogue.described[:, None])

    return catalogue.derived("centred", make)


def _only_paid_for(companies: Sequence[Company], _: Array) -> Array:
    return np.array([company.description.startswith(OPENING) for company in companies], dtype=bool)


def _stem_counts(companies: Sequence[Company], _: object = None) -> Sparse:
    texts = map(trade_text, companies)
    return hashed_counts((stem for stem in stems(text) if stem not in _OF_ANY_BUSINESS) for text in texts)


def _rarity(catalogue: Catalogue) -> Array:
    sample = sample_of(catalogue)
    texts = np.bincount(_stem_counts(sample).indices, minlength=HASHED_COLUMNS).astype(np.float32)
    return np.asarray(1 + np.log((1 + len(sample)) / (1 + texts)))
