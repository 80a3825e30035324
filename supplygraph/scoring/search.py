"""Nearest companies by cosine."""

from __future__ import annotations

from functools import cached_property, partial

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, block_size, blocks, dots, heaviest, overlaps, spans
from supplygraph.scoring.index import Index
from supplygraph.scoring.shelf import Arrays, flattened, table_of

INDEX_FROM = 50_000
"""The size of pool from which an index repays its building, if every company is searched for."""


class Pool:
    """Some companies' vectors, ready to be searched. In `bulk`, a large pool is searched approximately."""

    def __init__(self, vectors: Array, members: Array, *, bulk: bool = False) -> None:
        self.rows = np.flatnonzero(members)
        self._indexed = bulk and len(self.rows) >= INDEX_FROM and Index.available()
        self._every = vectors

    @cached_property
    def vectors(self) -> Array:
        return self._every if len(self.rows) == len(self._every) else self._every[self.rows]

    def nearest(self, queries: Array, count: int, but: Array | None = None) -> Pairs:
        """Each query's `count` most similar members (all, for 0), best first, except its row in `but`."""
        if self._indexed and count:
            return self._from_index(queries, count, but)
        found = []
        for block in blocks(np.flatnonzero(queries.any(axis=1)), block_size(len(self.rows))):
            asked = queries[block]
            table = asked @ self.vectors.T
            if but is not None and len(self.rows):
                column = np.searchsorted(self.rows, but[block]).clip(max=len(self.rows) - 1)
                member = self.rows[column] == but[block]
                table[member, column[member]] = -np.inf
            top = best(table, count, partial(self._cosines, asked))
            found.append(Pairs(block[top.at], self.rows[top.to], top.value))
        return Pairs.joined(found)

    def _from_index(self, queries: Array, count: int, but: Array | None) -> Pairs:
        at, to = self._index.candidates(queries, count + 1)
        keep = np.asarray(queries.any(axis=1))[at] & (self.rows[to] != (-1 if but is None else but[at]))
        return Pairs(at, self.rows[to], self._cosines(queries, at, to)).where(keep).top(count)

    @cached_property
    def _index(self) -> Index:
        return Index(self.vectors)

    def _cosines(self, queries: Array, at: Array, to: Array) -> Array:
        return dots(queries, at, self.vectors, to)


class SparsePool:
    """The same for sparse unit rows, such as words. Its time does not grow with the pool.

    A query is looked up by its heaviest columns, and each column lists only the members for which it weighs most.
    """

    _COLUMNS, _MEMBERS = 32, 150

    def __init__(self, rows: Sparse, members: Array) -> None:
        self._rows, self.rows = rows, np.flatnonzero(members)

    def nearest(self, queries: Sparse, count: int, but: Array | None = None) -> Pairs:
        found = []
        for block in blocks(np.flatnonzero(np.diff(queries.indptr)), 512):
            asked = queries[block]
            near = heaviest(heaviest(asked, self._COLUMNS).matrix(asked.shape) @ self.by_column, count + 1)
            near = near if but is None else near.where(near.to != but[block[near.at]])
            cosines = overlaps(asked, near.at, self._rows, near.to).astype(np.float32)
            found.append(Pairs(block[near.at], near.to, cosines).top(count))
        return Pairs.joined(found)

    @cached_property
    def by_column(self) -> Sparse:
        kept = heaviest(self._rows[self.rows].T.tocsr(), self._MEMBERS)
        return kept._replace(to=self.rows[kept.to]).matrix(self._rows.shape[::-1])


class Neighbours:
    """Each company's nearest others in a pool, found when first asked for."""

    _MOST_KEPT = 100  # longer lists for every company would approach an n-by-n matrix

    def __init__(self, vectors: Array | Sparse, members: Array, count: int, *, bulk: bool = False) -> None:
        dense = isinstance(vectors, np.ndarray)
        self._pool = Pool(vectors, members, bulk=bulk) if dense else SparsePool(vectors, members)
        self._vectors, self._count = vectors, count
        width = count if count <= self._MOST_KEPT else 0
        self._to = np.zeros((len(members), width), np.int32)
        self._value = np.zeros((len(members), width), np.float32)
        self._length = np.full(len(members), -1)
        self._has_news = False

    def news(self) -> Arrays | None:
        """All that it has found, if any of that was found since it was last asked."""
        if not self._has_news:
            return None
        self._has_news = False
        words = flattened(self._pool.by_column) if isinstance(self._pool, SparsePool) else {}
        return {"to": self._to, "value": self._value, "length": self._length} | words

    def resumed(self, found: Arrays | None) -> Neighbours:
        if found:
            self._to, self._value, self._length = found["to"], found["value"], found["length"]
            if isinstance(self._pool, SparsePool):
                self._pool.by_column = table_of(found)
        return self

    def near(self, vectors: Array | Sparse) -> Pairs:
        """The neighbours of texts from outside the catalogue."""
        return self._pool.nearest(vectors, self._count)

    def of(self, rows: Array) -> Pairs:
        """The neighbours of `rows`, nearest first; `at` counts along `rows`."""
        width = self._to.shape[1]
        if not width:
            return self._pool.nearest(self._vectors[rows], self._count, but=rows)
        new = np.unique(rows[self._length[rows] < 0])
        if len(new):
            found = self._pool.nearest(self._vectors[new], self._count, but=new)
            lengths = np.bincount(found.at, minlength=len(new))
            _, cells = spans(new * width, lengths)
            self._to.flat[cells], self._value.flat[cells] = found.to, found.value
            self._length[new], self._has_news = lengths, True
        at, cells = spans(rows * width, self._length[rows])
        return Pairs(at, self._to.ravel()[cells].astype(np.int64), self._value.ravel()[cells])
