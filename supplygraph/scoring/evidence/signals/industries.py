"""In the US economy, the supplier's industry sells much to the customer's. It needs no known edge."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from supplygraph.domain.encoders import BUILT_IN
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.industries.placement import GUESSES, chances
from supplygraph.industries.tables import tables
from supplygraph.scoring.arrays import Array, Pairs, Sparse, best, positions, row_entries, scaled, top_entries
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd, ScoringContext
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.evidence.sizes import size_ranks

_SMALL_FLOW = 0.003
_INDUSTRIES, _EACH = 8, 8


@cache
def flows(relation: Relation) -> Array:
    """Return the strength of trade, [asker's industry, target's]. The diagonal is zero, as it would favour rivals."""
    known = tables()
    strength = np.sqrt(known.bought.clip(0) * known.sold.clip(0))
    np.fill_diagonal(strength, 0)
    return np.asarray(strength if relation is Relation.CUSTOMERS else strength.T, dtype=np.float64)


def industries_of(batch: CompanyBatch) -> Sparse:
    """Return the probability that each company is in each industry."""

    def describe(companies: Sequence[Company], vectors: Array) -> Sparse:
        return chances(companies, vectors if batch.context.catalogue.encoder in BUILT_IN else None)

    return batch.described_by_columns("industries", describe)


def largest_members(context: ScoringContext) -> Sparse:
    """Return the largest allowed companies that are surely in each industry, as [industry, company]."""
    everyone = context.everyone(context.task.relation)

    def make() -> Sparse:
        every = scaled(industries_of(everyone), context.allowed * (0.5 + size_ranks(everyone))).T.tocsr()
        top = top_entries(every, _EACH)
        return top.where(top.value > 0).matrix(every.shape)

    return context.kept_with_catalogue("largest members", make)


class IndustriesSignal(Signal):
    name = theme = "industries"

    def _trade_flows(self, batch: CompanyBatch) -> Array:
        """Return the expected flow between each company and each industry."""
        return np.asarray(batch.cached(self.name, lambda: industries_of(batch) @ flows(batch.relation)))

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        asked, target = claims.asked, claims.target
        of_target = row_entries(industries_of(target.batch), target.at)
        if not asked.batch.relation.symmetric:
            flow = self._trade_flows(asked.batch)[asked.at[of_target.at], of_target.to] * of_target.value
            yield Term(
                "flow", Prior(0.55, 0, 0.18), np.log1p(np.bincount(of_target.at, flow, len(claims)) / _SMALL_FLOW)
            )
            seller, buyer = claims.seller_and_buyer()
            # Words say that a car dealer has to do with a car maker, but not which way round.
            to_shops = industry_share(buyer, "resells") * (1 - industry_share(seller, "resells"))
            consumer = industry_share(seller, "to_households")
            yield Term("sells to households", Prior(-1.5, 0, 0.4, -np.inf, 0), consumer * (1 - to_shops))
            yield Term("sells through shops", Prior(0.0, 0, 0.5, -np.inf), consumer * to_shops)
        of_asker = asked.batch.cached(
            "industries, dense", lambda: industries_of(asked.batch).toarray().astype(np.float64)
        )
        same = np.bincount(of_target.at, of_asker[asked.at[of_target.at], of_target.to] * of_target.value, len(claims))
        yield Term("same", Prior(0.0, 1.0, 0.7 if asked.batch.relation.symmetric else 0.2, -np.inf), same)

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        if not asked.relation.symmetric:
            table = self._trade_flows(asked)
            top = best(np.where(table > _SMALL_FLOW, table, -np.inf), _INDUSTRIES)
            members = row_entries(largest_members(self.context), top.to)
            yield members._replace(at=top.at[members.at])

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        relation, known = claims.asked.batch.relation, tables()
        asker_industry, asker_chance = _guesses(claims.asked)
        target_industry, target_chance = _guesses(claims.target)
        table = np.eye(len(known.codes)) if relation.symmetric else flows(relation)
        flow = table[asker_industry[:, :, None], target_industry[:, None, :]]
        weight = asker_chance[:, :, None] * target_chance[:, None, :] * flow
        first, second = np.divmod(weight.reshape(len(claims), -1).argmax(axis=1), GUESSES)
        names, found = self.names(claims.target), [""] * len(claims)
        for pair in np.flatnonzero(weight.max(axis=(1, 2)) > 0).tolist():
            mine = known.names[asker_industry[pair, first[pair]]].lower()
            its = known.names[target_industry[pair, second[pair]]].lower()
            trade = f"{its}, which in the US {relation.inverse.verb} {mine}"
            industry = f"the same industry, {its}" if relation.symmetric else trade
            found[pair] = f"{names[pair]} seems to be in {industry}"
        return found


def industry_share(end: PairEnd, of: str) -> Array:
    """Average the per-industry figure named `of` over each company's likely industries."""

    def make() -> Array:
        industries = industries_of(end.batch)
        return np.asarray(industries @ getattr(tables(), of).astype(np.float64) / industries.sum(axis=1).clip(0.3))

    return np.asarray(end.batch.cached(("industries", of), make)[end.at])


def _guesses(end: PairEnd) -> tuple[Array, Array]:
    """Return the likely industries and their probabilities, both as [pair, guess]."""
    found = row_entries(industries_of(end.batch), end.at)
    industry, chance = np.zeros((len(end.at), GUESSES), np.int64), np.zeros((len(end.at), GUESSES))
    industry[found.at, positions(found.at)], chance[found.at, positions(found.at)] = found.to, found.value
    return industry, chance
