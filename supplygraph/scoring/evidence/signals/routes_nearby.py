"""A company like one end of a claim has, as a partner, a company like the other end."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Pairs, Sparse, join, positions, row_entries, sparse_dots, top_entries
from supplygraph.scoring.evidence.candidates import similar_targets
from supplygraph.scoring.evidence.context import MEANING, WORDS, ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, RouteEdges, Signal, Term
from supplygraph.scoring.evidence.signals.routes import LEAST_WEIGHT, vote_value

_ANCHORS, _EACH = 10, 6


class RoutesNearbySignal(Signal):
    name, theme = "routes nearby", "routes"
    enough = float(vote_value(np.array(0.04)))

    def _votes(self, batch: CompanyBatch) -> Sparse:
        """Return the lookalikes' summed votes, [company, partner of a lookalike]."""
        return batch.cached(self.name, lambda: batch.lookalikes @ batch.network.two_way_votes)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        votes = sparse_dots(self._votes(asked.batch), asked.at, target.batch.lookalikes, target.at)
        yield Term("", Prior(0.3, 0.05, 0.2, LEAST_WEIGHT), vote_value(4 * votes))

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        """Propose companies that are like the best-voted partners, or like the asker's known partners."""
        for matrix in (self._votes(asked), asked.select(asked.network.two_way_votes)):
            anchors = top_entries(matrix, _ANCHORS)
            for similarity in (MEANING, WORDS):
                near = similar_targets(self.context, similarity).of(anchors.to)
                near = near.where(positions(near.at) < _EACH)
                yield near._replace(at=anchors.at[near.at])

    def routes(self, claims: ClaimPairs) -> Iterator[RouteEdges]:
        asked, target, size = claims.asked, claims.target, len(self.context.catalogue)
        voter = row_entries(asked.batch.lookalikes, np.arange(len(asked.batch)))
        edge = row_entries(asked.batch.network.partners, voter.to)
        last = row_entries(target.batch.lookalikes, target.at)
        step, end = join(voter.at[edge.at] * size + edge.to, asked.at[last.at] * size + last.to)
        yield RouteEdges(last.at[end], voter.to[edge.at[step]], edge.to[step])
