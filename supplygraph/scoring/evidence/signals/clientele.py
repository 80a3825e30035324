"""One end of a claim is like the other's usual partner."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Array, dots, scaled, stacked_blocks, unit
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight

_LOOKALIKE_WEIGHT = 3.0
"""The lookalikes' partners together count as this many of the company's known partners."""


class ClienteleSignal(Signal):
    name = theme = "clientele"

    def _centre(self, batch: CompanyBatch) -> Array:
        """Return the direction of each company's mean partner. It is shorter than 1 where little is known."""

        def make() -> Array:
            network, reduced = batch.network, self.context.everyone(batch.relation).reduced
            voters = np.unique(batch.lookalikes.indices)
            theirs = scaled(network.partners[voters], network.degree_discount[voters] ** 2) @ reduced
            lookalikes = batch.lookalikes[:, voters]

            def centres(at: Array) -> Array:
                total = batch.partners[at] @ reduced + np.float32(_LOOKALIKE_WEIGHT) * (lookalikes[at] @ theirs)
                return np.asarray(unit(total) * np.linalg.norm(total, axis=1, keepdims=True).clip(max=1))

            return np.asarray(stacked_blocks(np.arange(len(batch)), centres))

        return batch.cached(self.name, make)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        for end, other in claims.both_ways():
            cosines = dots(self._centre(end.batch), end.at, other.batch.reduced, other.at)
            yield Term("", Prior(1.0, 0.5, 0.45), cosines, end)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        relation = claims.asked.batch.relation
        ahead, behind = (term.values * weight(term) for term in self.terms(claims))
        return [
            f"{name} is described like the usual {relation} of companies of this kind"
            if forward
            else f"Companies like {name} usually have {relation.inverse} described like this one"
            for name, forward in zip(self.names(claims.target), ahead >= behind, strict=True)
        ]
