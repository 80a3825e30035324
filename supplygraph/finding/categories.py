"""This rates how well each category of a ledger fits a phrase, by its meaning and by its spelling."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from supplygraph.domain.names import words
from supplygraph.finding.words import Array

_MEANING, _LETTERS = 0.7, 4


def without_codes(category: str) -> str:
    """Return the words that carry a category's meaning. An account number in front of them would blur it."""
    return " ".join(word for word in words(category) if not word.isdigit()) or category


class CategoryIndex:
    def __init__(self, categories: Sequence[str], vectors: Array, embed: Callable[[list[str]], Array]) -> None:
        """`vectors` are those of the categories `without_codes`. One with a zero vector is judged by its spelling."""
        self._vectors, self._has_vector, self._embed = vectors, vectors.any(axis=1), embed
        self._column_of: dict[str, int] = {}
        rows = [[self._column_of.setdefault(p, len(self._column_of)) for p in _pieces(name)] for name in categories]
        columns = np.array([column for row in rows for column in row], dtype=np.int64)
        self._rarity = np.log1p(len(rows) / np.bincount(columns))
        cells = self._rarity[columns] ** 2, columns, np.cumsum([0, *map(len, rows)])
        self._squares = sparse.csr_array(cells, shape=(len(rows), len(self._column_of)))
        self._lengths = np.sqrt(self._squares.sum(axis=1)).clip(1e-9)

    def fits(self, phrase: str) -> Array:
        """Return a number from 0 to 1 for each category."""
        pieces, wanted = _pieces(phrase), np.zeros(len(self._column_of))
        columns = [self._column_of[piece] for piece in pieces if piece in self._column_of]
        wanted[columns] = 1
        unseen = (len(pieces) - len(columns)) * np.log1p(len(self._lengths)) ** 2
        whole, shared = max((self._rarity[columns] ** 2).sum() + unseen, 1e-9), self._squares @ wanted
        # A long category that contains the whole phrase has a low cosine, and yet is what was asked for.
        spelling = (shared / np.sqrt(whole) / self._lengths + shared / whole) / 2
        (vector,) = self._embed([without_codes(phrase)])
        meaning = np.where(self._has_vector, self._vectors @ vector, 0)
        blended = _MEANING * meaning + (1 - _MEANING) * spelling
        return np.asarray(np.maximum(blended, _MEANING * spelling).clip(0, 1))


def _pieces(text: str) -> list[str]:
    """Return the distinct runs of a few letters in a text's words, which survive a ledger's abbreviations."""
    padded = (f" {word} " for word in words(text))
    runs = (word[start : start + _LETTERS] for word in padded for start in range(max(len(word) - _LETTERS + 1, 1)))
    return list(dict.fromkeys(runs))
