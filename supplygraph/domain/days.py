"""Years, months and dates as they are typed in an option or left in a property."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import Any

from supplygraph.domain.dealings import Window
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

Day = str | int | date | None
"""A date, or an ISO year, month or date."""


@lru_cache(maxsize=256)
def days_of(text: str) -> tuple[date, date] | None:
    """Return the first and last day of an ISO year, month or date."""
    match = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", text.strip())
    if not match:
        return None
    year, month, day = (int(part) if part else None for part in match.groups())
    try:
        first = date(year or 0, month or 1, day or 1)
    except ValueError:
        return None
    return first, first.replace(month=month or 12, day=day or monthrange(first.year, month or 12)[1])


def day_of(item: Any, *, last: bool = False) -> date | None:
    """Return a value as a date. A year or a month gives its first day, or its `last`."""
    if isinstance(item, date):
        return date(item.year, item.month, item.day)
    return span[last] if item is not None and (span := days_of(str(item)[:10])) else None


def last_day(option: str, given: Day) -> date:
    if not (day := day_of(given, last=True)):
        raise InputError(f"Cannot read {spell(option)} {given!r}. Write it like 2025-06-30, 2025-06 or 2025.")
    return day


def window(as_of: Day, since: Day = None) -> Window:
    if since is not None:
        last_day("since", since)
    chosen = Window(date.today() if as_of is None else last_day("as_of", as_of), day_of(since) or date.min)
    if chosen.since > chosen.as_of:
        raise InputError(f"{spell('since', str(chosen.since))} is after {chosen.as_of}, so no payment would count.")
    return chosen
