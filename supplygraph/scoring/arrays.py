"""Array helpers that every scorer needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any
"""A `scipy.sparse.csr_array`."""

BLOCK_CELLS = 6_000_000
"""How many scores are held at once."""


class Pairs(NamedTuple):
    """Cells of a table, as parallel arrays."""

    at: Array
    to: Array
    value: Array

    @classmethod
    def joined(cls, parts: Iterable[Pairs]) -> Pairs:
        none = cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def top(self, count: int) -> Pairs:
        """Each row's `count` highest cells (all, for 0), best first, ties by column."""
        ordered = self.where(np.lexsort((self.to, -self.value, self.at)))
        return ordered.where(positions(ordered.at) < count) if count else ordered

    def where(self, keep: Array) -> Pairs:
        return Pairs(self.at[keep], self.to[keep], self.value[keep])

    def matrix(self, shape: tuple[int, int]) -> Sparse:
        return sparse.csr_array((self.value.astype(np.float32), (self.at, self.to)), shape=shape)


def block_size(columns: int) -> int:
    return max(1, min(512, BLOCK_CELLS // max(columns, 1)))


def blocks(rows: Array, size: int) -> Iterator[Array]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def unit(vectors: Array) -> Array:
    """Rows of length one; a zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def dots(left: Array, at: Array, right: Array, to: Array) -> Array:
    """`left[at] · right[to]` pair by pair. Unlike a matrix product, the last bit never depends on the batch."""
    out = np.empty(len(at), dtype=np.float32)
    for start in range(0, len(at), 512):  # small enough to stay in cache
        part = slice(start, start + 512)
        np.einsum("ij,ij->i", left[at[part]], right[to[part]], out=out[part])
    return out


def positions(groups: Array) -> Array:
    """Each item's place, from 0, in its run of a sorted array."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def spans(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Every index of the ranges `starts[i] : starts[i] + lengths[i]`, with the `i` that it belongs to."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner]


def follow(matrix: Sparse, rows: Array) -> Pairs:
    """The entries of the given rows; `at` counts along `rows`."""
    owner, index = spans(matrix.indptr[rows], matrix.indptr[rows + 1] - matrix.indptr[rows])
    return Pairs(owner, matrix.indices[index].astype(np.int64), matrix.data[index])


def best(table: Array, count: int, exact: Callable[[Array, Array], Array] | None = None) -> Pairs:
    """Each row's `count` highest finite cells (all, for 0), best first, ties by column.

    `exact` recomputes the shortlisted cells, so that rounding in the table cannot decide the order.
    """
    rows, columns = table.shape
    floor = np.full(rows, np.finfo(np.float32).min, dtype=table.dtype)
    if 0 < count < columns:
        # The count-th highest of some group maxima bounds the cut from below, far faster than a partition.
        width = max(1, columns // max(count * 16, 256))
        peaks = table[:, : columns // width * width].reshape(rows, width, -1).max(axis=1)
        cut = np.partition(peaks, -count, axis=1)[:, -count]
        floor = np.maximum(floor, cut - 1e-5 * (1 + np.abs(cut)))
    at, to = np.divmod(np.flatnonzero(table >= floor[:, None]), max(columns, 1))
    return Pairs(at, to, exact(at, to) if exact else table[at, to]).top(count)
