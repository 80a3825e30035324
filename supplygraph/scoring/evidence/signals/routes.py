"""Companies like one end of a claim have the other end as a partner."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import (
    Array,
    Pairs,
    Sparse,
    entries,
    join,
    row_entries,
    scaled,
    sparse_dots,
    top_entries,
)
from supplygraph.scoring.evidence.context import MEANING, WORDS, ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, RouteEdges, Signal, Term

LEAST_WEIGHT = 0.01  # a vote always counts for something, so that every route shown did contribute


def vote_value(votes: Array) -> Array:
    """Compress votes with a concave curve, as the first few hundredths of a vote are the most informative."""
    return np.asarray(2 * np.log1p(10 * np.sqrt(votes)))


class RoutesSignal(Signal):
    """It has a term for each end. The target's term measures its similarity to the asker's known partners."""

    name = theme = "routes"
    enough = float(vote_value(np.array(0.03)))
    prior, proposals = Prior(0.22, 0.1, 0.09, LEAST_WEIGHT), 60

    def voters(self, batch: CompanyBatch) -> Sparse:
        return batch.voters(MEANING)

    def votes(self, batch: CompanyBatch) -> Sparse:
        """Return the summed votes, [company, target]."""
        return batch.cached((self.name, "votes"), lambda: self.voters(batch) @ batch.network.votes)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        votes = entries(self.votes(asked.batch), asked.at, target.rows)
        yield Term("", self.prior, vote_value(votes), asked)
        if asked.batch.partners.nnz:
            partners = scaled(asked.batch.partners.astype(np.float64), columns=target.batch.network.degree_discount)
            votes = sparse_dots(partners, asked.at, self.voters(target.batch), target.at)
        else:
            votes = np.zeros(len(claims))
        yield Term("", self.prior, vote_value(votes), target)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        """Known partners are left out first, or a buyer with hundreds of them would get hardly any other."""
        votes = scaled(self.votes(asked), columns=self.context.allowed)
        found = top_entries(votes - votes.multiply(asked.partners), self.proposals)
        yield found.where(found.value > 0)

    def routes(self, claims: ClaimPairs) -> Iterator[RouteEdges]:
        asked, target, size = claims.asked, claims.target, len(self.context.catalogue)
        voter = row_entries(self.voters(asked.batch), np.arange(len(asked.batch)))
        edge = row_entries(asked.batch.network.partners, voter.to)
        step, pair = join(voter.at[edge.at] * size + edge.to, asked.at * size + target.rows)
        yield RouteEdges(pair, voter.to[edge.at[step]], edge.to[step])
        if asked.batch.partners.nnz:
            voter = row_entries(self.voters(target.batch), target.at)
            voter = voter.where(entries(asked.batch.partners, asked.at[voter.at], voter.to) > 0)
            yield RouteEdges(voter.at, asked.rows[voter.at], voter.to)


class WordRoutesSignal(RoutesSignal):
    name = "word routes"
    prior = Prior(0.2, 0.1, 0.12, LEAST_WEIGHT)

    def voters(self, batch: CompanyBatch) -> Sparse:
        return batch.voters(WORDS)
