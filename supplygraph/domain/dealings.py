"""Dealings, which are the rows of a ledger, and the totals and dates that an edge shows of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

DEALING_PROPERTIES = ("amount", "dates", "amounts", "since", "until")
Amount = int | float
Value = str | int | float | bool | tuple[str, ...]
"""The value of a detail. A list of texts is a tuple, so that a dealing can be hashed."""
Details = tuple[tuple[str, Value], ...]


class Dealing(NamedTuple):
    """A payment has `paid`. A contract has a period, of which either end may be missing."""

    amount: Amount | None = None
    paid: date | None = None
    start: date | None = None
    end: date | None = None
    currency: str = ""
    """The ISO code of the currency that `amount` was stated in, or "" where none was stated."""
    category: str = ""
    details: Details = ()
    """The row's other cells that are not blank, as (property name, value), sorted by name."""

    @property
    def day(self) -> date | None:
        return self.paid or self.start


SourceDealings = Sequence[Sequence[Dealing]]
"""One source's dealings with one pair, file by file."""


def summarise(sources: Sequence[SourceDealings]) -> dict[str, Any]:
    """An edge's properties. The sources come latest last."""
    summary, counted = _period(_every(sources)), _counted(sources)
    if (amount := total(dealing.amount for dealing in counted)) is not None:
        summary["amount"] = amount
    if payments := sorted((d.day, d.amount) for d in counted if d.day and d.amount is not None):
        kind = int if all(type(amount) is int for _, amount in payments) else float  # a list holds one type
        summary |= {"dates": [day for day, _ in payments], "amounts": [kind(amount) for _, amount in payments]}
    return summary


class Window(NamedTuple):
    """`--as-of` and `--since`."""

    as_of: date
    since: date = date.min

    def has(self, dealing: Dealing) -> bool:
        """A contract that still runs is not before `since`, whenever it began."""
        begun, ended = (dealing.day or date.min) <= self.as_of, (dealing.end or date.max) < self.as_of
        return begun and not ended and (dealing.paid or date.max) >= self.since

    def left_of(self, sources: Sequence[SourceDealings]) -> list[Dealing] | None:
        """The dealings that count; None if the edge does not."""
        every = _every(sources)
        if _period(every).get("until", date.max) < self.as_of:
            return None
        unpriced = [d for d in every if d.amount is None and (d.day or d.end)]
        counted = _counted(sources) + unpriced
        return list(filter(self.has, counted)) or (None if counted else [])


def _every(sources: Sequence[SourceDealings]) -> list[Dealing]:
    return [dealing for files in sources for file in files for dealing in file]


def _counted(sources: Sequence[SourceDealings]) -> list[Dealing]:
    """The dealings whose amounts make the total."""
    dated: dict[tuple[date, Amount], list[Dealing]] = {}
    for files in sources:
        # Two sources that list one payment mean the same payment; two rows of one source mean two.
        payments: dict[tuple[date, Amount], list[Dealing]] = {}
        for dealing in _every([files]):
            if dealing.day and dealing.amount is not None:
                payments.setdefault((dealing.day, dealing.amount), []).append(dealing)
        dated |= {key: rows for key, rows in payments.items() if len(rows) > len(dated.get(key, ()))}
    # An undated amount is most likely a total of those payments, unless it is a row among them with a blank date.
    undated = (
        [d for file in files if not dated or _has_payments(file) for d in file if not d.day and d.amount is not None]
        for files in reversed(sources)
    )
    return [dealing for rows in dated.values() for dealing in rows] + next(filter(None, undated), [])


def total(amounts: Iterable[Amount | None]) -> Amount | None:
    """Added as they were written, so that 0.1 and 0.2 make 0.3."""
    given = [amount for amount in amounts if amount is not None]
    if all(type(amount) is int for amount in given) and abs(whole := sum(given)) < 2**63:
        return whole if given else None
    return float(sum(Decimal(repr(amount)) for amount in given))


def behind(properties: dict[str, Any]) -> tuple[Dealing, ...]:
    """Dealings that give an exported edge its properties again; none if they have been edited out of shape."""
    shown = {name: properties[name] for name in DEALING_PROPERTIES if name in properties}
    try:
        rows = [Dealing(a, day) for day, a in zip(shown.get("dates", ()), shown.get("amounts", ()), strict=True)]
        listed = total(row.amount for row in rows)
        if shown.get("amount") != listed:
            rows.append(Dealing(total([shown["amount"], -(listed or 0)])))
        for dealings in (rows, [*rows, Dealing(start=shown.get("since"), end=shown.get("until"))]):
            days = (day for dealing in dealings for day in dealing[1:] if day is not None)
            if all(type(day) is date for day in days) and summarise([[dealings]]) == shown:
                return tuple(dealings)
    except (TypeError, ValueError, KeyError, ArithmeticError):
        pass
    return ()


def _has_payments(file: Sequence[Dealing]) -> bool:
    return any(dealing.day and dealing.amount is not None for dealing in file)


def _period(dealings: list[Dealing]) -> dict[str, Any]:
    period = {}
    if days := [day for dealing in dealings for day in (dealing.paid, dealing.start) if day]:
        period["since"] = min(days)
    if ends := [dealing.end for dealing in dealings if dealing.end]:
        last = max(ends)
        if not any(d.start or (d.paid and d.paid > last) for d in dealings if not d.end):
            period["until"] = last
    return period
