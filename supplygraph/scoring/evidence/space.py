"""The descriptions as `evidence` sees them: centred vectors and TF-IDF words. No label is involved."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from supplygraph.scoring.arrays import Array, Sparse, unit
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.search import Neighbours

_split = CountVectorizer(stop_words="english", strip_accents="unicode").build_analyzer()
_COMMON_WORDS = 256


def fit_space(catalogue: Catalogue) -> Parameters:
    """The mean vector, the vocabulary and its inverse document frequencies."""

    def fit() -> Parameters:
        words, counts = _word_counts(catalogue)
        documents = np.bincount(counts.indices, minlength=len(words))
        shared = np.flatnonzero(documents >= 2)
        return {
            # Shrunk towards zero: centring a handful of companies on their own mean would make opposites of them.
            "mean": (catalogue.vectors.sum(axis=0) / (catalogue.described.sum() + 20)).astype(np.float32),
            "vocabulary": np.frombuffer(" ".join(words[i] for i in shared).encode(), dtype=np.uint8),
            "idf": (1 + np.log((1 + len(catalogue)) / (1 + documents[shared]))).astype(np.float32),
        }

    return catalogue.derived("space parameters", fit)


def _word_counts(catalogue: Catalogue) -> tuple[list[str], Sparse]:
    def count() -> tuple[list[str], Sparse]:
        counter = CountVectorizer(analyzer=_split, dtype=np.float32)
        # One extra text keeps the vocabulary from being empty, which the counter refuses.
        counts = counter.fit_transform([*map(catalogue.text, range(len(catalogue))), "placeholder"])
        return list(counter.get_feature_names_out()), sparse.csr_array(counts[:-1])

    return catalogue.derived("word counts", count)


class Space:
    def __init__(self, catalogue: Catalogue, parameters: Parameters) -> None:
        self.described = catalogue.described
        self._mean, self._idf = parameters["mean"], parameters["idf"]
        self._columns = {word: i for i, word in enumerate(parameters["vocabulary"].tobytes().decode().split())}
        self.vectors = self.centre(catalogue.vectors)
        self.words = self._weigh(*_word_counts(catalogue))
        self._by_frequency = np.argsort(self._idf, kind="stable")
        self._common, rare = self._divide(self.words)
        self._rare_by_word = rare.T.tocsr()
        self._neighbours: dict[int, Neighbours] = {}

    @classmethod
    def of(cls, catalogue: Catalogue, parameters: Parameters) -> Space:
        key = hashlib.sha256(parameters["mean"].tobytes() + parameters["idf"].tobytes()).digest()
        return catalogue.derived(key, lambda: cls(catalogue, parameters))

    def centre(self, vectors: Array) -> Array:
        return unit((vectors - self._mean) * vectors.any(axis=1, keepdims=True))

    def words_of(self, texts: Sequence[str]) -> Sparse:
        if not self._columns:
            return sparse.csr_array((len(texts), 1), dtype=np.float32)
        counter = CountVectorizer(analyzer=_split, vocabulary=self._columns, dtype=np.float32)
        return self._weigh(list(self._columns), counter.transform(texts))

    def word_cosines(self, words: Sparse) -> Array:
        """Some TF-IDF rows against every company's. Common words make most of the work, and are quicker dense."""
        common, rare = self._divide(words)
        table: Array = common @ self._common.T
        cells = rare @ self._rare_by_word
        for line, start, end in zip(table, cells.indptr, cells.indptr[1:], strict=False):
            np.add.at(line, cells.indices[start:end], cells.data[start:end])
        return table

    def _divide(self, words: Sparse) -> tuple[Array, Sparse]:
        common, rare = (words[:, part] for part in np.split(self._by_frequency, [_COMMON_WORDS]))
        # On a grid of 11 bits, float32 sums the products exactly, so no score depends on its block.
        return np.round(common.toarray() * 2048) / 2048, rare

    def _weigh(self, words: list[str], counts: Sparse) -> Sparse:
        """Unit TF-IDF rows over this space's vocabulary, from counts of `words`."""
        kept = [(i, self._columns[word]) for i, word in enumerate(words) if word in self._columns]
        old, new = np.array(kept, dtype=np.int64).reshape(-1, 2).T
        weights = sparse.csr_array((self._idf[new], (old, new)), shape=(len(words), max(len(self._idf), 1)))
        damped = sparse.csr_array(counts, copy=True)
        damped.data = 1 + np.log(damped.data)
        return sparse.csr_array(normalize(damped @ weights).sorted_indices())

    def neighbours(self, count: int) -> Neighbours:
        if count not in self._neighbours:
            self._neighbours[count] = Neighbours(self.vectors, self.described, count)
        return self._neighbours[count]
