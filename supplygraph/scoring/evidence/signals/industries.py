"""In the US economy, the supplier's industry sells much to the customer's. It needs no known edge."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from supplygraph.domain.encoders import BUILT_IN
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.industries.placement import GUESSES, chances
from supplygraph.industries.tables import tables
from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, positions, row_entries, scaled, top_entries
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term

_SMALL_FLOW = 0.003
_INDUSTRIES, _EACH = 8, 6


@cache
def flows() -> Array:
    """[seller, buyer]: how much the flow means to both. Trade within an industry would only favour rivals."""
    known = tables()
    strength = np.sqrt(known.bought.clip(0) * known.sold.clip(0))
    np.fill_diagonal(strength, 0)
    return np.asarray(strength, dtype=np.float64)


def industries_of(batch: CompanyBatch) -> Sparse:
    """[company, industry]: chances."""

    def describe(companies: Sequence[Company], vectors: Array) -> Sparse:
        return chances(companies, vectors if batch.context.catalogue.encoder in BUILT_IN else None)

    return batch.described_by_columns("industries", describe)


class IndustriesSignal(Signal):
    name = theme = "industries"

    def _trade_flows(self, batch: CompanyBatch) -> Array:
        """[company, industry]: the flow between them."""
        table = flows() if batch.relation is Relation.CUSTOMERS else flows().T
        return np.asarray(batch.cached(self.name, lambda: industries_of(batch) @ table))

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        of_target = row_entries(industries_of(target.batch), target.at)
        if not asked.batch.relation.symmetric:
            flow = self._trade_flows(asked.batch)[asked.at[of_target.at], of_target.to] * of_target.value
            yield Term(
                "flow", Prior(0.4, 0, 0.12), np.log1p(np.bincount(of_target.at, flow, len(claims)) / _SMALL_FLOW)
            )
            seller, buyer = (asked, target) if asked.batch.relation is Relation.CUSTOMERS else (target, asked)
            # Words say that a car dealer has to do with a car maker, but not which way round.
            to_shops = _share(buyer, "resells") * (1 - _share(seller, "resells"))
            consumer = _share(seller, "to_households")
            yield Term("sells to households", Prior(-2.5, 0, 0.4, -np.inf, 0), consumer * (1 - to_shops))
            yield Term("sells through shops", Prior(0.5, 0, 0.7), consumer * to_shops)
        of_asker = asked.batch.cached(
            "industries, dense", lambda: industries_of(asked.batch).toarray().astype(np.float64)
        )
        same = np.bincount(of_target.at, of_asker[asked.at[of_target.at], of_target.to] * of_target.value, len(claims))
        yield Term("same", Prior(-0.5, 1.0, 0.7 if asked.batch.relation.symmetric else 0.2, -np.inf), same)

    @cached_property
    def _members(self) -> Sparse:
        """[industry, company]: the allowed ones that most surely belong."""
        every = scaled(industries_of(self.context.everyone(self.context.task.relation)), self.context.allowed).T.tocsr()
        top = top_entries(every, _EACH)
        return top.where(top.value > 0).matrix(every.shape)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        if not asked.relation.symmetric:
            table = self._trade_flows(asked)
            top = best(np.where(table > _SMALL_FLOW, table, -np.inf), _INDUSTRIES)
            members = row_entries(self._members, top.to)
            yield members._replace(at=top.at[members.at])

    def reasons(self, claims: ClaimPairs) -> list[str]:
        relation, known = claims.asked.batch.relation, tables()
        of_asker, of_target = (_guesses(end) for end in (claims.asked, claims.target))
        table = (
            np.eye(len(known.codes)) if relation.symmetric else flows() if relation is Relation.CUSTOMERS else flows().T
        )
        weight = (
            of_asker[1][:, :, None]
            * of_target[1][:, None, :]
            * table[of_asker[0][:, :, None], of_target[0][:, None, :]]
        )
        first, second = np.divmod(weight.reshape(len(claims), -1).argmax(axis=1), GUESSES)
        pairs = np.arange(len(claims))
        columns = (
            of_asker[0][pairs, first].tolist(),
            of_target[0][pairs, second].tolist(),
            weight[pairs, first, second] > 0,
        )
        return [
            (
                f"{name} seems to be in the same industry, {known.names[its].lower()}"
                if relation.symmetric
                else f"{name} seems to be in {known.names[its].lower()}, and in the US "
                f"{known.names[mine].lower()} {relation.verb} that industry"
            )
            * bool(any_flow)
            for name, mine, its, any_flow in zip(self.names(claims.target), *columns, strict=True)
        ]


def _share(end: PairEnd, of: str) -> Array:
    """The mean, over a company's likely industries, of a figure that each has."""

    def make() -> Array:
        industries = industries_of(end.batch)
        return np.asarray(industries @ getattr(tables(), of).astype(np.float64) / industries.sum(axis=1).clip(0.3))

    return np.asarray(end.batch.cached(("industries", of), make)[end.at])


def _guesses(end: PairEnd) -> tuple[Array, Array]:
    """[pair, guess]: industries, and their chances."""
    found = row_entries(industries_of(end.batch), end.at)
    industry, chance = np.zeros((len(end.at), GUESSES), np.int64), np.zeros((len(end.at), GUESSES))
    industry[found.at, positions(found.at)], chance[found.at, positions(found.at)] = found.to, found.value
    return industry, chance
