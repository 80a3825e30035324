"""What every scorer is given and gives back.

A `Scorer` is fitted once to a `Task`, giving plain arrays. With those it makes a `Ranker`, which turns a block
of queries into `Scores`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, block_size
from supplygraph.scoring.catalogue import Catalogue, Queries
from supplygraph.scoring.labels import Labels

Parameters = dict[str, Array]
Curve = tuple[float, float, float]
"""Slope, intercept, and the share of true pairs that it was fitted on."""


@dataclass(frozen=True)
class Calibrator:
    """Companies with known partners get a curve of their own, as there is less left to find for them."""

    kind: str = "none"
    cold: Curve = (1.0, 0.0, 0.0)
    warm: Curve = (1.0, 0.0, 0.0)
    least_judged: float = -np.inf
    """Below these log odds hardly any pair was judged, so confidence falls away as the score does."""

    def confidence(self, log_odds: Array, warm: Array) -> Array:
        slope, intercept, _ = np.where(warm[:, None], self.warm, self.cold).T
        unlike = np.maximum(self.least_judged - log_odds, 0) if np.isfinite(self.least_judged) else 0
        return np.asarray(expit(slope * log_odds + intercept - unlike))

    def base_rate(self, warm: bool) -> float | None:
        return None if self.kind == "none" else round((self.warm if warm else self.cold)[2], 3)


@dataclass(frozen=True)
class Task:
    catalogue: Catalogue
    labels: Labels
    relation: Relation
    l1: int | None = None
    l2: int | None = None
    inverses: bool | None = None
    allowed: Array | None = None
    """Which companies may be targets; None for all."""
    seed: int = 0
    bulk: bool = False
    """Whether every company will be scored, so that an index may be worth building."""
    signal_columns: tuple[str, ...] = ()
    ignored_columns: tuple[str, ...] = ()

    def with_labels(self, labels: Labels) -> Task:
        return replace(self, labels=labels)


class Routes(NamedTuple):
    """The routes of some pairs, as parallel arrays."""

    pair: Array
    similar: Array
    related: Array
    company_similarity: Array
    target_similarity: Array

    @classmethod
    def none(cls) -> Routes:
        return cls(*(np.empty(0, dtype=np.int64) for _ in cls._fields))

    @property
    def distance(self) -> Array:
        """TSR's `(D1 + D2) / 2`. A route's strength is one minus this."""
        hops = 1 - np.array([self.company_similarity, self.target_similarity], dtype=np.float64)
        hops[hops < 1e-6] = 0  # in float32, equal descriptions have a cosine a hair to either side of one
        return np.asarray((hops[0] + hops[1]) / 2)

    def where(self, keep: Array) -> Routes:
        return Routes(*(column[keep] for column in self))

    def ordered(self) -> Routes:
        """By pair, then strongest first, then by id."""
        span = int(self.related.max(initial=0)) + 1
        return self.where(np.lexsort((self.similar * span + self.related, self.distance, self.pair)))


class Explanations(NamedTuple):
    """What a scorer has to say of some pairs."""

    reasons: list[str]
    same_group: Array


class Scores(ABC):
    """One block's scores. A pair is a place in the block (`at`) and a target's row (`to`)."""

    signals: tuple[str, ...]

    @abstractmethod
    def table(self) -> Array:
        """A new array of raw scores, queries by companies. Minus infinity means "cannot score"."""

    @abstractmethod
    def raw(self, at: Array, to: Array) -> Array:
        """The same for pairs that can be scored, free of any rounding that depends on the block."""

    def contributions(self, at: Array, to: Array) -> Array:
        """Pairs by `signals`; each row sums to the score that is shown."""
        return self.raw(at, to)[:, None]

    def routes(self, at: Array, to: Array) -> Routes:
        """Every route that counted for these pairs, `ordered`."""
        return Routes.none()

    def explanations(self, at: Array, to: Array, routes: Routes) -> Explanations | None:
        """None where the one signal and the best route say it all."""
        return None

    def lookup(self, at: Array, to: Array) -> Array:
        """Some cells of `table`."""
        return np.asarray(self.table()[at, to])

    def offers(self, barred: Sparse, allowed: Array | None, top: int, *, guess: bool = False) -> Pairs:
        """Each query's `top` allowed targets (all, for 0) with their raw scores. `barred` is [query, target].

        With `guess`, even those that rest on too little to be offered to anyone.
        """
        table = self.table()
        table[barred.nonzero()] = -np.inf
        if allowed is not None:
            table[:, ~allowed] = -np.inf
        return best(table, top, self.raw)


class TableScores(Scores):
    """Scores that are worked out query by query and held whole."""

    def __init__(self, signal: str, table: Array) -> None:
        self.signals = (signal,)
        self._table = table

    def table(self) -> Array:
        return self._table.copy()

    def raw(self, at: Array, to: Array) -> Array:
        return np.asarray(self._table[at, to], dtype=np.float64)


class Ranker(ABC):
    def __init__(self, task: Task) -> None:
        self.task = task
        self.block_size = block_size(len(task.catalogue))

    @abstractmethod
    def score(self, queries: Queries) -> Scores: ...

    def score_among(self, queries: Queries, candidates: tuple[Array, Array]) -> Scores:
        """The same, offering only these pairs, which are in order. For a scorer that `scores_pairs`."""
        raise NotImplementedError

    def affected_pairs(self, changed: Array, listed: Pairs) -> Pairs:
        """The pairs that a change to these companies, or to their edges, may have lifted on to lists. Likewise."""
        raise NotImplementedError


class Scorer(ABC):
    name: str
    reads_allowed = False
    """Whether a target's score depends on which other targets are allowed."""
    scores_are_bounded = False
    """Whether the scores that it shows run from 0 to 1, and so can be compared with true and false."""
    reads_columns = False
    scores_pairs = False
    """Whether a few pairs cost much less than their companies' whole lists."""
    min_base_rate_share = 0.0
    """It offers nothing whose confidence is under this share of the base rate."""

    def design(self, task: Task) -> str:
        """A stored model suits only if it was fitted under the same."""
        return ""

    def fitted_for(self, relation: Relation, inverses: bool | None) -> Relation:
        """The relation whose model serves this one."""
        return relation

    def columns(self, parameters: Parameters) -> list[str]:
        """The companies' columns that it reads."""
        return []

    def fit_with_confidence(self, task: Task, *, warm: bool = True) -> tuple[Parameters, Calibrator | None]:
        """`fit`, and a calibration if the scorer makes its own."""
        return self.fit(task, warm=warm), None

    def fit(self, task: Task, *, warm: bool = True) -> Parameters:
        """Learn from the task's labels. Without `warm`, only for companies that have no known edges."""
        return {}

    @abstractmethod
    def ranker(self, task: Task, parameters: Parameters) -> Ranker: ...

    def log_odds(self, raw: Array) -> Array:
        """Raw scores on a scale that suits a logistic curve, in the same order."""
        return raw
