"""Summing dealings by supplier, category, month or any other key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from supplygraph.analysis.dealing_table import Array, CodedColumn, DealingTable
from supplygraph.domain.dealings import total
from supplygraph.domain.names import fold
from supplygraph.domain.properties import listed
from supplygraph.domain.results import Result

NOT_KNOWN, OTHERS = "not known", "Others"
CALENDAR: dict[str, tuple[int, Callable[[int, int], str]]] = {
    "month": (1, lambda year, month: f"{year}-{month + 1:02}"),
    "quarter": (3, lambda year, month: f"{year}-Q{month // 3 + 1}"),
    "year": (12, lambda year, _: str(year)),
}
"""For each calendar key, this has its length in months and its label, given a year and a month from 0."""
_Sums = tuple[float, ...]
"""A group's units of money, and its numbers of priced dealings and of all dealings."""


@dataclass(frozen=True)
class SpendRow(Result):
    """The dealings that share a key."""

    key: list[str]
    """This has a text for each thing that was grouped by."""
    amount: float | None
    """This is None if the row's dealings have no amount."""
    share: float | None
    dealings: int
    suppliers: int
    buyers: int
    before: float | None = None
    """In a comparison, this is the amount in the period before, and `change` is `amount` less that."""
    change: float | None = None
    ids: tuple[str, ...] = ()
    """This is `key` as `dealings` takes it, with a company's id in place of its name. "Others" has none."""


class Grouping(NamedTuple):
    """A key for each of some rows of the table. If it is `ordered`, its codes are in the order to show them in."""

    codes: Array
    labels: Sequence[str]
    ordered: bool = False
    ids: Sequence[str] = ()
    """Where the labels are the names of companies, these are their ids."""


def by_value(column: CodedColumn) -> Grouping:
    """Group by a property. Values that differ only in case, accents or spacing are one, in their commonest spelling."""
    uses = np.bincount(column.codes, minlength=len(column.values))
    group_of, code_of, labels = np.zeros(len(uses), np.int32), dict[str, int](), list[str]()
    for place in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)].tolist():
        label = label_of(column.values[place]) or NOT_KNOWN
        group_of[place] = code_of.setdefault(fold(label), len(labels))
        labels += [label] if group_of[place] == len(labels) else []
    return Grouping(group_of[column.codes], labels)


def label_of(value: Any) -> str:
    return ", ".join(listed(list(value) if isinstance(value, tuple) else value)).strip()


