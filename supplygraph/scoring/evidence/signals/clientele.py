"""One end of a claim is like the other's usual partner."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Array, Sparse, dots, scaled, unit
from supplygraph.scoring.evidence.scene import Claims, Group
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_HEARSAY = 3.0
"""How many partners of its own the partners of similar companies count as."""


class Clientele(Signal):
    name = theme = "clientele"

    def _centre(self, group: Group) -> Array:
        """[company, direction]: of the mean partner. Shorter than 1 where little is known."""

        def make() -> Array:
            network, gist = group.network, self.scene.everyone(group.relation).gist
            voters = np.unique(group.lookalikes.indices)
            theirs = scaled(network.partners[voters], network.dilution[voters] ** 2) @ gist
            total: Sparse = group.partners @ gist + np.float32(_HEARSAY) * (group.lookalikes[:, voters] @ theirs)
            return np.asarray(unit(total) * np.linalg.norm(total, axis=1, keepdims=True).clip(max=1))

        return group.kept(self.name, make)

    def terms(self, claims: Claims) -> Iterator[Term]:
        for end, other in claims.both_ways():
            yield Term(
                "", Prior(1.0, 0.5, 0.45), dots(self._centre(end.group), end.at, other.group.gist, other.at), end
            )

    def reasons(self, claims: Claims) -> list[str]:
        relation = claims.asked.group.relation
        ahead, behind = (term.values for term in self.terms(claims))
        return [
            f"{name} is described like the usual {relation} of companies of this kind"
            if forward
            else f"Companies like {name} usually have {relation.inverse} described like this one"
            for name, forward in zip(self.names(claims.target), ahead >= behind, strict=True)
        ]
