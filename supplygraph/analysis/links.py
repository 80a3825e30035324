"""Links of supply in one period: who pays whom how much, and what share of a company's purchases that is."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from supplygraph.analysis.dealing_table import NO_DAY, Array, CodedColumn, DealingTable, Period
from supplygraph.domain.dealings import Amount, total
from supplygraph.domain.results import Result

T = TypeVar("T")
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
        self._by_near, self._by_far = (_RowIndex(end, self._counts, len(table.ids)) for end in (self._near, self._far))
        self._links: dict[str, list[Link]] = {}
        self._wholes: dict[str, float] = {}

    def links(self, near: str) -> list[Link]:
        """Return the links that a company depends on, the largest first."""
        if near not in self._links:
            self.prepare([near])
        return self._links[near]

    def prepare(self, companies: Iterable[str]) -> None:
        """Make the links of many companies at once, which is far quicker than one by one."""
        made: dict[str, list[Link]] = {near: [] for near in companies if near not in self._links}
        for link in self._joined(self.rows(made)):
            made[link.near].append(link)
        self._links |= made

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
        traced = self._by_near.has_rows[[self.table.row_of[link.far] for link in links]]
        return Coverage(len(links), sum(link.amount is not None for link in links), int(traced.sum()))

    def lapsed(self, *, near: Collection[str] | None = None, far: Collection[str] | None = None) -> list[Lapsed]:
        """Return the links between these companies that have no dealing in the period, the latest first."""
        table, rows = self.table, self._picked.copy()
        for chosen, end in ((near, self._near), (far, self._far)):
            rows &= True if chosen is None else table.companies(chosen)[end]
        pairs = table.seller.astype(np.int64) * len(table.ids) + table.buyer
        rows[rows] = ~np.isin(pairs[rows], pairs[rows & self._counts])
        ends = [(link[:2] if self._upstream else link[1::-1], link) for link in self._joined(np.flatnonzero(rows))]
        found = [
            Lapsed(seller, table.name_of(seller), buyer, table.name_of(buyer), link.last_seen)
            for (seller, buyer), link in ends
        ]
        return sorted(found, key=lambda link: (-(link.last_seen or date.min).toordinal(), link.supplier, link.buyer))

    def _joined(self, rows: Array) -> list[Link]:
        """Return one link for each pair of companies that the rows have, the largest first."""
        if not len(rows):
            return []
        table, as_of = self.table, self.period.as_of.toordinal()
        pairs = self._near[rows].astype(np.int64) * len(table.ids) + self._far[rows]
        order = np.argsort(pairs, kind="stable")
        rows, starts = rows[order], np.flatnonzero(np.diff(pairs[order], prepend=-1))
        days = np.stack([table.paid[rows], table.end[rows], table.start[rows]])
        last_days = np.maximum.reduceat(np.where(days <= as_of, days, NO_DAY).max(axis=0), starts)
        units = np.add.reduceat(np.nan_to_num(table.units[rows]), starts)
        priced = np.logical_or.reduceat(~np.isnan(table.units[rows]), starts)
        links = map(
            Link,
            map(table.ids.__getitem__, self._far[rows[starts]].tolist()),
            map(table.ids.__getitem__, self._near[rows[starts]].tolist()),
            (table.amount(n) if has else None for n, has in zip(units.tolist(), priced.tolist(), strict=True)),
            (None if day == NO_DAY else date.fromordinal(day) for day in last_days.tolist()),
            _merged(table.columns["sources"], rows, starts, lambda sources: tuple(sorted({*chain(*sources)}))),
            _merged(table.columns["category"], rows, starts, lambda categories: frozenset(filter(None, categories))),
        )
        return sorted(links, key=lambda link: (-link.weight, link.far))


def _merged(column: CodedColumn, rows: Array, starts: Array, merge: Callable[[list[Any]], T]) -> list[T]:
    """Return what `merge` makes of the distinct values in each run of rows. Most runs have the same few."""
    of_codes = cache(lambda codes: merge([column.values[code] for code in codes]))
    codes = column.codes[rows].tolist()
    return [of_codes(frozenset(codes[start:end])) for start, end in pairwise([*starts.tolist(), len(codes)])]


def rounded(amount: float | None) -> float | None:
    """Drop the noise that multiplying by shares leaves in the last digits."""
    return None if amount is None else round(amount, 6)


class _RowIndex:
    """Finds the rows that have a given company at one end."""

    def __init__(self, companies: Array, wanted: Array, size: int) -> None:
        rows = np.flatnonzero(wanted)
        # Sorting one packed number is several times quicker than a stable `argsort`.
        self._rows = np.sort(companies[rows].astype(np.int64) * len(wanted) + rows) % max(len(wanted), 1)
        counts = np.bincount(companies[rows], minlength=size)
        self._starts, self.has_rows = np.concatenate([[0], np.cumsum(counts)]), counts > 0

    def rows(self, company: int | None) -> Array:
        return self._rows[:0] if company is None else self._rows[self._starts[company] : self._starts[company + 1]]
