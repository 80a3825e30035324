"""Companies that share partners with one end of a claim have the other end as a partner too."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Sparse
from supplygraph.scoring.evidence.scene import Claims, Group
from supplygraph.scoring.evidence.signals.base import Prior
from supplygraph.scoring.evidence.signals.routes import LEAST_WEIGHT, Routes
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.support.wording import count

_VOTERS = 30


class SharedPartners(Routes):
    name = theme = "shared partners"
    prior, proposals = Prior(0.08, 0.15, 0.1, LEAST_WEIGHT), 40

    @cached_property
    def _searches(self) -> dict[Relation, Neighbours]:
        count = min(self.scene.voter_count, _VOTERS)
        return {r: Neighbours(own.dealings, own.count > 0, count) for r, own in self.scene.networks.items()}

    def voters(self, group: Group) -> Sparse:
        def make() -> Sparse:
            shape = len(group), len(self.scene.catalogue)
            if group.texts is not None:
                return sparse.csr_array(shape, dtype=np.float32)
            near = self._searches[group.relation].of(group.rows)
            return near._replace(value=near.value / (np.bincount(near.at, near.value)[near.at] + 1)).matrix(shape)

        return group.kept(self.name, make)

    def reasons(self, claims: Claims) -> list[str]:
        verb = claims.asked.group.relation.verb
        noun = claims.asked.group.relation.noun
        forward, *backward = (np.bincount(hops.pair, minlength=len(claims)).tolist() for hops in self.routes(claims))
        return [
            f"{name} is a {noun} of {count(ahead, 'company')} sharing partners with this one"
            if ahead >= behind
            else f"{name} shares partners with {count(behind, 'company')} that it already {verb}"
            for name, ahead, behind in zip(self.names(claims.target), forward, (*backward, forward)[0], strict=True)
        ]
