"""One description names the other company, or the two seem to belong to one group."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from supplygraph.domain.values import Company
from supplygraph.matching.mentions import NameBook, common_words
from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, heaviest, scaled
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.scene import ALIKE, Claims, Group, Scene
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_NAMED, _OWNER = 1, 2
_PROPOSALS = 30


class Names(Signal):
    name = theme = "names"
    enough = 1

    @classmethod
    def learn(cls, scene: Scene) -> Parameters:
        common = scene.catalogue.derived("common words", lambda: " ".join(common_words(scene.catalogue.companies)))
        return {"common": np.frombuffer(common.encode(), dtype=np.uint8)}

    @cached_property
    def _version(self) -> int:
        return zlib.crc32(self.learnt["common"].tobytes())

    @cached_property
    def _book(self) -> NameBook:
        catalogue, common = self.scene.catalogue, self.learnt["common"].tobytes().decode()
        return catalogue.derived(
            "name book", lambda: NameBook(catalogue.names, frozenset(common.split())), self._version
        )

    def _mentions(self, group: Group) -> Sparse:
        """[company, company that it names]"""

        def find(companies: Sequence[Company], _: Array) -> Sparse:
            found: dict[tuple[int, int], int] = {}
            for place, company in enumerate(companies):
                for row, owner in self._book.named_in(company.description):
                    if self.scene.catalogue.ids[row] != company.id:
                        found[place, row] = max(found.get((place, row), 0), _OWNER if owner else _NAMED)
            at, to = np.array(list(found), dtype=np.int64).reshape(-1, 2).T
            return Pairs(at, to, np.array(list(found.values()))).matrix((len(companies), len(self.scene.catalogue)))

        return group.described("mentions", find, self._version)

    @cached_property
    def _named_by(self) -> Sparse:
        return self._mentions(self.scene.everyone(self.scene.task.relation)).T.tocsr()

    def _family(self, group: Group) -> Array:
        """[company, 2]: a number for its name's first word, if that is uncommon, and one for its first two; else 0."""

        def numbers(_: Sequence[Company], __: Array) -> Array:
            book = self._book
            starts = zip(book.families, book.words, strict=True)
            texts = [(first, " ".join(own[:2]) * bool(first and own[1:])) for first, own in starts]
            return np.array([[zlib.crc32(text.encode()) for text in own] for own in texts], np.uint32).reshape(-1, 2)

        if group.texts is not None:
            return np.zeros((len(group), 2), np.uint32)
        return np.asarray(group.described("families", numbers, self._version))

    def _both_ways(self, claims: Claims) -> tuple[Array, Array]:
        asked, to = claims.asked, claims.target.rows
        return entries(self._mentions(asked.group), asked.at, to), entries(
            asked.group.own(self._named_by), asked.at, to
        )

    def same_group(self, claims: Claims) -> Array:
        """One calls the other its owner, or their names begin alike and so do their businesses."""
        ahead, behind = self._both_ways(claims)
        own, theirs = (self._family(end.group)[end.at] for end in (claims.asked, claims.target))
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
