"""A company like one end of a claim has, as a partner, a company like the other end."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Pairs, Sparse, follow, heaviest, join, overlaps, positions
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.scene import MEANING, WORDS, Claims, Group
from supplygraph.scoring.evidence.signals.base import Hops, Prior, Signal, Term
from supplygraph.scoring.evidence.signals.routes import LEAST_WEIGHT, worth

_ANCHORS, _EACH = 10, 6


class RoutesNearby(Signal):
    name, theme = "routes nearby", "routes"
    enough = float(worth(np.array(0.04)))

    def _votes(self, group: Group) -> Sparse:
        """[company, related company]"""
        return group.kept(self.name, lambda: group.lookalikes @ group.network.two_way_votes)

    def terms(self, claims: Claims) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        votes = overlaps(self._votes(asked.group), asked.at, target.group.lookalikes, target.at)
        yield Term("", Prior(0.4, 0.1, 0.2, LEAST_WEIGHT), worth(4 * votes))

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        """Companies like its best-voted partners, and like its own."""
        for matrix in (self._votes(asked), asked.own(asked.network.two_way_votes)):
            anchors = heaviest(matrix, _ANCHORS)
            for likeness in (MEANING, WORDS):
                near = similar_targets(self.scene, likeness).of(anchors.to)
                near = near.where(positions(near.at) < _EACH)
                yield near._replace(at=anchors.at[near.at])

    def routes(self, claims: Claims) -> Iterator[Hops]:
        asked, target, size = claims.asked, claims.target, len(self.scene.catalogue)
        voter = follow(asked.group.lookalikes, np.arange(len(asked.group)))
        edge = follow(asked.group.network.partners, voter.to)
        last = follow(target.group.lookalikes, target.at)
        step, end = join(voter.at[edge.at] * size + edge.to, asked.at[last.at] * size + last.to)
        yield Hops(last.at[end], voter.to[edge.at[step]], edge.to[step])
