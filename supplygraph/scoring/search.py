"""Nearest companies by cosine."""

from functools import cached_property, partial

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, block_size, blocks, dots, sparse_dots, top_entries
from supplygraph.scoring.index import Index

INDEX_FROM = 50_000
"""From this size of pool, an index is worth building if every company will be searched for."""


class Pool:
    """Searches the vectors of some companies, its members. In `bulk`, a large pool is searched approximately."""

    def __init__(self, vectors: Array, members: Array, *, bulk: bool = False) -> None:
        self.rows = np.flatnonzero(members)
        self.indexed = bulk and len(self.rows) >= INDEX_FROM and Index.available()
        self._every = vectors

    @cached_property
    def vectors(self) -> Array:
        return self._gathered()

    def _gathered(self) -> Array:
        return self._every if len(self.rows) == len(self._every) else self._every[self.rows]

    def nearest(self, queries: Array, count: int, exclude: Array | None = None) -> Pairs:
        """Return each query's `count` most similar members (all, for 0), best first, except its row in `exclude`."""
        if self.indexed and count:
            return self._from_index(queries, count, exclude)
        found = []
        for block in blocks(np.flatnonzero(queries.any(axis=1)), block_size(len(self.rows))):
            asked = queries[block]
            table = asked @ self.vectors.T
            if exclude is not None and len(self.rows):
                column = np.searchsorted(self.rows, exclude[block]).clip(max=len(self.rows) - 1)
                member = self.rows[column] == exclude[block]
                table[member, column[member]] = -np.inf
            top = best(table, count, partial(self._cosines, asked))
            found.append(Pairs(block[top.at], self.rows[top.to], top.value))
        return Pairs.joined(found)

    def search(self, queries: Array, count: int, exclude: Array) -> tuple[Pairs, Array]:
        """Return `nearest`, and each query's threshold: the cosine that a new member needs to enter its list."""
        found = self.nearest(queries, count, exclude)
        return found, _thresholds(found, count, len(queries))

    def highest(self, queries: Array, rows: Array) -> Array:
        """Return each query's highest cosine with any of the members in `rows`."""
        members, parts = self._every[rows].T, blocks(queries, block_size(len(rows)))
        return np.concatenate([(part @ members).max(axis=1, initial=-np.inf) for part in parts])

    def _from_index(self, queries: Array, count: int, exclude: Array | None) -> Pairs:
        at, to = self._index.candidates(queries, count + 1)
        keep = np.asarray(queries.any(axis=1))[at] & (self.rows[to] != (-1 if exclude is None else exclude[at]))
        return Pairs(at, self.rows[to], self._cosines(queries, at, to)).where(keep).top(count)

    @cached_property
    def _index(self) -> Index:
        return Index(self._gathered())  # which has its own copy

    def _cosines(self, queries: Array, at: Array, to: Array) -> Array:
        return dots(queries, at, self._every, self.rows[to])


class SparsePool:
    """Searches sparse unit rows, such as TF-IDF, through a pruned inverted index, in constant time per query.

    A query is looked up by its heaviest columns, and each column lists only the members for which it weighs most.
    """

    _COLUMNS, _MEMBERS = 32, 150

    def __init__(self, rows: Sparse, members: Array) -> None:
        self._rows, self.rows = rows, np.flatnonzero(members)

    def nearest(self, queries: Sparse, count: int, exclude: Array | None = None) -> Pairs:
        return self.search(queries, count, exclude)[0]

    def search(self, queries: Sparse, count: int, exclude: Array | None) -> tuple[Pairs, Array]:
        """Return the nearest members, and each query's threshold as a score in the pruned index."""
        found, thresholds = [], np.full(queries.shape[0], -np.inf, np.float32)
        for block in blocks(np.flatnonzero(np.diff(queries.indptr)), 512):
            asked = queries[block]
            near = top_entries(self._look_up_by(asked) @ self.by_column, count + 1)
            thresholds[block] = _thresholds(near, count + 1, len(block))
            near = near if exclude is None else near.where(near.to != exclude[block[near.at]])
            cosines = sparse_dots(asked, near.at, self._rows, near.to).astype(np.float32)
            found.append(Pairs(block[near.at], near.to, cosines).top(count))
        return Pairs.joined(found), thresholds

    def changes_since(self, before: Sparse) -> tuple[Sparse, Sparse]:
        """Return the index as it is and as it was, for just the members whose entries differ.

        `before` is an earlier `by_column`, with further columns for the members that have gone.
        """
        now = self.by_column.copy()
        now.resize(before.shape)
        changed = np.unique((now - before).indices)
        return now[:, changed], before[:, changed]

    def highest(self, queries: Sparse, changes: tuple[Sparse, Sparse]) -> Array:
        """Return each query's highest index score, old or new, among the members whose score has changed."""
        (now, before), found = changes, np.full(queries.shape[0], -np.inf)
        for block in blocks(np.arange(queries.shape[0]), 4096):
            asked = self._look_up_by(queries[block])
            new, old = asked @ now, asked @ before
            differing = new.maximum(old).multiply(new != old).tocoo()
            np.maximum.at(found, block[differing.row], differing.data)
        return found

    def _look_up_by(self, queries: Sparse) -> Sparse:
        return top_entries(queries, self._COLUMNS).matrix(queries.shape)

    @cached_property
    def by_column(self) -> Sparse:
        kept = top_entries(self._rows[self.rows].T.tocsr(), self._MEMBERS)
        return kept._replace(to=self.rows[kept.to]).narrow().matrix(self._rows.shape[::-1])


def _thresholds(found: Pairs, count: int, queries: int) -> Array:
    """Return the last value of each full list, and minus infinity for a list that has room."""
    lengths, thresholds = np.bincount(found.at, minlength=queries), np.full(queries, -np.inf, np.float32)
    thresholds[lengths == count] = found.value[np.cumsum(lengths)[lengths == count] - 1]
    return thresholds
