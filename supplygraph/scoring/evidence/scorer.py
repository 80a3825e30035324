"""`evidence` behind the interface that all scorers share."""

from __future__ import annotations

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Parameters, Ranker, Routes, Scorer, Scores, Task
from supplygraph.scoring.calibration import enough
from supplygraph.scoring.catalogue import Queries
from supplygraph.scoring.evidence.signals import OBJECTION_WEIGHT, SIGNALS, values_at, values_table, weighted_sum
from supplygraph.scoring.evidence.space import Space, fit_space
from supplygraph.scoring.evidence.training import fit_weights
from supplygraph.scoring.evidence.witness import Witness

_NEAR_ENOUGH = 0.25
"""Below this centred cosine to every labelled company, a company gets no customers or suppliers."""
_VOTES = ("routes", "word routes", "routes nearby", "inverse routes", "own partners", "shared partners")


class Evidence(Scorer):
    name = "evidence"

    def fit(self, task: Task, *, warm: bool = True) -> Parameters:
        parameters = fit_space(task.catalogue)
        space = Space.of(task.catalogue, parameters)
        return {**parameters, "weights": fit_weights(task, space, warm=warm)}

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return _EvidenceRanker(task, parameters)

    def log_odds(self, raw: Array) -> Array:
        return raw / 2 - 3  # scores run from about 0 to 10; without labels, none should look like a certainty


class _EvidenceRanker(Ranker):
    def __init__(self, task: Task, parameters: Parameters) -> None:
        super().__init__(task)
        self.witness = Witness(task, Space.of(task.catalogue, parameters))
        self.weights = np.column_stack([parameters["weights"], [OBJECTION_WEIGHT] * 2])
        self.few_labels = not enough(self.witness.network.partners)

    def score(self, queries: Queries) -> Scores:
        return _EvidenceScores(self, queries)


class _EvidenceScores(Scores):
    signals = SIGNALS

    def __init__(self, ranker: _EvidenceRanker, queries: Queries) -> None:
        self._ranker, self._queries = ranker, queries
        self._testimony = ranker.witness.testify(queries)
        self._values = [self._testimony.signals[name] for name in SIGNALS]
        self._weights = ranker.weights[self._testimony.warm.astype(int)]

    def table(self) -> Array:
        return weighted_sum(self._values, self._weights, len(self._ranker.task.catalogue))

    def raw(self, at: Array, to: Array) -> Array:
        return np.asarray(self.contributions(at, to).sum(axis=1))

    def contributions(self, at: Array, to: Array) -> Array:
        values = np.stack([values_at(values, at, to) for values in self._values], axis=1)
        return np.asarray(values * self._weights[at] + 0.0)  # adding zero turns -0.0 into 0.0

    def routes(self, at: Array, to: Array) -> Routes:
        return self._ranker.witness.routes(self._testimony, self._queries, at, to)

    def withhold(self, table: Array) -> None:
        task, testimony = self._ranker.task, self._testimony
        voted_only = ~self._queries.vectors.any(axis=1)
        if task.relation is Relation.COMPETITORS:
            table[:, ~task.catalogue.described & (self._ranker.witness.network.track_record == 0)] = -np.inf
            table[voted_only & ~testimony.warm] = -np.inf
        else:
            table[~testimony.warm & (testimony.nearest_voter < _NEAR_ENOUGH)] = -np.inf
            # Likeness alone finds competitors, so until labels have shaped the weights a partner needs a route.
            voted_only |= self._ranker.few_labels
        rows = np.flatnonzero(voted_only)
        if len(rows):
            votes = sum(values_table(testimony.signals[name], len(table))[rows] for name in _VOTES)
            table[rows] = np.where(votes > 0, table[rows], -np.inf)
