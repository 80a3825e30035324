"""This module parses one date. The order of day, month and year is decided elsewhere, for a whole column."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from supplygraph.loaders.cells import PLAIN_SIGNS, is_no_value

ORDERS = ("dmy", "mdy", "ymd")
_TIME = re.compile(
    r"(?:T|,? +)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[AaPp][Mm])?\s*(?:[A-Z]{1,4})?\s*(?:[-+]\d\d?(?::?\d\d)?)?$"
)
_ZEROS = re.compile(r"0[-0/.: ]*")
_YEAR = re.compile(r"(1[89]\d\d|2[01]\d\d|9999)(?:\.0)?")
_SERIAL = re.compile(r"([2-6]\d{4})(?:\.\d+)?")
_YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|(?:19|20)\d{6}")
_ANY_ORDER = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d?)")
_MONTH = re.compile(r"\d{4}[-/]\d\d|\d\d?[-/]\d{4}|([^\W\d]{3,9})\.?[-/ ',]+(\d{4}|\d\d)")
_NAMED = re.compile(
    r"(?:[^\W\d]{3,9},? )?(\d\d?(?:st|nd|rd|th)?[-/ ]*[^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d\d?(?:st|nd|rd|th)?)"
    r"[-/ ,]*(\d{4}|\d\d)"
)
_EXCEL_EPOCH, _EXCEL_1904_EPOCH = date(1899, 12, 30), date(1904, 1, 1)


class DateSpan(NamedTuple):
    """A span is the days that a cell names: one day, or the whole of a month or a year."""

    first: date
    last: date
    short_year: bool = False
    """This is true if the year had two digits, so that its century is a guess."""

    def as_iso(self) -> int | str:
        """Return the span as 2025, "2025-06" or "2025-06-03"."""
        if self.first.month != self.last.month:
            return self.first.year
        return self.first.isoformat()[: 10 if self.first == self.last else 7]


def without_time(cell: str) -> str:
    """Return a cell's date as it was written, without any time of day or zone. The functions below take this."""
    return _TIME.sub("", cell) if ":" in cell and len(cell) < 60 else cell


def is_no_date(cell: str) -> bool:
    """Say whether a cell is a way to write "no date", such as `n/a` or `00.00.0000`."""
    return is_no_value(cell) or bool(_ZEROS.fullmatch(cell))


def orders_of(text: str) -> tuple[str, ...]:
    """Return the orders in which a text is a date."""
    return tuple(order for order in ORDERS if read(text, order))


@lru_cache(maxsize=65536)
def read(text: str, order: str, *, from_1904: bool = False) -> DateSpan | None:
    """Return the days that a text names, or None if it is no date in this order."""
    epoch = _EXCEL_1904_EPOCH if from_1904 else _EXCEL_EPOCH
    try:
        return _span(text.translate(PLAIN_SIGNS), order, epoch) if len(text) < 50 else None
    except (ValueError, OverflowError):
        return None


def _span(text: str, order: str, epoch: date) -> DateSpan | None:
    year = ""
    if match := _YEAR.fullmatch(text):
        return DateSpan(date(int(match[1]), 1, 1), date(int(match[1]), 12, 31))
    if match := _SERIAL.fullmatch(text):
        day = epoch + timedelta(int(match[1]))
    elif _YEAR_FIRST.fullmatch(text):
        day = _parse(text, yearfirst=True)
    elif match := _ANY_ORDER.fullmatch(text):
        parts = dict(zip(order, match.groups(), strict=True))
        if len(year := parts["y"]) < 2 or len(parts["d"]) > 2:
            return None
        day = date(parser.parserinfo().convertyear(int(year)), int(parts["m"]), int(parts["d"]))
    elif match := _MONTH.fullmatch(text):
        first = _parse(f"1 {match[1]} {match[2]}", dayfirst=True) if match[1] else _parse(text)
        return DateSpan(first, first.replace(day=monthrange(first.year, first.month)[1]), len(match[2] or "") == 2)
    elif match := _NAMED.fullmatch(text):
        day, year = _parse(f"{match[1]} {match[2]}", dayfirst=True), match[2]
    else:
        return None
    return DateSpan(day, day, len(year) == 2)


def _parse(text: str, *, dayfirst: bool = False, yearfirst: bool = False) -> date:
    return parser.parse(text, default=datetime(1900, 1, 1), dayfirst=dayfirst, yearfirst=yearfirst).date()
