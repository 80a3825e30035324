"""Dealings, which are the rows of a ledger, and the totals and dates that an edge shows of them."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

DEALING_PROPERTIES = ("amount", "currency", "dates", "amounts", "categories", "since", "until")
Amount = int | float
Value = str | int | float | bool | tuple[str, ...]
"""The value of a detail. A list of texts is a tuple, so that a dealing can be hashed."""
Details = tuple[tuple[str, Value], ...]


class Dealing(NamedTuple):
    """A payment has the day on which it was `paid`. A contract has a start, an end or both. Any other is undated."""

    amount: Amount | None = None
    """This is the amount as it was stated."""
    paid: date | None = None
    start: date | None = None
    end: date | None = None
    currency: str = ""
    """This is the ISO code of the currency that `amount` was stated in, or "" where none was stated."""
    category: str = ""
    details: Details = ()
    """These are the row's other cells that are not blank, as (property name, value), sorted by name."""
    converted: Amount | None = None
    """This is the amount in the graph's currency and unit, if those differ from the stated ones."""

    @property
    def day(self) -> date | None:
        return self.paid or self.start

    @property
    def value(self) -> Amount | None:
        """Return the amount in the graph's currency and unit."""
        return self.amount if self.converted is None else self.converted


def amounts_shown(dealings: Sequence[Dealing], currency: str) -> dict[str, Any]:
    """Return the properties in which an edge shows the money of its dealings."""
    if (amount := total(dealing.value for dealing in dealings)) is None:
        return {}
    shown: dict[str, Any] = {"amount": amount, "currency": currency} if currency else {"amount": amount}
    if payments := sorted((d.day, d.value, d.category) for d in dealings if d.day and d.value is not None):
        dates, amounts, categories = map(list, zip(*payments, strict=True))
        whole = all(type(amount) is int for amount in amounts)  # a list holds one type
        shown |= {"dates": dates, "amounts": amounts if whole else list(map(float, amounts)), "categories": categories}
    return shown


def dates_shown(dealings: Sequence[Dealing]) -> dict[str, date]:
    """Return an edge's `since`, and its `until` unless a dealing is still open or was paid after the last end."""
    shown = {}
    if days := [day for dealing in dealings for day in (dealing.paid, dealing.start) if day]:
        shown["since"] = min(days)
    if ends := [dealing.end for dealing in dealings if dealing.end]:
        last = max(ends)
        if not any(d.start or (d.paid and d.paid > last) for d in dealings if not d.end):
            shown["until"] = last
    return shown


def total(amounts: Iterable[Amount | None]) -> Amount | None:
    """Add amounts as they were written, so that 0.1 and 0.2 make 0.3. Return None if there is none."""
    given = [amount for amount in amounts if amount is not None]
    if all(type(amount) is int for amount in given) and abs(whole := sum(given)) < 2**63:
        return whole if given else None
    return float(sum(map(Decimal, map(repr, given))))


def behind(properties: dict[str, Any]) -> tuple[Dealing, ...]:
    """Return dealings that give an exported edge its properties again, or none if they were edited out of shape."""
    shown = {name: properties[name] for name in DEALING_PROPERTIES if name in properties}
    currency = shown.pop("currency", "") if "amount" in shown else ""
    if not isinstance(currency, str) or not (len(currency) == 3 and currency.isupper()):
        currency = ""
    try:
        dates = shown.get("dates", ())
        if dates:
            shown.setdefault("categories", [""] * len(dates))  # format 2 had none
        columns = zip(dates, shown.get("amounts", ()), shown.get("categories", ()), strict=True)
        rows = [Dealing(amount, day, currency=currency, category=str(category)) for day, amount, category in columns]
        listed = total(row.amount for row in rows)
        if shown.get("amount") != listed:
            rows.append(Dealing(total([shown["amount"], -(listed or 0)]), currency=currency))
        start, end = shown.get("since"), shown.get("until")
        contract = [rows[0]._replace(paid=None, start=start, end=end)] if len(rows) == 1 and end else rows
        for dealings in (rows, contract, [*rows, Dealing(start=start, end=end)]):
            days = (
                day for dealing in dealings for day in (dealing.paid, dealing.start, dealing.end) if day is not None
            )
            if all(type(day) is date for day in days) and amounts_shown(dealings, "") | dates_shown(dealings) == shown:
                return tuple(dealings)
    except (TypeError, ValueError, KeyError, ArithmeticError):
        pass
    return ()
