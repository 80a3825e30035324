"""Links of supply in one period: who pays whom how much, and what share of a company's purchases that is."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.dealing_table import NO_DAY, Array, DealingTable, Period
from supplygraph.domain.dealings import Amount, total
from supplygraph.domain.results import Result

LEAST_PURCHASES = 0.4
"""A company is taken to buy at least this share of its known sales, which is about the US economy's ratio."""


class Link(NamedTuple):
    """`near` depends on `far`: it buys from it, or looking downstream sells to it."""

    far: str
    near: str
    amount: Amount | None
    last_seen: date | None = None
    """This is the day of the last payment, or a contract's end or else its start. It is None for an undated link."""
    sources: tuple[str, ...] = ()
    categories: frozenset[str] = frozenset()

    @property
    def weight(self) -> float:
        """A link whose credits exceed its payments carries nothing."""
        return max(self.amount or 0, 0)


@dataclass(frozen=True)
class Lapsed(Result):
    """A link that has no dealing in the period, and is in no total. Both ends are ids."""

    supplier: str
    supplier_name: str
    buyer: str
    buyer_name: str
    last_seen: date | None
    """This is None if the link had not begun."""


@dataclass(frozen=True)
class Through(Result):
    """The part of an amount that runs through one company. It is None on a link that has no amount."""

    id: str
    amount: float | None


@dataclass(frozen=True)
class Coverage(Result):
    """How much is known of some companies' direct suppliers, or looking downstream of their customers."""

    links: int
    priced: int
    traced: int
    """For this many links, the company at the far end has known suppliers, or customers, of its own."""


class SupplyNetwork:
    """The links that count in a period. They are made as they are asked for, as an answer needs few of them."""

    def __init__(self, table: DealingTable, picked: Array, period: Period | None, *, upstream: bool = True) -> None:
        """With no period, every dealing counts."""
        self.table, self.period, self._upstream = table, period or Period(None, date.max, date.max), upstream
        self._far, self._near = (table.seller, table.buyer) if upstream else (table.buyer, table.seller)
        self._picked = picked & ~table.overruled & (table.seller != table.buyer)
        self._counts = self._picked & table.within(period) if period else self._picked
        self._by_near, self._by_far = (_RowIndex(end, self._counts) for end in (self._near, self._far))
        self._links: dict[str, list[Link]] = {}
        self._wholes: dict[str, float] = {}

    def links(self, near: str) -> list[Link]:
        """Return the links that a company depends on, the largest first."""
        if near not in self._links:
            self._links[near] = self._joined(self.rows([near]))
        return self._links[near]

    def dependants(self, far: str) -> list[str]:
        rows = self._by_far.rows(self.table.row_of.get(far))
        return [self.table.ids[row] for row in np.unique(self._near[rows]).tolist()]

    def rows(self, companies: Iterable[str]) -> Array:
        """Return the table's rows for the links that these companies depend on."""
        return np.concatenate([self._by_near.rows(self.table.row_of.get(id_)) for id_ in (*companies, "")])

    def whole(self, near: str) -> float:
        """Return the amount of which a company's links are shares.

        That is its known purchases, but at least a share of its known sales, so that a few small known suppliers do
        not stand for all. Looking downstream it is its known sales, but at least its known purchases.
        """
        if near not in self._wholes:
            other_side = self.table.total(self._by_far.rows(self.table.row_of.get(near))) or 0
            least = other_side * (LEAST_PURCHASES if self._upstream else 1)
            self._wholes[near] = max(total(link.weight for link in self.links(near)) or 0, least)
        return self._wholes[near]

    def coverage(self, companies: Iterable[str]) -> Coverage:
        links = [link for near in companies for link in self.links(near)]
        traced = sum(len(self._by_near.rows(self.table.row_of[link.far])) > 0 for link in links)
        return Coverage(len(links), sum(link.amount is not None for link in links), traced)

    def lapsed(self, *, near: Collection[str] | None = None, far: Collection[str] | None = None) -> list[Lapsed]:
        """Return the links between these companies that have no dealing in the period, the latest first."""
        table, rows = self.table, self._picked.copy()
        for chosen, end in ((near, self._near), (far, self._far)):
            rows &= True if chosen is None else table.companies(chosen)[end]
        pairs = table.seller.astype(np.int64) * len(table.ids) + table.buyer
        rows[rows] = ~np.isin(pairs[rows], pairs[rows & self._counts])
        ends = [(link[:2] if self._upstream else link[1::-1], link) for link in self._joined(np.flatnonzero(rows))]
        names = dict(zip(table.ids, table.names, strict=True))
        found = [Lapsed(seller, names[seller], buyer, names[buyer], link.last_seen) for (seller, buyer), link in ends]
        return sorted(found, key=lambda link: (-(link.last_seen or date.min).toordinal(), link.supplier, link.buyer))

    def _joined(self, rows: Array) -> list[Link]:
        table, as_of = self.table, self.period.as_of.toordinal()
        days = np.stack([table.paid[rows], table.end[rows], table.start[rows]])
        seen = np.where(days <= as_of, days, NO_DAY).max(axis=0, initial=NO_DAY)
        sources, categories = table.columns["sources"], table.columns["category"]
        columns = table.units[rows], seen, sources.codes[rows], categories.codes[rows]
        by_pair: dict[tuple[int, int], list[tuple[float, int, int, int]]] = {}
        for far, near, *dealing in zip(
            *(c.tolist() for c in (self._far[rows], self._near[rows], *columns)), strict=True
        ):
            by_pair.setdefault((far, near), []).append(tuple(dealing))
        links = []
        for (far, near), dealings in by_pair.items():
            units, last, stating, bought = zip(*dealings, strict=True)
            priced = [unit for unit in units if unit == unit]  # not NaN
            links.append(
                Link(
                    table.ids[far],
                    table.ids[near],
                    table.amount(sum(priced)) if priced else None,
                    date.fromordinal(max(last)) if max(last) != NO_DAY else None,
                    tuple(sorted({name for code in set(stating) for name in sources.values[code]})),
                    frozenset(filter(None, (categories.values[code] for code in set(bought)))),
                )
            )
        return sorted(links, key=lambda link: (-link.weight, link.far))


def rounded(amount: float | None) -> float | None:
    """Drop the noise that multiplying by shares leaves in the last digits."""
    return None if amount is None else round(amount, 6)


class _RowIndex:
    """Finds the rows that have a given company at one end."""

    def __init__(self, companies: Array, wanted: Array) -> None:
        rows = np.flatnonzero(wanted)
        self._rows = rows[np.argsort(companies[rows], kind="stable")]
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(companies[rows]))]).tolist()

    def rows(self, company: int | None) -> Array:
        if company is None or company + 1 >= len(self._starts):
            return self._rows[:0]
        return self._rows[self._starts[company] : self._starts[company + 1]]
