"""Array helpers that every scorer needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from supplygraph.support.context import check_cancelled

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any
"""A `scipy.sparse.csr_array`."""

BLOCK_CELLS = 6_000_000
"""At most this many scores are held in memory at once."""
_ROWS_AT_ONCE = 8192


class Pairs(NamedTuple):
    """Some cells of a table, as parallel arrays: `at` is the row, `to` the column and `value` the content."""

    at: Array
    to: Array
    value: Array

    @classmethod
    def joined(cls, parts: Iterable[Pairs]) -> Pairs:
        none = cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def top(self, count: int) -> Pairs:
        """Return each row's `count` highest cells (all, for 0), best first, with ties ordered by column."""
        order = _ranking(self)
        return self.where(order[positions(self.at[order]) < count] if count else order)

    def highest(self, count: int) -> Pairs:
        """Return what `top` would, more quickly, for cells that are already sorted by row."""
        if not count or not len(self.at):
            return self.top(count)
        starts = np.searchsorted(self.at, np.arange(self.at[-1] + 2))
        return top_entries(sparse.csr_array((self.value, self.to, starts)), count)

    def where(self, keep: Array) -> Pairs:
        return Pairs(self.at[keep], self.to[keep], self.value[keep])

    def narrow(self) -> Pairs:
        """Convert the indices to 32 bits, which halves their memory."""
        return Pairs(self.at.astype(np.int32), self.to.astype(np.int32), self.value)

    def matrix(self, shape: tuple[int, int]) -> Sparse:
        return sparse.csr_array((self.value.astype(np.float32), (self.at, self.to)), shape=shape)


def _ranking(cells: Pairs) -> Array:
    """Return the order that sorts cells by row, descending value and column.

    Sorting integers is many times quicker than `lexsort`. So a cell's row, the leading bits of its value and its
    position are packed into one integer, and only the cells that still tie go through `lexsort`.
    """
    size = len(cells.at)
    place_bits = size.bit_length()
    value_bits = min(32, 63 - place_bits - int(cells.at.max(initial=0)).bit_length())
    bits = (cells.value.astype(np.float32) + np.float32(0)).view(np.int32)  # adding zero turns -0.0 into 0.0
    falling = (2**31 - 1) - (bits ^ (bits >> 31 & 2**31 - 1)).astype(np.int64)
    row_and_value = (cells.at.astype(np.int64) << value_bits) | (falling >> (32 - value_bits))
    keys = np.sort((row_and_value << place_bits) | np.arange(size))
    order, keys = keys & ((1 << place_bits) - 1), keys >> place_bits
    is_tie = np.zeros(size + 1, dtype=bool)
    is_tie[1:-1] = keys[1:] == keys[:-1]
    tied = np.flatnonzero(is_tie[1:] | is_tie[:-1])
    tied_cells = order[tied]
    order[tied] = tied_cells[np.lexsort((cells.to[tied_cells], -cells.value[tied_cells], keys[tied]))]
    return np.asarray(order)


