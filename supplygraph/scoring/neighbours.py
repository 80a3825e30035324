"""Each company's nearest neighbours are cached, and carried from one run to the next."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from supplygraph.scoring import search
from supplygraph.scoring.array_cache import Arrays, flattened, table_of
from supplygraph.scoring.arrays import Array, Pairs, Sparse, blocks, places_in, spans
from supplygraph.scoring.search import Pool, SparsePool
from supplygraph.support.memo import PicklableLock

_UNKNOWN = -1
_ROUNDING = 1e-5
_AT_ONCE = 8192


class Neighbours:
    """Finds a company's `count` nearest `members` when first asked, and remembers them. Threads can share it."""

    _MOST_KEPT = 100  # longer lists for every company would approach an n-by-n matrix

    def __init__(self, vectors: Array | Sparse, members: Array, count: int, *, bulk: bool = False) -> None:
        dense = isinstance(vectors, np.ndarray)
        self._pool = Pool(vectors, members, bulk=bulk) if dense else SparsePool(vectors, members)
        self._vectors, self._members, self._count, self.bulk = vectors, members, count, bulk
        width = count if count <= self._MOST_KEPT else 0
        self._to = np.zeros((len(members), width), np.int32)
        self._value = np.zeros((len(members), width), np.float32)
        self._length, self._threshold = np.full(len(members), _UNKNOWN), np.zeros(len(members), np.float32)
        self._has_unsaved, self._lock = False, PicklableLock()
        self._earlier: _EarlierLists | None = None

    def near(self, vectors: Array | Sparse) -> Pairs:
        """Return the neighbours of texts from outside the catalogue."""
        return self._pool.nearest(vectors, self._count)

    def of(self, rows: Array) -> Pairs:
        """Return the neighbours of `rows`, nearest first. In the result, `at` is a position in `rows`."""
        width = self._to.shape[1]
        if not width:
            return self._pool.nearest(self._vectors[rows], self._count, exclude=rows)
        for new in blocks(np.unique(rows[self._length[rows] == _UNKNOWN]), _AT_ONCE):
            with self._lock:
                self._carry_over(new[self._length[new] == _UNKNOWN])
                if len(missing := new[self._length[new] == _UNKNOWN]):
                    self._fill(missing)
        at, cells = spans(rows * width, self._length[rows])
        return Pairs(at, self._to.ravel()[cells].astype(np.int64), self._value.ravel()[cells])

    def _fill(self, rows: Array) -> None:
        found, self._threshold[rows] = self._pool.search(self._vectors[rows], self._count, rows)
        lengths = np.bincount(found.at, minlength=len(rows))
        _, cells = spans(rows * self._to.shape[1], lengths)
        self._to.flat[cells], self._value.flat[cells] = found.to, found.value
        self._length[rows], self._has_unsaved = lengths, True  # last, as readers take no lock
        if isinstance(self._pool, Pool) and self._pool.indexed and (self._length != _UNKNOWN).all():
            self._pool = Pool(self._vectors, self._members)  # the index is large, and has done its work

    def unsaved(self) -> Arrays | None:
        """Return all the lists as arrays to save, or None if none was added since the last call."""
        if not self._has_unsaved:
            return None
        self._has_unsaved = False
        found = {"to": self._to, "value": self._value, "length": self._length.copy(), "threshold": self._threshold}
        words = flattened(self._pool.by_column) if isinstance(self._pool, SparsePool) else {}
        return found | {"members": self._members} | words

    def resume(self, found: Arrays, then: Array, now: Array) -> None:
        """Reuse lists saved from `unsaved`. `then` and `now` are the companies' old and current checksums."""
        same_companies, pool = np.array_equal(then, now), self._pool
        if same_companies and np.array_equal(found["members"], self._members):
            self._to, self._value = found["to"], found["value"]
            self._length, self._threshold = found["length"], found["threshold"]
            if isinstance(pool, SparsePool):
                pool.by_column = table_of(found)
            return
        earlier = _EarlierLists(found, np.arange(len(now)) if same_companies else places_in(then, now), pool)
        if earlier.changed_members * self._count > len(pool.rows):
            return  # few lists would stand
        self._earlier = earlier
        if self.bulk:  # every list is saved again, even one that nobody asks for
            for rows in blocks(np.arange(len(now)), _AT_ONCE):
                self._carry_over(rows)
            self._earlier = None
            if isinstance(pool, Pool) and np.sum(self._length == _UNKNOWN) < search.INDEX_FROM / 2:
                pool.indexed = False  # too few searches are left to repay its building

    def _carry_over(self, rows: Array) -> None:
        """Take those of the earlier lists of `rows` that no added or removed member can have altered."""
        if self._earlier and len(rows):
            rows, to, value, threshold, length = self._earlier.standing(rows, self._vectors[rows])
            self._to[rows], self._value[rows], self._threshold[rows] = to, value, threshold
            self._length[rows], self._has_unsaved = length, True


class _EarlierLists:
    """Lists that were saved when the companies, or the members among them, were not quite those of now."""

    def __init__(self, found: Arrays, places: Array, pool: Pool | SparsePool) -> None:
        """`places` has each company's row of then, or -1 if it is new."""
        self._found, self._places, self._pool = found, places, pool
        was_member = (places[pool.rows] >= 0) & found["members"][places[pool.rows]]
        stayed, self._joined = pool.rows[was_member], pool.rows[~was_member]
        self.changed_members = len(self._joined) + int(found["members"].sum()) - len(stayed)
        self._moved = len(places) + np.arange(len(found["members"]), dtype=np.int32)
        """This has each old member's row of now. Those that have left go past the last row."""
        self._moved[places[stayed]] = stayed

    def standing(self, rows: Array, queries: Array | Sparse) -> tuple[Array, ...]:
        """Return those of `rows` whose lists still hold, and their neighbours, cosines, thresholds and lengths."""
        size, places = len(self._places), self._places[rows]
        # The lengths come first, as another search may be filling these arrays, and sets them last.
        length, to, value, threshold = (self._found[name][places] for name in ("length", "to", "value", "threshold"))
        to = self._moved[to]
        lost_one = ((to >= size) & (np.arange(to.shape[1]) < length[:, None])).any(axis=1)
        stands = (places >= 0) & (length != _UNKNOWN) & ~lost_one & (self._highest(queries) <= threshold - _ROUNDING)
        return tuple(column[stands] for column in (rows, to.clip(max=size - 1), value, threshold, length))

    @cached_property
    def _highest(self) -> Callable[[Array | Sparse], Array]:
        """Return a function that gives each query's highest score among the members whose score has changed."""
        if isinstance(self._pool, Pool):
            return partial(self._pool.highest, rows=self._joined)
        old: Sparse = table_of(self._found)
        shape = old.shape[0], len(self._places) + len(self._moved)
        before = sparse.csr_array((old.data, self._moved[old.indices], old.indptr), shape=shape)
        return partial(self._pool.highest, changes=self._pool.changes_since(before))
