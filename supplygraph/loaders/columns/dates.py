"""This module parses one date. The order of day, month and year is decided elsewhere, for a whole column."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from supplygraph.loaders.cells import PLAIN_SIGNS

ORDERS = ("dmy", "mdy")
_TIME = r"(?:[T ]\s*\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[AaPp][Mm])?\s*(?:Z|UTC|[-+]\d\d:?\d\d)?)?"
_YEAR = re.compile(r"(1[89]\d\d|2[01]\d\d|9999)(?:\.0)?")
_SERIAL = re.compile(r"([2-6]\d{4})(?:\.\d+)?")
_YEAR_FIRST = re.compile(rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?:19|20)\d{{6}}){_TIME}")
_EITHER_ORDER = re.compile(rf"((\d\d?)[-/.] ?(\d\d?)[-/.] ?(?:\d{{4}}|\d\d)){_TIME}")
_MONTH = re.compile(r"\d{4}[-/]\d\d|\d\d?[-/]\d{4}|([^\W\d]{3,9})\.?[-/ ',]+(\d{4}|\d\d)")
_NAMED = re.compile(
    rf"(?:[^\W\d]{{3,9}},? )?(\d\d?(?:st|nd|rd|th)?[-/ ]*[^\W\d]{{3,9}}\.?|[^\W\d]{{3,9}}\.? \d\d?(?:st|nd|rd|th)?)"
    rf"[-/ ,]*(\d{{4}}|\d\d){_TIME}"
)
_EXCEL_EPOCH = date(1899, 12, 30)


class DateSpan(NamedTuple):
    """A span is the days that a cell names: one day, or the whole of a month or a year."""

    first: date
    last: date


@lru_cache(maxsize=65536)
def read(cell: str, order: str) -> DateSpan | None:
    """Return the days that a cell names, or None if it is no date in this order."""
    try:
        return _span(cell.translate(PLAIN_SIGNS), order) if len(cell) < 50 else None
    except (ValueError, OverflowError):
        return None


def _span(cell: str, order: str) -> DateSpan | None:
    if match := _YEAR.fullmatch(cell):
        return DateSpan(date(int(match[1]), 1, 1), date(int(match[1]), 12, 31))
    if match := _SERIAL.fullmatch(cell):
        day = _EXCEL_EPOCH + timedelta(int(match[1]))
    elif match := _YEAR_FIRST.fullmatch(cell):
        day = _parse(match[1], yearfirst=True)
    elif match := _EITHER_ORDER.fullmatch(cell):
        # dateutil takes the order as a hint, and would swap a month that is over 12.
        if int(match[3 if order == "dmy" else 2]) > 12:
            return None
        day = _parse(match[1].replace(" ", ""), dayfirst=order == "dmy")
    elif match := _MONTH.fullmatch(cell):
        first = _parse(f"1 {match[1]} {match[2]}", dayfirst=True) if match[1] else _parse(cell)
        return DateSpan(first, first.replace(day=monthrange(first.year, first.month)[1]))
    elif match := _NAMED.fullmatch(cell):
        day = _parse(f"{match[1]} {match[2]}", dayfirst=True)
    else:
        return None
    return DateSpan(day, day)


def _parse(text: str, *, dayfirst: bool = False, yearfirst: bool = False) -> date:
    return parser.parse(text, default=datetime(1900, 1, 1), dayfirst=dayfirst, yearfirst=yearfirst).date()
