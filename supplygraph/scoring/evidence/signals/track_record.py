"""Companies with many partners are likelier to have more. For one with no edges, the number is predicted."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, best, entries, positions
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.candidates import cross_join
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, ScoringContext
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.labels import degrees
from supplygraph.support.wording import count

_ANY = -np.inf
_PRIORS = {
    "partners": Prior(0.2, 0.1, 0.2),
    "named": Prior(0.1, 0.1, 0.3),
    "named at all": Prior(1.2, 1.2, 0.5),
    "named otherwise": Prior(0.1, 0.2, 0.1, _ANY),
    "unlinked": Prior(0.3, -0.3, 0.8, _ANY),
    "expected": Prior(0.6, 0.0, 0.5),
}
_PROPOSALS, _MOST_TRIED, _SHRINKAGE = 30, 500, 3.0


class TrackRecordSignal(Signal):
    name = theme = "track record"

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        """Fit, for each role, a ridge regression from the description to the log of the number of partners."""
        learnt, rows = {}, np.flatnonzero(context.linked)
        reduced = context.everyone(context.task.relation).reduced[rows].astype(np.float64)
        for relation, network in context.networks.items():
            size = np.log1p(network.count[rows])
            size -= size.sum() / max(len(rows), 1)
            learnt[relation.value] = np.linalg.solve(
                reduced.T @ reduced + _SHRINKAGE * np.eye(reduced.shape[1]), size @ reduced
            )
        return learnt

    @cached_property
    def _named(self) -> dict[Relation, Array]:
        """Count the lists that each company is on. Every list has the same total weight, however long it is."""
        named = {}
        for relation in Relation:
            known = self.context.networks.get(relation)
            listed = known.listed if known else self.context.labels.listed(relation)
            lengths = degrees(listed)
            weight = np.round(listed.nnz / max(np.count_nonzero(lengths), 1), 1) / lengths.clip(1)
            named[relation] = weight @ listed
        return named

    def _record(self, batch: CompanyBatch) -> dict[str, Array]:
        def make() -> dict[str, Array]:
            named = batch.select(self._named[batch.relation.inverse])
            otherwise = sum(
                batch.select(counts) for r, counts in self._named.items() if r is not batch.relation.inverse
            )
            unlinked = ~batch.select(self.context.linked)
            expected = np.einsum("cd,d->c", batch.reduced, self.learnt[batch.relation.value].astype(np.float32))
            expected[~unlinked] = 0
            # In steps, so that one more edge seldom moves all the scores of a well-connected company.
            sizes = (np.log1p(counts).round(1) for counts in (batch.select(batch.network.count), named, otherwise))
            partners, times, others = sizes
            return dict(zip(_PRIORS, (partners, times, named > 0, others, unlinked, expected), strict=True))

        return batch.cached(self.name, make)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        for end in (claims.asked, claims.target):
            for name, values in self._record(end.batch).items():
                explains = end is claims.target and name not in ("unlinked", "expected")
                yield Term(name, _PRIORS[name], values[end.at], end, explains)
        first, second = (self._record(end.batch)["unlinked"][end.at] for end in (claims.asked, claims.target))
        yield Term("both unlinked", Prior(-0.8, -0.5, 0.7, _ANY), first & second, explains=False)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        """Propose the best connected that are not partners already, as a large buyer has most of the first few."""
        enough = _PROPOSALS + int(degrees(asked.partners).max(initial=0))
        found = cross_join(asked, self._best_connected[asked.relation][:enough])
        found = found.where(entries(asked.partners, found.at, found.to) == 0)
        yield found.where(positions(found.at) < _PROPOSALS)

    @cached_property
    def _best_connected(self) -> dict[Relation, Array]:
        sizes = {r: network.in_degree + self._named[r] for r, network in self.context.networks.items()}
        allowed = self.context.allowed
        return {
            r: best(np.where(allowed & (size > 0), size, -np.inf)[None], _MOST_TRIED).to for r, size in sizes.items()
        }

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        verb, counts = (
            claims.asked.batch.relation.inverse.verb,
            claims.asked.batch.network.in_degree[claims.target.rows],
        )
        return [
            f"{name} {verb} {count(number, 'other company')} here" if number else ""
            for name, number in zip(self.names(claims.target), counts.tolist(), strict=True)
        ]
