"""This module parses numbers. Whether a comma is a decimal mark is decided for a whole column."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from babel import numbers

from supplygraph.domain.dealings import Amount
from supplygraph.loaders.cells import PLAIN_SIGNS, Number

MARKS = ("point", "comma")
_LOCALES = {"point": "en_US", "comma": "de_DE"}
_GAP = "[ '\u2019\u00a0\u202f\u2009]"
_CURRENCY = r"(?:[A-Z]{0,3}[$£€¥₹₩₽₺₪฿]|[A-Z]{3}|kr\.?|zł|Kč)"
_WRITTEN = re.compile(
    rf"(?P<a>[-+(]?)\s*(?P<before>{_CURRENCY})?\s*(?P<b>[-(]?)\s*(?P<digits>[.,]?\d(?:[\d.,]|{_GAP}\d)*(?:[eE][-+]?\d\d?)?)"
    rf"\s*(?P<c>\)?)\s*(?P<after>{_CURRENCY})?\s*(?P<d>[-)]|CR|DR)?"
)
_SHAPES = {
    mark: re.compile(
        rf"(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(({group}|{_GAP})\d{{3}}){{1,4}}|[1-9]\d?({group}\d\d)+{group}\d{{3}})?"
        rf"({decimal}\d+)?([eE][-+]?\d\d?)?",
        re.ASCII,
    )
    for mark, group, decimal in (("point", ",", r"\."), ("comma", r"\.", ","))
}


class _ParsedNumber(NamedTuple):
    digits: str
    negative: bool
    currency: str
    marks: tuple[str, ...]
    """These are the decimal marks with which the digits can be read."""


@dataclass
class NumberColumn:
    """This holds the distinct cells of one column, parsed as numbers where they can be."""

    parsed: dict[str, _ParsedNumber] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    """These cells are not numbers under either decimal mark."""

    @classmethod
    def of(cls, cells: Iterable[str], most_others: int | None = None) -> NumberColumn:
        column = cls()
        for cell in dict.fromkeys(cells):
            if number := _parse(cell):
                column.parsed[cell] = number
            else:
                column.others.append(cell)
                if most_others is not None and len(column.others) > most_others:
                    break
        return column

    @property
    def currencies(self) -> set[str]:
        return {number.currency for number in self.parsed.values()} - {""}

    @property
    def unambiguous(self) -> dict[str, str]:
        """Return, for each decimal mark, a cell that can be read with that mark only."""
        texts = ((cell, number) for cell, number in self.parsed.items() if not isinstance(cell, Number))
        return {number.marks[0]: cell for cell, number in texts if len(number.marks) == 1}

    @property
    def ambiguous(self) -> str | None:
        """Return a cell such as `1,200`, whose value depends on the decimal mark, or None."""
        either = (cell for cell, number in self.parsed.items() if len(number.marks) == 2)
        return next((cell for cell in either if re.search("[.,]", self.parsed[cell].digits)), None)

    def values(self, mark: str) -> dict[str, Amount]:
        """Return each cell's value, all as integers or all as floats. A cell that cannot have this mark is left out."""
        found = {}
        for cell, number in self.parsed.items():
            if isinstance(cell, Number) or mark in number.marks:
                value = _value(number.digits, "point" if isinstance(cell, Number) else mark)
                found[cell] = -value if number.negative else value
        whole = all(type(value) is int for value in found.values())
        return found if whole else {cell: float(value) for cell, value in found.items()}


def _parse(cell: str) -> _ParsedNumber | None:
    match = _WRITTEN.fullmatch(cell.translate(PLAIN_SIGNS)) if len(cell) < 50 else None
    if not match:
        return None
    currency, signs = match["before"] or match["after"] or "", "".join(match[part] or "" for part in "abcd")
    if currency.isupper() and currency.isalpha() and currency not in _currency_codes():
        return None
    if signs not in ("", "+", "-", "()", "CR", "DR"):
        return None
    marks = tuple(mark for mark in MARKS if _SHAPES[mark].fullmatch(match["digits"]))
    if isinstance(cell, Number) or (currency in ("£", "$") and "point" in marks):
        marks = marks[:1]
    return _ParsedNumber(match["digits"], signs in ("-", "()", "CR"), currency, marks) if marks else None


def _value(digits: str, mark: str) -> Amount:
    if digits.isdigit():
        return int(digits)
    number = numbers.parse_decimal(re.sub(_GAP, "", digits), locale=_LOCALES[mark])
    return int(number) if number.as_tuple().exponent == 0 else float(number)


@cache
def _currency_codes() -> set[str]:
    return numbers.list_currencies()
