"""The `DESCRIBED_LIKE` edges that let the Browser draw stored routes as paths."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred, likeness
from supplygraph.graph.lease import Writer
from supplygraph.operations.expand.lists import Lists
from supplygraph.operations.expand.staleness import InputChanges
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array, blocks, distinct, dots
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.number_sets import Numbers, among

_AT_ONCE = 100_000


class LikenessEdges:
    """One edge for each pair of companies that some route hops between. A pair is held as one number."""

    def __init__(self, writer: Writer, catalogue: Catalogue, last: tuple[Arrays, InputChanges] | None) -> None:
        """`last` has what `leave_only_those_of` returned then, which saves reading them all if it still holds."""
        self._writer, self._catalogue = writer, catalogue
        self._checked = Numbers()
        remembered = self._remembered(*last) if last else None
        found: tuple[Array, Array | None] = self._read() if remembered is None else (remembered, None)
        # The pairs in the graph when the run began, in order, and their cosines unless those are known to hold.
        self._held, self._cosines = found

    def _remembered(self, then: Arrays, changes: InputChanges) -> Array | None:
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

    def need(self, hops: Array) -> None:
        """Write the edges for these hops that are missing or out of date."""
        self._need(self._pairs(hops))

    def leave_only_those_of(self, lists: Mapping[Relation, Lists]) -> Arrays:
        """Delete the edges that no route needs. A relation that is not in `lists` keeps those of its stored routes."""
        pairs = distinct(np.concatenate([self._held[:0], *map(self._pairs, self._hops(lists))]))
        for some in blocks(pairs, _AT_ONCE):
            self._need(some)
        likeness.delete(self._writer, [self._ids(pair) for pair in self._held[~among(pairs, self._held)].tolist()])
        return {"hops": np.stack(np.divmod(pairs, len(self._catalogue)), axis=1)}

    def _hops(self, lists: Mapping[Relation, Lists]) -> Iterator[Array]:
        for relation in Relation:
            if scored := lists.get(relation):
                yield from (scored.where(edges).hops for edges in blocks(np.arange(len(scored.company)), _AT_ONCE))
            else:
                row_of, stored = self._catalogue.row_of, inferred.hops(self._writer.database, relation)
                hops = [(row_of[a], row_of[b]) for a, b in stored if a in row_of and b in row_of]
                yield np.array(hops, int).reshape(-1, 2)

    def _pairs(self, hops: Array) -> Array:
        first, second = hops.T
        return distinct((np.minimum(first, second) * len(self._catalogue) + np.maximum(first, second))[first != second])

    def _need(self, pairs: Array) -> None:
        pairs = self._checked.add(pairs)
        wrong = ~among(self._held, pairs)
        if self._cosines is not None:
            held = np.flatnonzero(~wrong)
            wrong[held] = self._cosines[np.searchsorted(self._held, pairs[held])] != self._cosines_now(pairs[held])
        changed = zip(pairs[wrong].tolist(), self._cosines_now(pairs[wrong]).tolist(), strict=True)
        likeness.write(self._writer, [(*self._ids(pair), cosine) for pair, cosine in changed])

    def _cosines_now(self, pairs: Array) -> Array:
        vectors = self._catalogue.vectors
        starts, ends = np.divmod(pairs, len(vectors))
        return dots(vectors, starts, vectors, ends).astype(float).round(3)

    def _ids(self, pair: int) -> tuple[str, str]:
        start, end = divmod(pair, len(self._catalogue))
        return self._catalogue.ids[start], self._catalogue.ids[end]
