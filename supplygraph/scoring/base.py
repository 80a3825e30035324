"""This is the interface that every scorer implements.

A `Scorer` is fitted once to a `Task`, which gives `Parameters`. With those it makes a `Ranker`, which turns a block of
queries (the companies to find partners for) into `Scores` for targets (their possible partners).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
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
"""A logistic curve is its slope, its intercept and the share of true pairs in the data it was fitted on."""
NO_GROUP = -1


@dataclass(frozen=True)
class Calibrator:
    """Turns scores into confidence. Companies with known partners use the `warm` curve, and the rest `cold`."""

    kind: str = "none"
    cold: Curve = (1.0, 0.0, 0.0)
    warm: Curve = (1.0, 0.0, 0.0)
    least_judged: float = -np.inf
    """Hardly any pair was judged below these log odds, so below them confidence falls faster."""
    true: Curve | None = None
    """Where many true links seem to be unknown, this curve allows for them."""
    known_share: float | None = None
    """This share of the true links is estimated to be known."""
    shift: float = 0.0
    """Verdicts have moved the log odds by this much."""
    verdicts: tuple[tuple[int, int], ...] = ()
    """For each of `LEADS`, this is how many such pairs people have confirmed, and how many they have judged."""

    def confidence(self, log_odds: Array, warm: Array) -> Array:
        odds = self._fitted_odds(log_odds, warm)
        if self.true:  # a link is at least as likely to be true as to be known
            odds = np.maximum(odds, self.true[0] * log_odds + self.true[1])
        return np.asarray(expit(odds + self.shift))

    def of_being_known(self, log_odds: Array, warm: Array) -> Array:
        """Return the chances by the `cold` and `warm` curves alone."""
        return np.asarray(expit(self._fitted_odds(log_odds, warm)))

    def least_offered(self, base_rate_share: float) -> float:
        """Return the chance of being known at which a list stops, as a short list beats one filled up with guesses."""
        return base_rate_share * self.cold[2] if self.kind == "known" else 0.0

    def _fitted_odds(self, log_odds: Array, warm: Array) -> Array:
        slope, intercept, _ = np.where(warm[:, None], self.warm, self.cold).T
        unlike = np.maximum(self.least_judged - log_odds, 0) if np.isfinite(self.least_judged) else 0
        return np.asarray(slope * log_odds + intercept - unlike)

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
    """This mask says which companies may be targets. None allows all."""
    seed: int = 0
    bulk: bool = False
    """It is true if every company will be scored, so that an index may be worth building."""
    signal_columns: tuple[str, ...] = ()
    ignored_columns: tuple[str, ...] = ()
    groups: Array | None = None
    """Companies of one known group have one number here, and any other has `NO_GROUP`."""

    def with_labels(self, labels: Labels) -> Task:
        return replace(self, labels=labels)


class Routes(NamedTuple):
    """A route is `company ~ similar -[known edge]-> related ~ target`. These parallel arrays hold several."""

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
        """Return TSR's `(D1 + D2) / 2`. A route's strength is one minus this."""
        hops = 1 - np.array([self.company_similarity, self.target_similarity], dtype=np.float64)
        hops[hops < 1e-6] = 0  # in float32, equal descriptions have a cosine a hair to either side of one
        return np.asarray((hops[0] + hops[1]) / 2)

    def where(self, keep: Array) -> Routes:
        return Routes(*(column[keep] for column in self))

    def ordered(self) -> Routes:
        """Sort by pair, then strongest first, then by id."""
        span = int(self.related.max(initial=0)) + 1
        return self.where(np.lexsort((self.similar * span + self.related, self.distance, self.pair)))


class Explanations(NamedTuple):
    """Each pair has a reason, and a flag for whether its companies seem to be in one corporate group."""

    reasons: list[str]
    same_group: Array


class Scores(ABC):
    """The scores of one block of queries. A pair is a position in the block (`at`) and a target's row (`to`)."""

    signals: tuple[str, ...]

    @abstractmethod
    def table(self) -> Array:
        """Return a new array of raw scores, [query, company]. Minus infinity means "cannot score"."""

    @abstractmethod
    def raw(self, at: Array, to: Array) -> Array:
        """Return the raw scores of pairs that can be scored, free of rounding that depends on the block."""

    def contributions(self, at: Array, to: Array) -> Array:
        """Return an array, [pair, signal], in which each row sums to the score that is shown."""
        return self.raw(at, to)[:, None]

    def routes(self, at: Array, to: Array) -> Routes:
        """Return every route that counted for these pairs, sorted as by `Routes.ordered`."""
        return Routes.none()

    def explanations(self, at: Array, to: Array, routes: Routes) -> Explanations | None:
        """Explain the pairs, or return None to have reasons made from the single signal and the best route."""
        return None

    def lookup(self, at: Array, to: Array) -> Array:
        """Return the given cells of `table`."""
        return np.asarray(self.table()[at, to])

    def offers(self, barred: Sparse, allowed: Array | None, top: int, *, guess: bool = False) -> Pairs:
        """Return each query's `top` allowed targets (all, for 0), except the [query, target] cells in `barred`.

        With `guess`, include targets that the scorer would otherwise withhold for lack of evidence.
        """
        table = self.table()
        table[barred.nonzero()] = -np.inf
        if allowed is not None:
            table[:, ~allowed] = -np.inf
        return best(table, top, self.raw)


class TableScores(Scores):
    """These scores are computed in advance and held as one dense table."""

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
        """Score only these sorted (position, target) pairs. Only a scorer with `scores_pairs` implements it."""
        raise NotImplementedError

    def affected_pairs(self, changed: Array, listed: Pairs) -> Pairs:
        """Find the pairs that could enter a list after these companies or their edges changed (`scores_pairs` only)."""
        raise NotImplementedError


class Scorer(ABC):
    name: str
    reads_allowed = False
    """It is true if a target's score depends on which other targets are allowed."""
    scores_are_bounded = False
    """It is true if the shown scores run from 0 to 1, and so can be compared with true and false."""
    reads_columns = False
    scores_pairs = False
    """It is true if scoring a few pairs costs much less than scoring their companies' whole lists."""
    min_base_rate_share = 0.0
    """The scorer offers nothing whose chance of being a known link is under this share of the base rate."""

    def design(self, task: Task) -> str:
        """Describe the model's structure. A stored model is reused only while this text is unchanged."""
        return ""

    def fitted_for(self, relation: Relation, inverses: bool | None) -> Relation:
        """Return the relation whose model also serves `relation`."""
        return relation

    def columns(self, parameters: Parameters) -> list[str]:
        """Return the names of the company columns that the model reads."""
        return []

    def fit_with_confidence(self, task: Task, *, warm: bool = True) -> tuple[Parameters, Calibrator | None]:
        """Return the result of `fit`, with a calibrator if the scorer fits one itself."""
        return self.fit(task, warm=warm), None

    def fit(self, task: Task, *, warm: bool = True) -> Parameters:
        """Learn from the task's labels. Without `warm`, the result need only serve companies with no known edges."""
        return {}

    @abstractmethod
    def ranker(self, task: Task, parameters: Parameters) -> Ranker: ...

    def fold_rankers(self, task: Task, parameters: Parameters) -> Callable[[Labels], Sequence[Ranker]]:
        """Return a function that makes rankers from some labels, for each relation served, the task's first."""
        return lambda visible: [self.ranker(task.with_labels(visible), parameters)]

    def log_odds(self, raw: Array) -> Array:
        """Map raw scores to a scale that suits a logistic curve, keeping their order."""
        return raw
