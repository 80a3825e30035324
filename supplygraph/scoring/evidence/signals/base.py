"""What every signal is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd, ScoringContext


class Prior(NamedTuple):
    """What is believed of a weight before any edge is seen."""

    trade: float
    competition: float
    spread: float
    """0 for a weight that is never fitted."""
    low: float = 0.0
    high: float = np.inf


class Term(NamedTuple):
    """One part of a signal that has a weight of its own, with a value for each pair."""

    name: str
    prior: Prior
    values: Array
    end: PairEnd | None = None
    """Where it is worked out from one end of the claim, whose role then has its own weight."""
    explains: bool = True
    """Whether it can be the reason for choosing this target. The asker's own size cannot."""


class RouteEdges(NamedTuple):
    """Routes, as parallel arrays: the pair that each serves, and the rows of the two ends of its known edge."""

    pair: Array
    similar: Array
    related: Array


class Signal(ABC):
    name: str
    theme: str
    """Signals of one theme are weighed together for a reason."""
    enough = np.inf
    """The value from which a claim may be offered on this signal alone."""

    def __init__(self, context: ScoringContext, learnt: Parameters) -> None:
        self.context, self.learnt = context, learnt

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        """Statistics of the whole graph. The model keeps them, so that one new edge does not move every score."""
        return {}

    @abstractmethod
    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        """A claim's values are the same from either end, and whichever other claims are scored with it."""

    def candidates(self, asked: CompanyBatch) -> Iterable[Pairs]:
        """The allowed targets that it would favour."""
        return ()

    def routes(self, claims: ClaimPairs) -> Iterable[RouteEdges]:
        return ()

    def reasons(self, claims: ClaimPairs) -> list[str]:
        """A sentence for each claim; an empty one where it has none that a person would accept."""
        return [""] * len(claims)

    def names(self, end: PairEnd) -> list[str]:
        names = self.context.catalogue.names
        return [names[row] if end.batch.texts is None else "this company" for row in end.rows.tolist()]
