"""How often each end has been a partner; for a company with no edges, how often those described like it have."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, best
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.candidates import for_all
from supplygraph.scoring.evidence.scene import Claims, Group, Scene
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term
from supplygraph.scoring.labels import degrees
from supplygraph.support.wording import count

_ANY = -np.inf
_PRIORS = {
    "partners": Prior(0.2, 0.1, 0.2),
    "named": Prior(0.1, 0.1, 0.3),
    "named at all": Prior(1.2, 0.8, 0.5),
    "named otherwise": Prior(0.1, 0.1, 0.1, _ANY),
    "unlinked": Prior(0.3, -0.3, 0.8, _ANY),
    "expected": Prior(0.6, 0.0, 0.5),
}
_PROPOSALS, _SHRINKAGE = 30, 3.0


class TrackRecord(Signal):
    name = theme = "track record"

    @classmethod
    def learn(cls, scene: Scene) -> Parameters:
        """For each role, a ridge regression from the description to the log of the number of partners."""
        learnt, rows = {}, np.flatnonzero(scene.linked)
        gist = scene.everyone(scene.task.relation).gist[rows].astype(np.float64)
        for relation, network in scene.networks.items():
            size = np.log1p(network.count[rows])
            size -= size.sum() / max(len(rows), 1)
            learnt[relation.value] = np.linalg.solve(gist.T @ gist + _SHRINKAGE * np.eye(gist.shape[1]), size @ gist)
        return learnt

    @cached_property
    def _named(self) -> dict[Relation, Array]:
        """How many lists each company is on. Every list has the same say, however long it is."""
        named = {}
        for relation in Relation:
            known = self.scene.networks.get(relation)
            listed = known.listed if known else self.scene.labels.listed(relation)
            lengths = degrees(listed)
            say = np.round(listed.nnz / max(np.count_nonzero(lengths), 1), 1) / lengths.clip(1)
            named[relation] = say @ listed
        return named

    def _record(self, group: Group) -> dict[str, Array]:
        def make() -> dict[str, Array]:
            named = group.own(self._named[group.relation.inverse])
            otherwise = sum(group.own(own) for r, own in self._named.items() if r is not group.relation.inverse)
            unlinked = ~group.own(self.scene.linked)
            expected = np.einsum("cd,d->c", group.gist, self.learnt[group.relation.value].astype(np.float32))
            # In steps, so that one more edge seldom moves all the scores of a well-connected company.
            sizes = (np.log1p(own).round(1) for own in (group.own(group.network.count), named, otherwise))
            partners, times, others = sizes
            return dict(zip(_PRIORS, (partners, times, named > 0, others, unlinked, expected * unlinked), strict=True))

        return group.kept(self.name, make)

    def terms(self, claims: Claims) -> Iterator[Term]:
        for end in (claims.asked, claims.target):
            for name, values in self._record(end.group).items():
                tells = end is claims.target and name not in ("unlinked", "expected")
                yield Term(name, _PRIORS[name], values[end.at], end, tells)
        first, second = (self._record(end.group)["unlinked"][end.at] for end in (claims.asked, claims.target))
        yield Term("both unlinked", Prior(-0.8, -0.5, 0.7, _ANY), first & second, tells=False)

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        yield for_all(asked, self._best_connected[asked.relation])

    @cached_property
    def _best_connected(self) -> dict[Relation, Array]:
        sizes = {r: (own.chosen + self._named[r]) * self.scene.allowed for r, own in self.scene.networks.items()}
        return {r: best(np.where(own > 0, own, -np.inf)[None], _PROPOSALS).to for r, own in sizes.items()}

    def reasons(self, claims: Claims) -> list[str]:
        group = claims.asked.group
        partners = group.network.chosen[claims.target.rows].tolist()
        return [
            f"Mostly its track record: {name} is a known {group.relation.noun} of {count(own, 'company')}" * (own > 0)
            for name, own in zip(self.names(claims.target), partners, strict=True)
        ]
