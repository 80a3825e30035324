"""Every dealing that counts, as parallel arrays. Spend and risk are both worked out from this one table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from supplygraph.domain.conditions import Condition
from supplygraph.domain.dealings import Amount
from supplygraph.domain.money import Denomination

Array = NDArray[Any]
NO_DAY = 0
ROW_ARRAYS = ("seller", "buyer", "units", "paid", "start", "end", "month", "edited", "overruled", "from_format_2")


class CodedColumn(NamedTuple):
    """A column with few distinct values. Each row holds a place in `values`."""

    codes: Array
    values: Sequence[Any]

    def where(self, test: Callable[[Any], bool]) -> Array:
        return np.array(list(map(test, self.values)), dtype=bool)[self.codes]


class Period(NamedTuple):
    """Payments count from `first` to `last`, and contracts if they are running on `as_of`."""

    first: date | None
    """This is None if there is no dated payment at all."""
    last: date
    as_of: date

    @property
    def bounds(self) -> dict[str, date] | None:
        return {"from": self.first, "to": self.last} if self.first else None

    def before(self) -> "Period":
        """Return the period of equal length that ends the day before this one begins."""
        start = self.first or self.last
        last = date.fromordinal(max(start.toordinal() - 1, 1))
        if self.months:
            return Period(first_day(month_of(start) - self.months), last, last)
        return Period(date.fromordinal(max(2 * start.toordinal() - self.last.toordinal() - 1, 1)), last, last)

    @property
    def months(self) -> int:
        """Return the number of months, or 0 if the period does not consist of whole ones."""
        whole = self.first and self.first.day == 1 and self.last == last_day(month_of(self.last))
        return month_of(self.last) - month_of(self.first) + 1 if self.first and whole else 0


@dataclass(frozen=True)
class DealingTable:
    """A supply edge with no dealing has one row too, which is undated and has the edge's amount if it has one."""

    ids: Sequence[str]
    names: Sequence[str]
    denomination: Denomination
    decimals: int
    seller: Array
    buyer: Array
    units: Array
    """This is the amount times 10 ** `decimals`, or NaN. It is a whole number, so sums are exact."""
    paid: Array
    start: Array
    end: Array
    """These three are ordinals of days, or `NO_DAY`."""
    month: Array
    """This numbers the month of the payment or of the contract's start, as `month_of` does, or is -1."""
    edited: Array
    """This says whether the user has changed the `amount` of the row's edge, which the row does not follow."""
    overruled: Array
    """This says whether a verdict denies the row's edge."""
    from_format_2: Array
    columns: Mapping[str, CodedColumn]
    """This has `category`, `sources`, and the properties that the table was made with, by name in lower case."""
    unfinished: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each source that is only partly written, this has the files concerned."""

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.ids)}

    def name_of(self, id_: str) -> str:
        return self.names[self.row_of[id_]]

    def companies(self, ids: Iterable[str]) -> Array:
        """Say for each of the table's companies whether it is among `ids`."""
        chosen = np.zeros(len(self.ids), dtype=bool)
        chosen[[self.row_of[id_] for id_ in ids if id_ in self.row_of]] = True
        return chosen

    def amount(self, units: float) -> Amount:
        return int(units) / 10**self.decimals if self.decimals else int(units)

    def total(self, rows: Array) -> Amount | None:
        """Return the sum of some rows' amounts, or None if none of them has one."""
        units = self.units[rows]
        return None if np.isnan(units).all() else self.amount(np.nansum(units))

    def passing(self, conditions: Iterable[Condition]) -> Array:
        """Say which rows pass all the conditions. A blank differs from any value, so `!=` drops no money unasked."""
        rows = np.ones(len(self.seller), dtype=bool)
        for condition in conditions:
            blank = "" if condition.operator == "!=" else None
            column = self.columns[condition.key.lower()]
            rows &= np.array([condition.holds(blank if v is None else v) for v in column.values], bool)[column.codes]
        return rows

    def within(self, period: Period) -> Array:
        """Say which rows count in a period: its payments, the contracts that are running, and all that is undated."""
        first, last, as_of = (day.toordinal() for day in (period.first or date.min, period.last, period.as_of))
        running = (self.start <= as_of) & ((self.end == NO_DAY) | (self.end >= as_of))
        return np.asarray(np.where(self.paid == NO_DAY, running, (self.paid >= first) & (self.paid <= last)))

    def period(self, as_of: date, since: date | None, subject: Array | None = None) -> Period:
        """Choose the period. `subject` marks the rows of the company that is asked about, if there is one.

        By default it is the latest twelve months that end with a month with a payment, and that hold at least a
        tenth as many payments as the busiest twelve. So a few stray dates do not carry it off.
        """
        paid = (self.paid != NO_DAY) & (self.paid <= as_of.toordinal())
        if subject is not None and (paid & subject).any():
            paid &= subject
        if since and since != date.min and (self.paid != NO_DAY).any():
            return Period(since, as_of, as_of)
        if not paid.any():
            return Period(None, as_of, as_of)
        if since:
            return Period(date.fromordinal(int(self.paid[(self.paid != NO_DAY)].min())), as_of, as_of)
        monthly = np.bincount(self.month[paid])
        yearly = np.convolve(monthly, np.ones(12, dtype=np.int64))[: len(monthly)]
        month = int(np.flatnonzero((monthly > 0) & (yearly * 10 >= yearly.max()))[-1])
        return Period(first_day(month - 11), min(last_day(month), as_of), as_of)

    @cached_property
    def dated_by_year(self) -> bool:
        """Say whether every payment is on 1 January, as it is when a file gives only years."""
        days = np.flatnonzero(np.bincount(self.paid)[1:]) + 1
        return len(days) > 0 and all(date.fromordinal(day).timetuple().tm_yday == 1 for day in days.tolist())


def by_first_appearance(codes: Array) -> tuple[Array, Array]:
    """Number some codes from 0 in the order in which they first appear. Return the new codes, and each one's old."""
    first = np.full(int(codes.max(initial=-1)) + 1, len(codes))
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    old = np.argsort(first, kind="stable")
    return np.argsort(old).astype(codes.dtype)[codes], old[: np.count_nonzero(first < len(codes))]


def month_of(day: date) -> int:
    return day.year * 12 + day.month - 1


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1) if month >= 12 else date.min


def last_day(month: int) -> date:
    return date.fromordinal(first_day(month + 1).toordinal() - 1) if month < month_of(date.max) else date.max
