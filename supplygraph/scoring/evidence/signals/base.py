"""A signal is one kind of evidence for a claim. This is the interface that each implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd, ScoringContext


class Prior(NamedTuple):
    """A weight's prior has a mean for trade, a mean for competition, a standard deviation and bounds."""

    trade: float
    competition: float
    spread: float
    low: float = 0.0
    high: float = np.inf


class Term(NamedTuple):
    """A term is a part of a signal that has a separate weight, with a value for each pair."""

    name: str
    prior: Prior
    values: Array
    end: PairEnd | None = None
    """It is set if the term is computed from one end of the claim. Each role then has a separate weight."""
    explains: bool = True
    """It is false if the term cannot be a reason for choosing this target, as with the asker's size."""


Weight = Callable[[Term], float]
"""This function gives the fitted weight of a term."""


class RouteEdges(NamedTuple):
    """These parallel arrays give, for each route, the pair that it serves and both ends of its known edge."""

    pair: Array
    similar: Array
    related: Array


class Signal(ABC):
    name: str
    theme: str
    """The contributions of signals that share a theme are added up when a reason is chosen."""
    enough = np.inf
    """From this value of a term, a claim may be offered on this signal alone."""

    def __init__(self, context: ScoringContext, learnt: Parameters) -> None:
        self.context, self.learnt = context, learnt

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        """Compute statistics of the whole graph. The model keeps them, so one new edge does not move every score."""
        return {}

    @abstractmethod
    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        """Yield the terms. A claim's values must be the same from either end and in any batch."""

    def candidates(self, asked: CompanyBatch) -> Iterable[Pairs]:
        """Propose allowed targets that this signal would score highly."""
        return ()

    def routes(self, claims: ClaimPairs) -> Iterable[RouteEdges]:
        return ()

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        """Return a sentence on the heaviest term of each claim, or "" where the signal has no convincing one."""
        return [""] * len(claims)

    def subjects(self, claims: ClaimPairs, end: PairEnd) -> list[str]:
        """Return the targets' names, or "this company" for the asker."""
        return self.names(end) if end is claims.target else ["this company"] * len(claims)

    def names(self, end: PairEnd) -> list[str]:
        names = self.context.catalogue.names
        return [names[row] if end.batch.texts is None else "this company" for row in end.rows.tolist()]
