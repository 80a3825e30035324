"""Each company's nearest neighbours are cached, and carried from one run to the next."""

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
        self._vectors, self._members, self._count, self._bulk = vectors, members, count, bulk
        width = count if count <= self._MOST_KEPT else 0
        self._to = np.zeros((len(members), width), np.int32)
        self._value = np.zeros((len(members), width), np.float32)
        self._length, self._threshold = np.full(len(members), _UNKNOWN), np.zeros(len(members), np.float32)
        self._has_unsaved, self._lock = False, PicklableLock()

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
                self._fill(new[self._length[new] == _UNKNOWN])
        at, cells = spans(rows * width, self._length[rows])
        return Pairs(at, self._to.ravel()[cells].astype(np.int64), self._value.ravel()[cells])

    def _fill(self, rows: Array) -> None:
        found, self._threshold[rows] = self._pool.search(self._vectors[rows], self._count, rows)
        lengths = np.bincount(found.at, minlength=len(rows))
        _, cells = spans(rows * self._to.shape[1], lengths)
        self._to.flat[cells], self._value.flat[cells] = found.to, found.value
        self._length[rows], self._has_unsaved = lengths, True  # last, as readers take no lock
        if isinstance(self._pool, Pool) and self._pool.indexed and (self._length != _UNKNOWN).all():
            self._pool = Pool(self._vectors, self._members)  # the index is as large as the vectors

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
        if np.array_equal(then, now) and np.array_equal(found["members"], self._members):
            self._to, self._value = found["to"], found["value"]
            self._length, self._threshold = found["length"], found["threshold"]
            if isinstance(self._pool, SparsePool):
                self._pool.by_column = table_of(found)
        elif self._bulk:  # for a few questions, searching is quicker than checking every list
            self._catch_up(found, places_in(then, now))

    def _catch_up(self, found: Arrays, places: Array) -> None:
        """Keep the lists that no added or removed member can have altered. `places` are the companies' old rows."""
        size, pool = len(places), self._pool
        stayed = np.flatnonzero(self._members & (places >= 0) & found["members"][places])
        joined = np.setdiff1d(pool.rows, stayed, assume_unique=True)
        if (len(joined) + found["members"].sum() - len(stayed)) * self._count > len(pool.rows):
            return  # few lists would stand
        moved = size + np.arange(len(found["members"]), dtype=np.int32)  # those that left go past the last row
        moved[places[stayed]] = stayed
        if isinstance(pool, SparsePool):
            old = sparse.coo_array(table_of(found))
            before = sparse.csr_array((old.data, (old.row, moved[old.col])), shape=(old.shape[0], size + len(moved)))
            highest = pool.highest(self._vectors, before)
        else:
            highest = pool.highest(self._vectors, joined)
        to, lengths = moved[found["to"][places]], found["length"][places]
        lost_one = ((to >= size) & (np.arange(to.shape[1]) < lengths[:, None])).any(axis=1)
        self._to, self._value, self._threshold = (
            to.clip(max=size - 1),
            found["value"][places],
            found["threshold"][places],
        )
        stands = (places >= 0) & ~lost_one & (highest <= self._threshold - _ROUNDING)
        self._length, self._has_unsaved = np.where(stands, lengths, _UNKNOWN), True
        if isinstance(pool, Pool) and np.sum(self._length == _UNKNOWN) < search.INDEX_FROM / 2:
            pool.indexed = False  # too few searches are left to repay its building