def block_size(columns: int) -> int:
    return max(1, min(512, BLOCK_CELLS // max(columns, 1)))


def blocks(rows: Array, size: int) -> Iterator[Array]:
    """Yield `size` rows at a time. A cancelled call stops here, so every loop over blocks can be cancelled."""
    for start in range(0, len(rows), size):
        check_cancelled()
        yield rows[start : start + size]


def stacked_blocks(rows: Array, table_of: Callable[[Array], Any]) -> Any:
    """Make a dense or sparse table a few rows at a time, as making it at once takes several times its memory."""
    first = table_of(rows[:_ROWS_AT_ONCE])
    if len(rows) <= _ROWS_AT_ONCE:
        return first
    if not isinstance(first, np.ndarray):
        return sparse.vstack([first, *map(table_of, blocks(rows[_ROWS_AT_ONCE:], _ROWS_AT_ONCE))], format="csr")
    table = np.empty((len(rows), *first.shape[1:]), first.dtype)
    table[:_ROWS_AT_ONCE] = first
    for places in blocks(np.arange(_ROWS_AT_ONCE, len(rows)), _ROWS_AT_ONCE):
        table[places] = table_of(rows[places])
    return table


def unit(vectors: Array) -> Array:
    """Scale each row to length one. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def dots(left: Array, at: Array, right: Array, to: Array) -> Array:
    """Return `left[at] · right[to]` pair by pair. Unlike a matrix product, it rounds the same in any batch."""
    out = np.empty(len(at), dtype=np.float32)
    step = max(1, 65_536 // left.shape[1])  # small enough to stay in cache
    for start in range(0, len(at), step):
        part = slice(start, start + step)
        np.einsum("ij,ij->i", left.take(at[part], axis=0), right.take(to[part], axis=0), out=out[part])
    return out


def positions(groups: Array) -> Array:
    """Return each item's position, from 0, within its run of equal values in a sorted array."""
    starts = np.flatnonzero(np.append(True, groups[1:] != groups[:-1]))
    return np.arange(len(groups)) - np.repeat(starts, np.diff(starts, append=len(groups)))


def spans(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Expand the ranges `starts[i] : starts[i] + lengths[i]`. Return each index's `i`, and the indices."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner]


def row_entries(matrix: Sparse, rows: Array) -> Pairs:
    """Return the stored entries of the given rows. In the result, `at` is a position in `rows`."""
    owner, index = spans(matrix.indptr[rows], matrix.indptr[rows + 1] - matrix.indptr[rows])
    return Pairs(owner, matrix.indices[index].astype(np.int64), matrix.data[index])


def best(table: Array, count: int, exact: Callable[[Array, Array], Array] | None = None) -> Pairs:
    """Return each row's `count` highest finite cells (all, for 0), best first, with ties ordered by column.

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


def entries(matrix: Sparse, at: Array, to: Array) -> Array:
    """Return `matrix[at, to]` pair by pair. An unsorted matrix is sorted in place, so threads must not share one."""
    if not len(at) or not matrix.nnz:
        return np.zeros(len(at))
    matrix.sum_duplicates()  # which sorts each row, so that it can be bisected
    return np.asarray(matrix[at, to])


def sparse_dots(left: Sparse, at: Array, right: Sparse, to: Array) -> Array:
    """Return `left[at] · right[to]` pair by pair, for sparse rows. It is quickest when equal `at` are adjacent."""
    out = np.zeros(len(at))
    live = np.flatnonzero((left.indptr[at + 1] > left.indptr[at]) & (right.indptr[to + 1] > right.indptr[to]))
    starts = np.flatnonzero(np.diff(at[live], prepend=-1))
    bounds = np.append(starts, len(live))
    slot = np.zeros(left.shape[1], dtype=np.int32)
    for first in range(0, len(starts), 32):
        edges = bounds[first : first + 33]
        left_cells, others = row_entries(left, at[live[edges[:-1]]]), right[to[live[edges[0] : edges[-1]]]]
        # A few rows of `left` make a dense table over just the columns that they use; column 0 is for all the rest.
        slot[left_cells.to] = np.arange(1, len(left_cells.to) + 1)
        table = np.zeros((len(edges) - 1, len(left_cells.to) + 1))
        table[left_cells.at, slot[left_cells.to]] = left_cells.value
        offsets = np.arange(len(table), dtype=np.int32) * table.shape[1]
        cells = slot.take(others.indices) + np.repeat(offsets, np.diff(others.indptr[edges - edges[0]]))
        spread = sparse.csr_array((others.data, cells, others.indptr), shape=(others.shape[0], table.size))
        out[live[edges[0] : edges[-1]]] = spread @ table.ravel()
        slot[left_cells.to] = 0
    return out


def top_entries(matrix: Sparse, count: int) -> Pairs:
    """Return each row's `count` highest stored entries, best first, with ties ordered by column."""
    lengths, found = np.diff(matrix.indptr), []
    # Rows of like length are padded together, so that one long row costs no more than itself.
    size = np.ceil(np.log2(lengths.clip(1)))
    for group in np.unique(size[lengths > count]):
        for rows in blocks(np.flatnonzero((size == group) & (lengths > count)), max(1, BLOCK_CELLS >> int(group))):
            part = matrix[rows]
            table = np.full((len(rows), lengths[rows].max()), -np.inf, dtype=part.dtype)
            table[np.arange(table.shape[1]) < lengths[rows, None]] = part.data
            at, place = np.nonzero(table >= np.partition(table, -count, axis=1)[:, -count, None])
            found.append(Pairs(rows[at], part.indices[part.indptr[at] + place].astype(np.int64), table[at, place]))
    short = np.flatnonzero(lengths <= count)
    whole = row_entries(matrix, short)
    return Pairs.joined([*found, whole._replace(at=short[whole.at])]).top(count)


def scaled(matrix: Sparse, rows: Array | float = 1.0, columns: Array | None = None) -> Sparse:
    """Multiply each entry by its row's factor and its column's factor."""
    data = matrix.data * np.repeat(np.broadcast_to(rows, matrix.shape[0]), np.diff(matrix.indptr))
    if columns is not None:
        data = data * columns[matrix.indices]
    return sparse.csr_array((data.astype(matrix.dtype), matrix.indices.copy(), matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: Sparse) -> Sparse:
    return scaled(matrix, 1 / np.sqrt(matrix.multiply(matrix).sum(axis=1)).clip(1e-12))


def distinct(keys: Array) -> Array:
    """Return the sorted distinct values of non-negative keys, several times quicker than `np.unique`."""
    ordered = np.sort(keys)
    return np.asarray(ordered[np.diff(ordered, prepend=-1) != 0])


def join(left: Array, right: Array) -> tuple[Array, Array]:
    """Return the positions in `left` and in `right` of every pair of equal keys."""
    order = np.argsort(right, kind="stable")
    first, last = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    owner, index = spans(first, last - first)
    return owner, order[index]


def places_in(held: Array, keys: Array) -> Array:
    """Return the position of each key in `held`, or -1 where it is missing."""
    places = np.full(len(keys), -1)
    key, place = join(keys, held)
    places[key] = place
    return places
