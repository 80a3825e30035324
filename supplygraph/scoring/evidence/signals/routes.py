"""Companies like one end of a claim have the other end as a partner."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, follow, heaviest, join, overlaps, scaled
from supplygraph.scoring.evidence.scene import MEANING, WORDS, Claims, Group
from supplygraph.scoring.evidence.signals.base import Hops, Prior, Signal, Term

LEAST_WEIGHT = 0.01  # a vote always counts for something, so that every route shown did contribute


def worth(votes: Array) -> Array:
    """The first few hundredths of a vote say the most."""
    return np.asarray(2 * np.log1p(10 * np.sqrt(votes)))


class Routes(Signal):
    """Seen from the asker, the vote at the target's end is the target's likeness to its own partners."""

    name = theme = "routes"
    enough = float(worth(np.array(0.03)))
    prior, proposals = Prior(0.22, 0.1, 0.09, LEAST_WEIGHT), 60

    def voters(self, group: Group) -> Sparse:
        return group.voters(MEANING)

    def votes(self, group: Group) -> Sparse:
        """[company, target]"""
        return group.kept((self.name, "votes"), lambda: self.voters(group) @ group.network.votes)

    def terms(self, claims: Claims) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        votes = entries(self.votes(asked.group), asked.at, target.rows)
        yield Term("", self.prior, worth(votes), asked)
        if asked.group.partners.nnz:
            own = scaled(asked.group.partners.astype(np.float64), columns=target.group.network.dilution)
            votes = overlaps(own, asked.at, self.voters(target.group), target.at)
        else:
            votes = np.zeros(len(claims))
        yield Term("", self.prior, worth(votes), target)

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        found = heaviest(scaled(self.votes(asked), columns=self.scene.allowed), self.proposals)
        yield found.where(found.value > 0)

    def routes(self, claims: Claims) -> Iterator[Hops]:
        asked, target, size = claims.asked, claims.target, len(self.scene.catalogue)
        voter = follow(self.voters(asked.group), np.arange(len(asked.group)))
        edge = follow(asked.group.network.partners, voter.to)
        step, pair = join(voter.at[edge.at] * size + edge.to, asked.at * size + target.rows)
        yield Hops(pair, voter.to[edge.at[step]], edge.to[step])
        if asked.group.partners.nnz:
            voter = follow(self.voters(target.group), target.at)
            voter = voter.where(entries(asked.group.partners, asked.at[voter.at], voter.to) > 0)
            yield Hops(voter.at, asked.rows[voter.at], voter.to)


class WordRoutes(Routes):
    name = "word routes"
    prior = Prior(0.2, 0.1, 0.12, LEAST_WEIGHT)

    def voters(self, group: Group) -> Sparse:
        return group.voters(WORDS)
