"""`evidence` sees descriptions as centred vectors and TF-IDF words. No known edge is involved."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar

import numpy as np
from scipy import sparse

from supplygraph.domain.names import fold
from supplygraph.domain.prose import sentences, stem
from supplygraph.domain.values import Company
from supplygraph.matching.nameless import trade_text
from supplygraph.scoring.arrays import Array, Sparse, scaled, top_entries, unit, unit_rows
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.catalogue import Catalogue

T = TypeVar("T")
_WORD = re.compile(r"\w\w+")
_WORDS_KEPT, _COMPONENTS, _SAMPLE = 64, 96, 50_000


def fit_space(catalogue: Catalogue) -> Parameters:
    """Compute the mean vector, the principal components, the vocabulary and its inverse document frequencies."""

    def fit() -> Parameters:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        sample = np.arange(len(catalogue))[:: 1 + len(catalogue) // _SAMPLE]
        texts = [set(_words(catalogue.companies[row])) for row in sample]
        documents, spellings = Counter(s for text in texts for s in set(map(stem, text))), Counter(chain(*texts))
        # The commonest spelling stands for all the words of a stem.
        usual = {stem(word): word for word in sorted(spellings, key=lambda word: (spellings[word], word))}
        shared = sorted(word for root, word in usual.items() if documents[root] >= 2 and word not in ENGLISH_STOP_WORDS)
        frequencies = np.array([1 + documents[stem(word)] for word in shared])
        # Shrunk towards zero: centring a handful of companies on their own mean would make opposites of them.
        mean = catalogue.mean_vector()
        centred = _centred(catalogue.vectors[sample], mean).astype(np.float64)
        return {
            "mean": mean,
            "directions": np.linalg.eigh(centred.T @ centred)[1][:, -_COMPONENTS:].astype(np.float32),
            "vocabulary": np.frombuffer(" ".join(shared).encode(), dtype=np.uint8),
            "idf": 1 + np.log((1 + len(sample)) / frequencies, dtype=np.float32),
        }

    return catalogue.derived("space parameters", fit)


class TextSpace:
    def __init__(self, parameters: Parameters) -> None:
        self._mean, self._directions, self._idf = parameters["mean"], parameters["directions"], parameters["idf"]
        self._vocabulary = parameters["vocabulary"].tobytes()
        self.version = zlib.crc32(self._mean.tobytes() + self._directions.tobytes() + self._vocabulary)

    @cached_property
    def vocabulary(self) -> list[str]:
        return self._vocabulary.decode().split()

    def vectors(self, _: Sequence[Company], vectors: Array) -> Array:
        """Return the centred unit vectors. A company with no description gets zero."""
        return _centred(vectors, self._mean)

    def reduced(self, _: Sequence[Company], vectors: Array) -> Array:
        """Return the centred vectors projected on the principal components, at unit length."""
        directions = self._directions.astype(np.float64)  # so that no result depends on its batch
        return unit(_centred(vectors, self._mean) @ directions)

    def words(self, companies: Sequence[Company], _: Array) -> Sparse:
        """Return unit TF-IDF rows, [company, word], of each company's most distinctive words."""
        return self._weighted(companies, _words)

    def trade_words(self, companies: Sequence[Company], _: Array) -> Sparse:
        """Return rows like those of `words`, from the descriptions without the companies' names."""
        return self._weighted(companies, lambda company: _WORD.findall(fold(trade_text(company))))

    def words_of(self, texts: Sequence[str]) -> Sparse:
        """Return rows like those of `words`, for any texts."""
        return self._weighted(texts, lambda text: _WORD.findall(fold(text)))

    def _weighted(self, items: Sequence[T], words_of: Callable[[T], list[str]]) -> Sparse:
        column_of, texts = self._column_of, list(map(words_of, items))
        idf = np.append(self._idf, np.float32(0))  # the last column is for all other words
        columns = [column_of.get(stem(word), len(column_of)) for word in chain.from_iterable(texts)]
        cells = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.cumsum([0, *map(len, texts)])
        counts = sparse.csr_array(cells, shape=(len(items), len(idf)))
        counts.sum_duplicates()
        counts.data = 1 + np.log(counts.data)
        kept = top_entries(scaled(counts, columns=idf), _WORDS_KEPT)
        return unit_rows(kept.where(kept.value > 0).narrow().matrix(counts.shape))

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {stem(word): column for column, word in enumerate(self.vocabulary)}


def _centred(vectors: Array, mean: Array) -> Array:
    return unit(np.where(vectors.any(axis=1, keepdims=True), vectors - mean, 0))


def _words(company: Company) -> list[str]:
    """The first sentence counts three times, as it says what the company does."""
    opening = [text.replace(company.name, "") for text in sentences(company.description[:1000])[:1]] * 2
    return _WORD.findall(fold(" ".join([company.name, company.description, *opening])))
