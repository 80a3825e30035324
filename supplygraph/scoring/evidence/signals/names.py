"""One description names the other company, or the two seem to belong to one group."""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from supplygraph.domain.values import Company
from supplygraph.matching.mentions import common_words, name_keys, phrases_in
from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, follow, heaviest, join, scaled
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.scene import ALIKE, Claims, Group, Scene
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_NAMED, _OWNER = 1, 2
_PROPOSALS, _MOST_NAMESAKES = 30, 3


class Names(Signal):
    name = theme = "names"
    enough = 1

    @classmethod
    def learn(cls, scene: Scene) -> Parameters:
        common = scene.catalogue.derived("common words", lambda: " ".join(common_words(scene.catalogue.companies)))
        return {"common": np.frombuffer(common.encode(), dtype=np.uint8)}

    def _keys(self, group: Group) -> Array:
        """[company, 3]: see `name_keys`."""
        learnt = self.learnt["common"].data

        def describe(companies: Sequence[Company], _: Array) -> Array:
            common = frozenset(bytes(learnt).decode().split())
            return np.array([name_keys(company.name, common) for company in companies], np.int64).reshape(-1, 3)

        return np.asarray(group.kept(self.name, lambda: group.described("name keys", describe, zlib.crc32(learnt))))

    @cached_property
    def _everyone(self) -> Group:
        return self.scene.everyone(self.scene.task.relation)

    def _mentions(self, group: Group) -> Sparse:
        """[company, company that it names]"""
        if group.texts is not None:
            return group.kept("mentions", lambda: self._find(group))
        return group.kept("mentions", lambda: group.own(self._all_mentions))

    @cached_property
    def _all_mentions(self) -> Sparse:
        version = zlib.crc32(self.learnt["common"].tobytes())
        return self.scene.catalogue.derived("mentions", lambda: self._find(self._everyone), version)

    def _find(self, group: Group) -> Sparse:
        keys = self._keys(self._everyone)[:, 0]
        _, name, namesakes = np.unique(keys, return_inverse=True, return_counts=True)
        rows = np.flatnonzero((keys > 0) & (namesakes[name] <= _MOST_NAMESAKES))
        phrases = follow(group.described("phrases", _phrases), np.arange(len(group)))
        phrase, named = join(phrases.to, keys[rows])
        found = phrases.where(phrase)._replace(to=rows[named])
        return found.where(found.to != group.rows[found.at]).matrix((len(group), len(keys)))

    @cached_property
    def _named_by(self) -> Sparse:
        return self._all_mentions.T.tocsr()

    def _both_ways(self, claims: Claims) -> tuple[Array, Array]:
        asked, to = claims.asked, claims.target.rows
        return entries(self._mentions(asked.group), asked.at, to), entries(
            asked.group.own(self._named_by), asked.at, to
        )

    def same_group(self, claims: Claims) -> Array:
        """One calls the other its owner, or their names begin alike and so do their businesses."""
        ahead, behind = self._both_ways(claims)
        own, theirs = (self._keys(end.group)[end.at, 1:] for end in (claims.asked, claims.target))
        first, both = ((own == theirs) & (own > 0)).T
        akin = both | (claims.cosines >= ALIKE) | (ahead + behind > 0)
        return np.asarray((np.maximum(ahead, behind) == _OWNER) | (first & akin))

    def terms(self, claims: Claims) -> Iterator[Term]:
        grouped = self.same_group(claims)
        for end, found in zip((claims.asked, claims.target), self._both_ways(claims), strict=True):
            yield Term("names the other", Prior(2.0, 0.0, 0.7), (found > 0) & ~grouped, end)
        yield Term("same group", Prior(3.0, -2.0, 1.0, -np.inf), grouped)

    def candidates(self, asked: Group) -> Iterator[Pairs]:
        for matrix in (self._mentions(asked), asked.own(self._named_by)):
            yield heaviest(scaled(matrix, columns=self.scene.allowed), _PROPOSALS)

    def reasons(self, claims: Claims) -> list[str]:
        columns = self.names(claims.target), self.same_group(claims), *self._both_ways(claims)
        return [
            f"{name} seems to be of the same group, whose members often trade"
            if grouped
            else f"{name}'s description names this company"
            if behind
            else f"Its description names {name}" * bool(ahead)
            for name, grouped, ahead, behind in zip(*columns, strict=True)
        ]


def _phrases(companies: Sequence[Company], _: Array) -> Sparse:
    """[company, key of a phrase]"""
    keys, kinds, starts = array("q"), array("f"), [0]
    for company in companies:
        for key, is_owner in sorted(phrases_in(company.description).items()):
            keys.append(key)
            kinds.append(_OWNER if is_owner else _NAMED)
        starts.append(len(keys))
    return sparse.csr_array((np.array(kinds), np.array(keys), starts), shape=(len(companies), 2**56))
