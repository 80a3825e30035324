"""Exchange rates: the user's own, and otherwise the reference rates of the European Central Bank (ECB)."""

import math
from bisect import bisect_right
from collections import defaultdict
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from supplygraph.loaders.columns import currencies
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.formats import read_tables
from supplygraph.loaders.options import ReadOptions
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

_FIX = "It needs the columns currency and rate, and may have date."


class ExchangeRates:
    def __init__(self, path: Path | None = None, date_order: str | None = None) -> None:
        """A rate in the file at `path` is what one unit of its currency is worth in the graph's."""
        self._path, self._given = path, _read(path, date_order) if path else {}
        self.used: dict[str, str] = {}
        """This says for each currency that was converted where its rates came from."""
        self._known: dict[tuple[str, str, date | None], float] = {}

    def has(self, currency: str, to: str) -> bool:
        return currency == to or currency in self._given or {currency, to} <= _ecb().currencies

    def rate(self, currency: str, to: str, day: date | None) -> float:
        """Return the rate on a day. Without a day, or for one after the last rate, return the latest."""
        if (key := (currency, to, day)) not in self._known:
            self._known[key] = self._look_up(currency, to, day or date.max)
        return self._known[key]

    def _look_up(self, currency: str, to: str, day: date) -> float:
        if given := self._given.get(currency):
            rate = given[max(0, bisect_right(given, (day, math.inf)) - 1)][1]
            if currency not in self.used and {currency, to} <= _ecb().currencies:
                self._check_direction(currency, to, rate, _ecb().convert(1, currency, to, day))
            self.used[currency] = str(self._path)
            return rate
        if not self.has(currency, to):
            raise InputError(
                f"There is no rate from {currency} to {to}, so nothing was loaded. Give {spell('rates')} a table with "
                f"the columns currency and rate, which says what one {currency} is worth in {to}."
            )
        self.used[currency] = "the ECB's reference rates"
        return float(_ecb().convert(1, currency, to, day))

    def _check_direction(self, currency: str, to: str, rate: float, reference: float) -> None:
        if abs(math.log(rate / reference)) > 1 and abs(math.log(rate * reference)) < 0.5:
            raise InputError(
                f"{self._path}: the rate {rate:g} for {currency} seems to be the wrong way round. Give what one "
                f"{currency} is worth in {to}, which is about {reference:.3g}."
            )


def _read(path: Path, date_order: str | None) -> dict[str, list[tuple[date, float]]]:
    options = ReadOptions(date_order=date_order)
    table = read_tables(path, options)[0]
    code_column, rate_column = table.find(["currency", "code", "currencycode"]), table.find(["rate", "exchangerate"])
    if not code_column or not rate_column:
        raise table.missing("rates", _FIX)
    date_column = table.find(["date", "month", "year"])
    days = Columns(table, options).dates(date_column) if date_column else {}
    if days is None:
        raise InputError(f"{table.name}: cannot read the dates in {date_column!r}. Write them like 2025-06-30.")
    rates: dict[str, dict[date, float]] = defaultdict(dict)
    for row in table.rows:
        try:
            code, rate = currencies.code(row.cells[code_column]), float(row.cells[rate_column].replace(",", "."))
        except ValueError:
            code, rate = None, 0
        if not code or not 0 < rate < math.inf:
            raise InputError(f"{table.at(row)}: give an ISO code such as JPY, and a rate above 0 such as 0.0052.")
        span = days.get(row.cells[date_column]) if date_column else None
        if rates[code].setdefault(span[0] if span else date.min, rate) != rate:
            raise InputError(f"{table.at(row)}: an earlier row has another rate for {code} on that date. Keep one.")
    return {code: sorted(by_day.items()) for code, by_day in rates.items()}


@cache
def _ecb() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter(
        fallback_on_wrong_date=True, fallback_on_missing_rate=True, fallback_on_missing_rate_method="last_known"
    )
