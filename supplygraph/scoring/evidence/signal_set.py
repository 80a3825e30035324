"""A `SignalSet` holds all the signals of one scoring context, and computes their weighted sum."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence import candidates
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, ScoringContext
from supplygraph.scoring.evidence.signals import KINDS
from supplygraph.scoring.evidence.signals.base import Signal, Term


def learn(context: ScoringContext) -> Parameters:
    return {f"{kind.name}/{name}": array for kind in KINDS for name, array in kind.learn(context).items()}


class WeightedSum(NamedTuple):
    contributions: Array
    """This array is [signal, claim]."""
    unexplained: Array
    """This is the part of the contributions that cannot be given as a reason for choosing the target."""
    supported: Array
    """This marks the claims that rest on evidence particular to the pair."""

    @property
    def scores(self) -> Array:
        return np.asarray(self.contributions.sum(axis=0).round(4))


class SignalSet:
    def __init__(self, context: ScoringContext, learnt: Parameters) -> None:
        self.context = context
        self.signals = [kind(context, _part(learnt, f"{kind.name}/")) for kind in KINDS]

    def candidates(self, asked: CompanyBatch, wanted: int = 0) -> tuple[Array, Array]:
        return candidates.pool(asked, chain.from_iterable(signal.candidates(asked) for signal in self.signals), wanted)

    def terms(self, claims: ClaimPairs) -> Iterator[tuple[int, str, Term]]:
        """Yield each term with its signal's position and its weight's name. Competitors' two ends share a weight."""
        for place, signal in enumerate(self.signals):
            for term in signal.terms(claims):
                yield place, weight_name(signal, term), term

    def weigh(self, claims: ClaimPairs, weights: Mapping[str, float]) -> WeightedSum:
        every, unexplained = np.zeros((2, len(self.signals), len(claims)))
        supported = np.zeros(len(claims), dtype=bool)
        for place, name, term in self.terms(claims):
            part = np.multiply(term.values, weights[name], dtype=np.float64)
            every[place] += part
            if not term.explains:
                unexplained[place] += part
            if np.isfinite(enough := self.signals[place].enough):
                supported |= term.values >= enough
        # Rounded, so that the order of a sum cannot show. Adding zero turns -0.0 into 0.0.
        return WeightedSum((every + 1e-9).round(4) + 0.0, unexplained, supported)


def weight_name(signal: Signal, term: Term) -> str:
    return ", ".join(filter(None, [signal.name, term.name, term.end.batch.role if term.end else ""]))


def _part(learnt: Parameters, prefix: str) -> Parameters:
    return {name.removeprefix(prefix): array for name, array in learnt.items() if name.startswith(prefix)}
