"""Companies of one kind seldom trade, unless known edges show that their kind does."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.industries.placement import label
from supplygraph.scoring.arrays import Array, Sparse, entries
from supplygraph.scoring.evidence.context import ALIKE, ClaimPairs, CompanyBatch, PairEnd
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term
from supplygraph.scoring.evidence.signals.industries import industry_share

_RIVALS_FROM, _SURELY_RIVALS = 0.45, 0.65
_INTERNAL_SHARE, _EDGES, _FULL_WEIGHT = 0.3, 4, 0.03
"""A kind trades within itself where this share of its lookalikes' edges do, and they are more than a few."""


class RivalrySignal(Signal):
    name, theme = "rivalry", "likeness"

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked = claims.asked
        if asked.batch.relation is Relation.COMPETITORS:
            return
        internal = np.minimum(*(self._trades_internally(end.batch)[end.at] for end in (asked, claims.target)))
        one_kind = self._of_one_kind(claims)
        known = entries(asked.batch.select(self._competitors), asked.at, claims.target.rows)
        yield Term("alike", Prior(-3.0, 0, 1.0, -np.inf, 0), (claims.cosines - ALIKE).clip(0))
        # People take a rival on a list of suppliers for a blunder, so it takes many edges to move this weight.
        yield Term("of one kind", Prior(-1.8, 0, 0.13, -np.inf, 0), one_kind * (1 - internal))
        # Makers of one consumer good meet on the shelf. Links among them are few, and teach nothing about the rest.
        consumer = np.minimum(*(industry_share(end, "to_households") for end in (asked, claims.target)))
        yield Term("for households", Prior(-2.5, 0, 0.12, -np.inf, 0), one_kind * consumer.clip(max=1) ** 3)
        yield Term("known", Prior(-2.0, 0, 0.5, -np.inf, 0), known)

    @cached_property
    def _competitors(self) -> Sparse:
        return self.context.labels.claims(Relation.COMPETITORS)

    def _of_one_kind(self, claims: ClaimPairs) -> Array:
        """Rate from 0 to 1 how surely each pair is of one kind, by industry column or by description."""
        of_asker, of_target = (
            end.batch.described_by_columns("labels", _labels)[end.at] for end in (claims.asked, claims.target)
        )
        alike = ((claims.cosines - _RIVALS_FROM) / (_SURELY_RIVALS - _RIVALS_FROM)).clip(0, 1)
        return np.asarray(np.maximum(alike, (of_asker == of_target) & (of_asker > 0)))

    def _trades_internally(self, batch: CompanyBatch) -> Array:
        """Rate from 0 to 1 how surely companies like each of these trade within their kind."""

        def make() -> Array:
            same_kind, lookalikes = self._same_kind_partners[batch.relation], batch.lookalikes
            share = lookalikes @ (same_kind / batch.network.count.clip(1))
            edges = (lookalikes * np.float32(1 / _FULL_WEIGHT)).minimum(1) @ same_kind
            return np.asarray((share / _INTERNAL_SHARE).clip(max=1) * edges**2 / (edges**2 + _EDGES**2))

        return batch.cached(self.name, make)

    @cached_property
    def _same_kind_partners(self) -> dict[Relation, Array]:
        """Count each company's known partners that are of the same kind as itself."""
        found = {}
        for relation, network in self.context.networks.items():
            edges = network.partners.tocoo()
            ends = (
                PairEnd(self.context.everyone(relation), edges.row),
                PairEnd(self.context.everyone(relation.inverse), edges.col),
            )
            found[relation] = np.bincount(edges.row, self._of_one_kind(ClaimPairs(*ends)), len(network.count))
        return found


def _labels(companies: Sequence[Company], _: Array) -> Array:
    return np.array([zlib.crc32(label(company).casefold().encode()) for company in companies], dtype=np.uint32)
