"""Companies of one kind seldom trade, unless known edges show that their kind does."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.industries.placement import label
from supplygraph.scoring.arrays import Array, Sparse, entries
from supplygraph.scoring.evidence.scene import ALIKE, Claims, End, Group
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_RIVALS_FROM, _SURELY_RIVALS = 0.45, 0.65
_HABIT, _EDGES, _FULL_SAY = 0.3, 4, 0.03
"""A kind trades within itself where this share of its lookalikes' edges do, and they are more than a few."""


class Rivalry(Signal):
    name, theme = "rivalry", "likeness"

    def terms(self, claims: Claims) -> Iterator[Term]:
        asked = claims.asked
        if asked.group.relation is Relation.COMPETITORS:
            return
        habit = np.minimum(*(self._habit(end.group)[end.at] for end in (asked, claims.target)))
        known = entries(asked.group.own(self._competitors), asked.at, claims.target.rows)
        yield Term("alike", Prior(-4.0, 0, 1.0, -np.inf, 0), (claims.cosines - ALIKE).clip(0))
        # People take a rival on a list of suppliers for a blunder, so it takes many edges to move this weight.
        yield Term("of one kind", Prior(-2.8, 0, 0.12, -np.inf, 0), self._of_one_kind(claims) * (1 - habit))
        yield Term("known", Prior(-2.0, 0, 0.5, -np.inf, 0), known)

    @cached_property
    def _competitors(self) -> Sparse:
        return self.scene.labels.claims(Relation.COMPETITORS)

    def _of_one_kind(self, claims: Claims) -> Array:
        """From 0 to 1: by their industry column, or by their descriptions."""
        own, theirs = (
            end.group.described_by_columns("labels", _labels)[end.at] for end in (claims.asked, claims.target)
        )
        alike = ((claims.cosines - _RIVALS_FROM) / (_SURELY_RIVALS - _RIVALS_FROM)).clip(0, 1)
        return np.asarray(np.maximum(alike, (own == theirs) & (own > 0)))

    def _habit(self, group: Group) -> Array:
        """From 0 to 1: how surely companies like each of these trade within their kind."""

        def make() -> Array:
            inward, lookalikes = self._inward[group.relation], group.lookalikes
            share = lookalikes @ (inward / group.network.count.clip(1))
            edges = (lookalikes * np.float32(1 / _FULL_SAY)).minimum(1) @ inward
            return np.asarray((share / _HABIT).clip(max=1) * edges**2 / (edges**2 + _EDGES**2))

        return group.kept(self.name, make)

    @cached_property
    def _inward(self) -> dict[Relation, Array]:
        """For each company, how many of its known partners are of its own kind."""
        found = {}
        for relation, network in self.scene.networks.items():
            edges = network.partners.tocoo()
            ends = End(self.scene.everyone(relation), edges.row), End(self.scene.everyone(relation.inverse), edges.col)
            found[relation] = np.bincount(edges.row, self._of_one_kind(Claims(*ends)), len(network.count))
        return found


def _labels(companies: Sequence[Company], _: Array) -> Array:
    return np.array([zlib.crc32(label(company).casefold().encode()) for company in companies], dtype=np.uint32)
