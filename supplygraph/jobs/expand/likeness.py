"""The `DESCRIBED_LIKE` edges that let the Browser draw stored routes as paths."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Inference
from supplygraph.graph import inferred, likeness
from supplygraph.graph.lease import Writer
from supplygraph.scoring.arrays import dots
from supplygraph.scoring.catalogue import Catalogue


class LikenessEdges:
    """One edge for each pair of companies that some route hops between. A pair is held as one number."""

    def __init__(self, writer: Writer, catalogue: Catalogue) -> None:
        self._writer, self._catalogue = writer, catalogue
        row_of, size = catalogue.row_of, len(catalogue)
        self._unused: dict[int, float] = likeness.read_all(
            writer.database,
            lambda edges: {
                row_of[a] * size + row_of[b]: cosine for a, b, cosine in edges if a in row_of and b in row_of
            },
        )
        self._used: set[int] = set()

    def need_for(self, inferences: Iterable[Inference]) -> None:
        self._need(
            hop
            for inference in inferences
            for route in inference.routes
            for hop in ((inference.company, route.similar), (route.related, inference.id))
        )

    def need_stored(self, relation: Relation) -> None:
        """Keep the hops of a relation that this run leaves alone."""
        self._need(inferred.hops(self._writer.database, relation))

    def _need(self, hops: Iterable[tuple[str | None, ...]]) -> None:
        catalogue = self._catalogue
        row_of, size = catalogue.row_of, len(catalogue)
        rows = ((row_of[a], row_of[b]) for a, b in hops if a != b and a in row_of and b in row_of)
        new = sorted({min(pair) * size + max(pair) for pair in rows} - self._used)
        self._used.update(new)
        starts, ends = np.divmod(np.array(new, dtype=np.int64), size)
        cosines = dots(catalogue.vectors, starts, catalogue.vectors, ends).astype(float).round(3).tolist()
        changed = [
            (*self._ids(pair), cosine)
            for pair, cosine in zip(new, cosines, strict=True)
            if self._unused.pop(pair, None) != cosine
        ]
        likeness.write(self._writer, changed)

    def sweep(self) -> None:
        likeness.delete(self._writer, [self._ids(pair) for pair in self._unused])

    def _ids(self, pair: int) -> tuple[str, str]:
        start, end = divmod(pair, len(self._catalogue))
        return self._catalogue.ids[start], self._catalogue.ids[end]
