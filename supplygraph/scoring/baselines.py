"""The three scorers that any other has to beat."""

import zlib

import numpy as np

from supplygraph.scoring.arrays import Array, dots
from supplygraph.scoring.base import Parameters, Ranker, Scorer, Scores, TableScores, Task
from supplygraph.scoring.catalogue import Catalogue, Queries


class Random(Scorer):
    name = "random"

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return _RandomRanker(task)


class _RandomRanker(Ranker):
    def score(self, queries: Queries) -> Scores:
        # Seeded by query, so that one query and a block give the same answer.
        generators = (np.random.default_rng([self.task.seed, zlib.crc32(t.encode())]) for t in queries.texts)
        return TableScores("chance", np.stack([g.random(len(self.task.catalogue)) for g in generators]))


class Popularity(Scorer):
    """Scores a target by the number of companies that have it as a known partner in this relation."""

    name = "popularity"

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return _PopularityRanker(task)

    def log_odds(self, raw: Array) -> Array:
        return np.asarray(np.log(np.maximum(raw, 0.5)))


class _PopularityRanker(Ranker):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        inverses = task.labels.needs_inverses(task.relation) if task.inverses is None else task.inverses
        counts = task.labels.positives(task.relation, inverses).sum(axis=0)
        self.counts = np.where(counts > 0, counts, -np.inf).astype(np.float32)

    def score(self, queries: Queries) -> Scores:
        return TableScores("track record", np.broadcast_to(self.counts, (len(queries), len(self.counts))))


class Cosine(Scorer):
    name = "cosine"

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return _CosineRanker(task)


class _CosineRanker(Ranker):
    def score(self, queries: Queries) -> Scores:
        return _CosineScores(queries.vectors, self.task.catalogue)


class _CosineScores(Scores):
    signals = ("likeness",)

    def __init__(self, vectors: Array, catalogue: Catalogue) -> None:
        self._vectors, self._catalogue = vectors, catalogue

    def table(self) -> Array:
        table: Array = self._vectors @ self._catalogue.vectors.T
        table[:, ~self._catalogue.described] = table[~self._vectors.any(axis=1)] = -np.inf
        return table

    def raw(self, at: Array, to: Array) -> Array:
        return dots(self._vectors, at, self._catalogue.vectors, to).astype(np.float64)