def by_calendar(months: Array, key: str) -> Grouping:
    """Group by month, quarter or year. Undated rows, whose month is negative, come last."""
    length, label = CALENDAR[key]
    dated = months[months >= 0] // length
    first, last = (int(dated.min()), int(dated.max())) if len(dated) else (0, -1)
    labels = [label(*divmod(step * length, 12)) for step in range(first, last + 1)]
    return Grouping(np.where(months < 0, len(labels), months // length - first), [*labels, NOT_KNOWN], ordered=True)


class SpendSums:
    """The sums of some rows of the table, by one or more keys. `earlier` marks those of the period before."""

    def __init__(self, table: DealingTable, rows: Array, keys: Sequence[Grouping], earlier: Array | None) -> None:
        self._table, self._rows, self._keys, self._compares = table, rows, keys, earlier is not None
        self._now = np.ones(len(rows), dtype=bool) if earlier is None else ~earlier
        self._group, self._codes = _groups(keys)
        self._by_name = [_places_by_name(key, codes) for key, codes in zip(keys, self._codes, strict=True)]
        units, size = table.units[rows], len(self._codes[0])
        priced, units = ~np.isnan(units), np.nan_to_num(units)
        self._dealings, self._priced, self.units, self._before = (
            np.bincount(self._group, weights, size)
            for weights in (self._now, self._now & priced, units * self._now, units * ~self._now)
        )
        # An amount before is not known if there were dealings then, and none had one.
        self._dealings_before, self._priced_before = (
            np.bincount(self._group, weights, size) for weights in (~self._now, ~self._now & priced)
        )
        self._whole = float(self.units.sum())

    def rows(self, top: int | None, *, counts: bool = True) -> list[SpendRow]:
        """Return the groups in order. Beyond the `top` largest, the rest are one last row."""
        size = np.abs(self.units - self._before) if self._compares else self.units
        order = np.lexsort([*reversed(self._by_name), -size])
        shown, rest = order[:top], order[len(order) if top is None else top :]
        shown = shown[np.lexsort([-size[shown], *reversed(list(self._ranks(shown)))])]
        place = np.full(len(order), len(shown))
        place[shown] = np.arange(len(shown))
        sums = [np.bincount(place, column, len(shown) + 1).tolist() for column in self._columns()]
        ends = (
            self._distinct(place, end, len(shown) + 1) if counts else [0] * len(sums[0]) for end in ("seller", "buyer")
        )
        codes = list(zip(*(column[shown].tolist() for column in self._codes), strict=True))
        keys = [[key.labels[code] for key, code in zip(self._keys, row, strict=True)] for row in codes]
        keys += [[OTHERS] * len(self._keys)] if len(rest) else []
        ids = [tuple((key.ids or key.labels)[code] for key, code in zip(self._keys, row, strict=True)) for row in codes]
        now, before = zip(*sums[:3], strict=True), zip(*sums[3:], strict=True)
        return list(map(self._row, keys, now, before, *ends, [*ids, ()]))

    def _columns(self) -> tuple[Array, ...]:
        return self.units, self._priced, self._dealings, self._before, self._priced_before, self._dealings_before

    def _ranks(self, shown: Array) -> list[Array]:
        """A calendar is in order of time, and an outer key in order of size. A comparison sorts by the change."""
        ranks: list[Array] = []
        for key, codes, by_name in zip(self._keys[:-1], self._codes, self._by_name, strict=False):
            sums = np.bincount(codes, self.units - self._before)
            outer = np.abs(sums) if self._compares else sums
            ranks += [codes[shown]] if key.ordered else [-outer[codes[shown]], by_name[shown]]
        return [*ranks, self._codes[-1][shown]] if self._keys[-1].ordered and not self._compares else ranks

    def _distinct(self, place: Array, end: str, size: int) -> list[int]:
        companies = len(self._table.ids)
        pairs = np.sort((place[self._group] * companies + getattr(self._table, end)[self._rows])[self._now])
        counts: list[int] = np.bincount(
            pairs[np.diff(pairs, prepend=-1) > 0] // max(companies, 1), minlength=size
        ).tolist()
        return counts

    def _row(
        self, key: list[str], now: _Sums, before: _Sums, suppliers: int, buyers: int, ids: tuple[str, ...]
    ) -> SpendRow:
        amount, earlier = (
            self._table.amount(units) if priced or not dealings else None for units, priced, dealings in (now, before)
        )
        (units, _, dealings), earlier = now, earlier if self._compares else None
        share = round(units / self._whole, 6) if amount is not None and self._whole else None
        change = None if earlier is None or amount is None else total([amount, -earlier])
        return SpendRow(key, amount, share, int(dealings), suppliers, buyers, earlier, change, ids)


def _places_by_name(key: Grouping, codes: Array) -> Array:
    """Equal amounts go by name, so that their order does not depend on how the graph is stored."""
    used, places = np.unique(codes, return_inverse=True)
    names = [(key.labels[code], (key.ids or key.labels)[code]) for code in used.tolist()]
    return np.argsort(sorted(range(len(names)), key=names.__getitem__))[places]


def _groups(keys: Sequence[Grouping]) -> tuple[Array, list[Array]]:
    """Number the combinations of keys that occur. Return each row's number, and each combination's codes."""
    used = np.bincount(keys[0].codes, minlength=1) > 0
    group, codes = (np.cumsum(used) - 1)[keys[0].codes], [np.flatnonzero(used)]
    for key in keys[1:]:
        pairs, group = np.unique(group * len(key.labels) + key.codes, return_inverse=True)
        outer, inner = np.divmod(pairs, max(len(key.labels), 1))
        codes = [*(column[outer] for column in codes), inner]
    return group, codes
