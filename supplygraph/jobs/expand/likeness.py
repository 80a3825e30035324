"""The `DESCRIBED_LIKE` edges that let the Browser draw stored routes as paths."""

from __future__ import annotations

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred, likeness
from supplygraph.graph.lease import Writer
from supplygraph.jobs.expand.written import Changes
from supplygraph.scoring.arrays import Array, distinct, dots
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.shelf import Arrays


class LikenessEdges:
    """One edge for each pair of companies that some route hops between. A pair is held as one number."""

    def __init__(self, writer: Writer, catalogue: Catalogue, last: tuple[Arrays, Changes] | None) -> None:
        """`last` has what `leave_only` returned then, which saves reading them all if it still holds."""
        self._writer, self._catalogue = writer, catalogue
        self._checked: set[int] = set()
        remembered = self._remembered(*last) if last else None
        self._held = self._read() if remembered is None else remembered
        if remembered:
            self._checked = set(remembered)

    def _remembered(self, then: Arrays, changes: Changes) -> dict[int, float] | None:
        rows = changes.rows[then["hops"]]
        there = (rows >= 0).all(axis=1)
        if changes.edited[rows[there]].any() or there.sum() != likeness.count(self._writer.database):
            return None
        return dict(
            zip((rows[there] @ [len(self._catalogue), 1]).tolist(), then["cosines"][there].tolist(), strict=True)
        )

    def _read(self) -> dict[int, float]:
        row_of, size = self._catalogue.row_of, len(self._catalogue)
        return likeness.read_all(
            self._writer.database,
            lambda edges: {
                row_of[a] * size + row_of[b]: cosine for a, b, cosine in edges if a in row_of and b in row_of
            },
        )

    def stored_hops(self, relation: Relation) -> Array:
        """Those of a relation that this run leaves alone."""
        row_of, hops = self._catalogue.row_of, inferred.hops(self._writer.database, relation)
        return np.array([(row_of[a], row_of[b]) for a, b in hops if a in row_of and b in row_of], int).reshape(-1, 2)

    def need(self, hops: Array) -> Array:
        """Write those that are missing or out of date. Returns the pairs."""
        vectors, size = self._catalogue.vectors, len(self._catalogue)
        pairs = distinct(np.sort(hops[hops[:, 0] != hops[:, 1]], axis=1) @ [size, 1])
        new = [pair for pair in pairs.tolist() if pair not in self._checked]
        starts, ends = np.divmod(np.array(new, dtype=np.int64), size)
        cosines = zip(new, dots(vectors, starts, vectors, ends).astype(float).round(3).tolist(), strict=True)
        changed = {pair: cosine for pair, cosine in cosines if self._held.get(pair) != cosine}
        likeness.write(self._writer, [(*self._ids(pair), cosine) for pair, cosine in changed.items()])
        self._held |= changed
        self._checked.update(new)
        return pairs

    def leave_only(self, hops: Array) -> Arrays:
        pairs = self.need(hops)
        likeness.delete(self._writer, [self._ids(pair) for pair in self._held.keys() - pairs.tolist()])
        cosines = np.array([self._held[pair] for pair in pairs.tolist()])
        return {"hops": np.stack(np.divmod(pairs, len(self._catalogue)), axis=1), "cosines": cosines}

    def _ids(self, pair: int) -> tuple[str, str]:
        start, end = divmod(pair, len(self._catalogue))
        return self._catalogue.ids[start], self._catalogue.ids[end]
