"""Companies of these two kinds, by country, industry or any other column, are often partners."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, row_entries, scaled, top_entries
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.categories import categories, codes
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd, ScoringContext
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.support.wording import count

_PROPOSALS = 12


class CategoryColumn(NamedTuple):
    name: str
    values: list[str]

    def of(self, batch: CompanyBatch) -> Array:
        name, values = self
        return np.asarray(batch.described(f"column {name}", lambda rows, _: codes(rows, name, values), tuple(values)))


class ColumnsSignal(Signal):
    """Its tables are [asker's value, target's value] for the first of the two relations. Value 0 is a blank."""

    name = theme = "columns"

    def __init__(self, context: ScoringContext, learnt: Parameters) -> None:
        super().__init__(context, learnt)
        self.columns = [CategoryColumn(name, learnt[f"{name}.values"].tolist()) for name in learnt["names"].tolist()]
        self._tables = {column.name: _tables(learnt, column) for column in self.columns}

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        found, relation = categories(context.task), min(context.relations)
        learnt = {"names": np.array(list(found), dtype=str)}
        edges = context.networks[relation].partners.tocoo()
        for column in map(CategoryColumn._make, found.items()):
            code, size = column.of(context.everyone(relation)).astype(np.int64), len(column.values) + 1
            cells, counts = np.unique(code[edges.row] * size + code[edges.col], return_counts=True)
            learnt |= {
                f"{column.name}.values": np.array(column.values, dtype=str),
                f"{column.name}.edges": np.stack([cells, counts]),
                f"{column.name}.companies": np.bincount(code[context.linked], minlength=size),
            }
        return learnt

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        for column in self.columns:
            yield from self._terms(column, claims)

    def _terms(self, column: CategoryColumn, claims: ClaimPairs) -> Iterator[Term]:
        first, second = self._cell(column, claims)
        _, lift, rate = self._tables[column.name]
        # Columns are correlated, so their priors shrink as there are more of them.
        share = min(1, 3 / len(self.columns))
        same = (first == second) & (first > 0)
        yield Term(
            f"{column.name}, same",
            Prior(0, 0.5 * share, 0.2 if claims.asked.batch.relation.symmetric else 0.1, -np.inf),
            same,
        )
        yield Term(f"{column.name}, lift", Prior(0.2 * share, 0.1 * share, 0.2), lift[first, second])
        yield Term(f"{column.name}, rate", Prior(0.2 * share, 0.1 * share, 0.15), rate[first, second])
        for end, other in claims.both_ways():
            shares = self._partners_like(column, end, other) / (end.batch.select(end.batch.network.count)[end.at] + 1)
            yield Term(f"{column.name}, share", Prior(0.3 * share, 0.3 * share, 0.4), shares, end)

    def _cell(self, column: CategoryColumn, claims: ClaimPairs) -> tuple[Array, Array]:
        first, second = (column.of(end.batch)[end.at] for end in (claims.asked, claims.target))
        return (first, second) if claims.asked.batch.relation is min(self.context.relations) else (second, first)

    def _partners_like(self, column: CategoryColumn, end: PairEnd, other: PairEnd) -> Array:
        """Count the partners of `end` that have the same value as `other`."""

        def count_values() -> Sparse:
            partners = row_entries(end.batch.partners, np.arange(len(end.batch)))
            partners = partners._replace(to=column.of(self.context.everyone(other.batch.relation))[partners.to])
            return partners.where(partners.to > 0).matrix((len(end.batch), len(column.values) + 1))

        return entries(
            end.batch.cached((self.name, column.name), count_values), end.at, column.of(other.batch)[other.at]
        )

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        """Propose the commonest partners of companies that have the asker's value."""
        everyone = self.context.everyone(asked.relation)
        for column in self.columns:
            top = everyone.cached(("top partners", column.name), partial(self._top_partners, column, everyone))
            yield row_entries(top, column.of(asked).astype(np.int64))

    def _top_partners(self, column: CategoryColumn, everyone: CompanyBatch) -> Sparse:
        code, edges = column.of(everyone), everyone.network.partners.tocoo()
        shape = len(column.values) + 1, len(code)
        counts = Pairs(code[edges.row], edges.col, edges.data).where(code[edges.row] > 0).matrix(shape)
        top = top_entries(scaled(counts, columns=self.context.allowed), _PROPOSALS)
        return top.where(top.value > 0).matrix(shape)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        found, strongest = [""] * len(claims), np.zeros(len(claims))
        for column in self.columns:
            same, lift, rate, *shares = (term.values * weight(term) for term in self._terms(column, claims))
            parts = np.array([same, lift + rate, *shares])
            pairs = np.flatnonzero(parts.max(axis=0) > strongest)
            sentences = self._sentences(column, claims.where(pairs))
            for pair, kind, options in zip(pairs.tolist(), parts.argmax(axis=0)[pairs], sentences, strict=True):
                found[pair] = options[kind]
            strongest = np.maximum(strongest, parts.max(axis=0))
        return found

    def _sentences(self, column: CategoryColumn, claims: ClaimPairs) -> Iterator[tuple[str, ...]]:
        """Word each claim in four ways: by a shared value, by the two values' links, and by each end's partners."""
        relation, key = claims.asked.batch.relation, column.name
        values = (column.of(end.batch)[end.at] - 1 for end in (claims.asked, claims.target))
        alike = (self._partners_like(column, *ends) for ends in claims.both_ways())
        edges = self._tables[key][0][self._cell(column, claims)]
        numbers = np.array([*values, edges, *alike], dtype=np.int64).T.tolist()
        for name, (mine, its, links, ahead, behind) in zip(self.names(claims.target), numbers, strict=True):
            has, known = f"{name} has the {key} {column.values[its]}", f"known {relation.noun}"
            yield (
                f"{name} has the same {key}, {column.values[its]}",
                f"{has}, like {count(links, known)} of {column.values[mine]} companies",
                f"{has}, like {count(ahead, known)} of this company",
                f"{name} {relation.inverse.verb} {count(behind, 'company')} with the {key} {column.values[mine]}",
            )


def _tables(learnt: Parameters, column: CategoryColumn) -> tuple[Array, Array, Array]:
    """Return edge counts by pair of values, their log lift over the values' degrees, and that over their sizes."""
    companies, (cells, counts) = learnt[f"{column.name}.companies"], learnt[f"{column.name}.edges"]
    edges = np.bincount(cells, counts, len(companies) ** 2).reshape(len(companies), -1)
    total = max(edges.sum(), 1)
    lift = np.log((edges + 1) / (np.outer(edges.sum(axis=1), edges.sum(axis=0)) / total + 1))
    rate = np.log((edges + 0.5) / (np.outer(companies, companies) * total / max(companies.sum(), 1) ** 2 + 0.5))
    for table in (edges, lift, rate):
        table[0] = table[:, 0] = 0
    return edges, lift.astype(np.float32), rate.astype(np.float32)
