"""Years, months and dates as they are typed in an option or left in a property."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import Any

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


def asked_days(as_of: Day, since: Day) -> tuple[date, date | None]:
    """Return the last day that counts, and the first if one was asked for. For `all` that is `date.min`."""
    last = date.today() if as_of is None else last_day("as_of", as_of)
    if since is None or str(since).strip().lower() == "all":
        return last, None if since is None else date.min
    if not (first := day_of(since)):
        raise InputError(f"Cannot read {spell('since')} {since!r}. Write it like 2025-06-30, 2025-06, 2025 or all.")
    if first > last:
        raise InputError(f"{spell('since', str(first))} is after {last}, so no payment would count.")
    return last, first
