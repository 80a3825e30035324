"""One description calls the other company a partner, or the two seem to belong to one group."""

import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.matching.mentions import common_words, name_keys, phrase_keys, phrases_in
from supplygraph.reading.descriptions import PARTNERS, partners_in
from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, join, row_entries, scaled, top_entries
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.context import ALIKE, ClaimPairs, CompanyBatch, ScoringContext
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight

_NAMED, _OWNER = 1, 2
_CALLED = {Relation.CUSTOMERS.value: 3, Relation.SUPPLIERS.value: 4, Relation.COMPETITORS.value: 5, PARTNERS: 6}
"""These codes say what a description makes of a name. One that is only named is no evidence of trade."""
_PROPOSALS, _MOST_NAMESAKES = 30, 3


class NamesSignal(Signal):
    name = theme = "names"
    enough = 1

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        common = context.catalogue.derived("common words", lambda: " ".join(common_words(context.catalogue.companies)))
        return {"common": np.frombuffer(common.encode(), dtype=np.uint8)}

    def _keys(self, batch: CompanyBatch) -> Array:
        """Return each company's three `name_keys`."""
        learnt = self.learnt["common"].data

        def describe(companies: Sequence[Company], _: Array) -> Array:
            common = frozenset(bytes(learnt).decode().split())
            return np.array([name_keys(company.name, common) for company in companies], np.int64).reshape(-1, 3)

        return np.asarray(batch.cached(self.name, lambda: batch.described("name keys", describe, self._version)))

    @cached_property
    def _everyone(self) -> CompanyBatch:
        return self.context.everyone(self.context.task.relation)

    def _mentions(self, batch: CompanyBatch) -> Sparse:
        """Return the matrix [company, company that its description names], of the codes for what it calls them."""
        if batch.texts is not None:
            return batch.cached("mentions", lambda: self._find(batch))
        return batch.cached("mentions", lambda: batch.select(self._all_mentions))

    @cached_property
    def _all_mentions(self) -> Sparse:
        return self.context.catalogue.derived("mentions", lambda: self._find(self._everyone), self._version)

    @cached_property
    def _version(self) -> int:
        return zlib.crc32(self.learnt["common"].tobytes())

    def _find(self, batch: CompanyBatch) -> Sparse:
        keys = self._keys(self._everyone)[:, 0]
        _, name, namesakes = np.unique(keys, return_inverse=True, return_counts=True)
        rows = np.flatnonzero((keys > 0) & (namesakes[name] <= _MOST_NAMESAKES))
        phrases = row_entries(batch.described("read phrases", _phrases), np.arange(len(batch)))
        named, phrase = join(keys[rows], phrases.to)
        found = phrases.where(phrase)._replace(to=rows[named])
        return found.where(found.to != batch.rows[found.at]).matrix((len(batch), len(keys)))

    @cached_property
    def _named_by(self) -> Sparse:
        return self.context.catalogue.derived("named by", self._all_mentions.T.tocsr, self._version)

    def _both_ways(self, claims: ClaimPairs) -> tuple[Array, Array]:
        asked, to = claims.asked, claims.target.rows
        named_by = asked.batch.select(self._named_by)
        return entries(self._mentions(asked.batch), asked.at, to), entries(named_by, asked.at, to)

    def same_group(self, claims: ClaimPairs) -> Array:
        """Mark the pairs where one calls the other its owner, or whose names begin alike and businesses are related."""
        return self._grouped(claims, *self._both_ways(claims))

    def _grouped(self, claims: ClaimPairs, ahead: Array, behind: Array) -> Array:
        of_asker, of_target = (self._keys(end.batch)[end.at, 1:] for end in (claims.asked, claims.target))
        first, both = ((of_asker == of_target) & (of_asker > 0)).T
        akin = both | (claims.cosines >= ALIKE) | (ahead + behind > 0)
        return np.asarray((ahead == _OWNER) | (behind == _OWNER) | (first & akin))

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        ends, codes = (claims.asked, claims.target), self._both_ways(claims)
        grouped = self._grouped(claims, *codes)
        for end, stated in zip(ends, _stated(claims.asked.batch.relation, *codes), strict=True):
            yield Term("says so", Prior(3.0, 3.0, 0.7), stated & ~grouped, end)
        for end, called in zip(ends, codes, strict=True):
            # A company tells of the agreements that bring it revenue.
            mean = 3.0 if end.batch.relation is Relation.CUSTOMERS else 1.0
            yield Term("has an agreement", Prior(mean, 0.0, 0.7), (called == _CALLED[PARTNERS]) & ~grouped, end)
        yield Term("same group", Prior(3.0, -2.0, 1.0, -np.inf), grouped)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        for matrix in (self._mentions(asked), asked.select(self._named_by)):
            yield top_entries(scaled(matrix, columns=self.context.allowed), _PROPOSALS)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        relation, codes = claims.asked.batch.relation, self._both_ways(claims)
        agreed = np.any(np.equal(codes, _CALLED[PARTNERS]), axis=0)
        columns = self.names(claims.target), self._grouped(claims, *codes), *_stated(relation, *codes), agreed
        return list(map(partial(_reason, relation), *columns))


def _stated(relation: Relation, ahead: Array, behind: Array) -> tuple[Array, Array]:
    """Mark the claims that the asker's description makes, and those that the target's makes."""
    return ahead == _CALLED[relation], behind == _CALLED[relation.inverse]


def _reason(relation: Relation, name: str, same_group: bool, by_asker: bool, by_target: bool, agreed: bool) -> str:
    if same_group:
        return f"{name} seems to be of the same group, whose members often trade"
    if by_target:
        return f"{name}'s description calls this company a {relation.inverse.noun}"
    if by_asker:
        return f"Its description calls {name} a {relation.noun}"
    return f"A description tells of an agreement between it and {name}" if agreed else ""


def _phrases(companies: Sequence[Company], _: Array) -> Sparse:
    """Return the matrix [company, hash of a phrase in its description that could be a name]."""
    keys, kinds, starts = array("q"), array("f"), [0]
    for company in companies:
        called = {
            key: _CALLED.get(relation, _NAMED)
            for name, relation in partners_in(company.description, company.name).items()
            for key in phrase_keys(name)
        }
        for key, is_owner in sorted(phrases_in(company.description).items()):
            keys.append(key)
            kinds.append(_OWNER if is_owner else called.get(key, _NAMED))
        starts.append(len(keys))
    return sparse.csr_array((np.array(kinds), np.array(keys), starts), shape=(len(companies), 2**56))
