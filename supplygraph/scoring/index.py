"""An approximate index, for pools so large that comparing all pairs costs more than building it."""

from importlib.util import find_spec
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from supplygraph.scoring.arrays import Array

_LINKS, _BUILD_EFFORT, _SEARCH_EFFORT = 24, 80, 96
_SPARE = 7
"""The index rounds its vectors, so this many further candidates are left for exact cosines to rank."""


class Index:
    @staticmethod
    def available() -> bool:
        """faiss is not installed on macOS, where its wheels need a later system than all the rest."""
        return find_spec("faiss") is not None

    def __init__(self, vectors: Array) -> None:
        import faiss

        # A byte for each number takes a quarter of the memory, and is quicker to search.
        bytewise: Any = faiss.ScalarQuantizer.QT_8bit
        self._index = faiss.IndexHNSWSQ(vectors.shape[1], bytewise, _LINKS, faiss.METRIC_INNER_PRODUCT)
        self._index.hnsw.efConstruction, self._index.hnsw.efSearch = _BUILD_EFFORT, _SEARCH_EFFORT
        with threadpool_limits(1):  # threads would race, and every run and worker must build the same graph
            self._index.train(vectors)
            self._index.add(vectors)

    def candidates(self, queries: Array, count: int) -> tuple[Array, Array]:
        """Return a few more than `count` likely neighbours, as positions among the queries and in the index."""
        found = self._index.search(queries, count + _SPARE)[1]
        at, place = np.nonzero(found >= 0)
        return at, found[at, place]
