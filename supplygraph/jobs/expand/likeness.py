"""The `DESCRIBED_LIKE` edges that let the Browser draw stored routes as paths."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred, likeness
from supplygraph.graph.lease import Writer
from supplygraph.jobs.expand.written import Changes
from supplygraph.scoring.arrays import Array, blocks, distinct, dots
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.shelf import Arrays

_AT_ONCE = 100_000


class LikenessEdges:
    """One edge for each pair of companies that some route hops between. A pair is held as one number."""

    def __init__(self, writer: Writer, catalogue: Catalogue, last: tuple[Arrays, Changes] | None) -> None:
        """`last` has what `leave_only` returned then, which saves reading them all if it still holds."""
        self._writer, self._catalogue = writer, catalogue
        self._checked: set[int] = set()
        remembered = self._remembered(*last) if last else None
        found: tuple[Array, Array | None] = self._read() if remembered is None else (remembered, None)
        # The pairs in the graph when the run began, in order, and their cosines unless those are known to hold.
        self._held, self._cosines = found

    def _remembered(self, then: Arrays, changes: Changes) -> Array | None:
        rows = changes.rows[then["hops"]]
        rows = rows[(rows >= 0).all(axis=1)]
        if changes.edited[rows].any() or len(rows) != likeness.count(self._writer.database):
            return None
        return np.asarray(rows @ [len(self._catalogue), 1])

    def _read(self) -> tuple[Array, Array]:
        row_of, size = self._catalogue.row_of, len(self._catalogue)

        def as_array(edges: Iterable[likeness.Likeness]) -> Array:
            known = ((row_of[a] * size + row_of[b], cosine) for a, b, cosine in edges if a in row_of and b in row_of)
            return np.fromiter(known, [("pair", np.int64), ("cosine", np.float64)])

        found = likeness.read_all(self._writer.database, as_array)
        order = np.argsort(found["pair"])
        return found["pair"][order], found["cosine"][order]

    def stored_hops(self, relation: Relation) -> Array:
        """Those of a relation that this run leaves alone."""
        row_of, hops = self._catalogue.row_of, inferred.hops(self._writer.database, relation)
        return np.array([(row_of[a], row_of[b]) for a, b in hops if a in row_of and b in row_of], int).reshape(-1, 2)

    def need(self, hops: Array) -> None:
        """Write those that are missing or out of date."""
        self._need(self._pairs(hops))

    def leave_only(self, hops: Array) -> Arrays:
        pairs = self._pairs(hops)
        for some in blocks(pairs, _AT_ONCE):
            self._need(some)
        likeness.delete(self._writer, [self._ids(pair) for pair in self._held[~np.isin(self._held, pairs)].tolist()])
        return {"hops": np.stack(np.divmod(pairs, len(self._catalogue)), axis=1)}

    def _pairs(self, hops: Array) -> Array:
        first, second = hops.T
        return distinct((np.minimum(first, second) * len(self._catalogue) + np.maximum(first, second))[first != second])

    def _need(self, pairs: Array) -> None:
        vectors = self._catalogue.vectors
        if self._cosines is None:
            pairs = pairs[np.searchsorted(self._held, pairs) == np.searchsorted(self._held, pairs, "right")]
        new = np.array([pair for pair in pairs.tolist() if pair not in self._checked], dtype=np.int64)
        starts, ends = np.divmod(new, len(vectors))
        cosines, wrong = dots(vectors, starts, vectors, ends).astype(float).round(3), np.ones(len(new), dtype=bool)
        if self._cosines is not None and len(self._held):
            places = np.searchsorted(self._held, new).clip(max=len(self._held) - 1)
            wrong = (self._held[places] != new) | (self._cosines[places] != cosines)
        changed = zip(new[wrong].tolist(), cosines[wrong].tolist(), strict=True)
        likeness.write(self._writer, [(*self._ids(pair), cosine) for pair, cosine in changed])
        self._checked.update(new.tolist())

    def _ids(self, pair: int) -> tuple[str, str]:
        start, end = divmod(pair, len(self._catalogue))
        return self._catalogue.ids[start], self._catalogue.ids[end]
