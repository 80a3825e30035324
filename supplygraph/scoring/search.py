"""Nearest companies by cosine."""

from __future__ import annotations

from functools import partial

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, best, block_size, blocks, dots, spans


class Pool:
    """Some companies' vectors, ready to be searched."""

    def __init__(self, vectors: Array, members: Array) -> None:
        self.rows = np.flatnonzero(members)
        self.vectors = vectors if members.all() else vectors[self.rows]

    def nearest(self, queries: Array, count: int, but: Array | None = None) -> Pairs:
        """Each query's `count` most similar members (all, for 0), best first, except its row in `but`."""
        found = [Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]
        for block in blocks(np.flatnonzero(queries.any(axis=1)), block_size(len(self.rows))):
            asked = queries[block]
            table = asked @ self.vectors.T
            if but is not None and len(self.rows):
                column = np.searchsorted(self.rows, but[block]).clip(max=len(self.rows) - 1)
                member = self.rows[column] == but[block]
                table[member, column[member]] = -np.inf
            top = best(table, count, partial(self._cosines, asked))
            found.append(Pairs(block[top.at], self.rows[top.to], top.value))
        return Pairs(*map(np.concatenate, zip(*found, strict=True)))

    def _cosines(self, queries: Array, at: Array, to: Array) -> Array:
        return dots(queries, at, self.vectors, to)


class Neighbours:
    """Each company's nearest others in a pool, found when first asked for."""

    _MOST_KEPT = 100  # longer lists for every company would approach an n-by-n matrix

    def __init__(self, vectors: Array, members: Array, count: int) -> None:
        self._vectors, self._pool, self._count = vectors, Pool(vectors, members), count
        width = count if count <= self._MOST_KEPT else 0
        self._to = np.empty((len(vectors), width), np.int32)
        self._value = np.empty((len(vectors), width), np.float32)
        self._length = np.full(len(vectors), -1)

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
            self._length[new] = lengths
        at, cells = spans(rows * width, self._length[rows])
        return Pairs(at, self._to.ravel()[cells].astype(np.int64), self._value.ravel()[cells])
