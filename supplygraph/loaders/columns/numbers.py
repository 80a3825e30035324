"""This module parses numbers. Whether a comma is a decimal mark is decided for a whole column."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from supplygraph.domain.dealings import Amount
from supplygraph.loaders.cells import PLAIN_SIGNS, Number
from supplygraph.loaders.columns import currencies
from supplygraph.support.context import check_cancelled

MARKS = ("point", "comma")
_POINT, _COMMA = MARKS[:1], MARKS[1:]
_PLAIN = re.compile(r"(-?)((?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4}(?=\.))(\.\d\d?)?)", re.ASCII)
"""This matches the commonest forms, `1200` and `1,200.50`, which are worth a shortcut."""
_GAPS = " '\u2019\u00a0\u202f\u2009"
_GAP = f"[{_GAPS}]"
_SIGNS = PLAIN_SIGNS | dict.fromkeys(range(0x2010, 0x2016), ord("-"))  # the hyphens and dashes
_WRITTEN = re.compile(
    rf"(?P<a>[-+(]?)\s*(?P<before>{currencies.PATTERN})?\s*(?P<b>[-+(]?)\s*"
    rf"(?P<digits>[.,]?\d(?:[.,]?\d|{_GAP}\d)*(?:[eE][-+]?\d\d?)?)(?P<no_cents>[.,]--?|/-|\.)?"
    rf"\s*(?P<c>\)?)\s*(?P<after>{currencies.PATTERN})?\s*(?P<d>[-)]?)(?P<side>(?i:CR|DR))?\.?"
)
_SHAPES = {
    mark: re.compile(
        rf"(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(({group}|{_GAP})\d{{3}}){{1,4}}|[1-9]\d?({group}\d\d)+{group}\d{{3}})?"
        rf"({decimal}\d+)?([eE][-+]?\d\d?)?",
        re.ASCII,
    )
    for mark, group, decimal in (("point", ",", r"\."), ("comma", r"\.", ","))
}
_TO_PYTHON = {"point": str.maketrans("", "", _GAPS + ","), "comma": str.maketrans(",", ".", _GAPS + ".")}


class ParsedNumber(NamedTuple):
    digits: str
    negative: bool
    marks: tuple[str, ...]
    """These are the decimal marks with which the digits can be read."""
    currency: str = ""
    """This is the currency's sign or code, as it was written."""
    side: str = ""
    """This is `CR` for a credit, which is negative, and `DR` for a debit."""

    def value(self, mark: str) -> Amount:
        text = self.digits.translate(_TO_PYTHON[mark])
        number = int(text) if text.isdigit() else float(text)
        return -number if self.negative and number else number


@dataclass
class NumberColumn:
    """This holds the distinct cells of one column, parsed as numbers where they can be."""

    parsed: dict[str, ParsedNumber] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    """These cells are not numbers under either decimal mark."""

    @classmethod
    def of(cls, cells: Iterable[str], most_others: int | None = None) -> Self:
        """Parse the cells, but stop once more than `most_others` of them are not numbers."""
        column = cls()
        for index, cell in enumerate(dict.fromkeys(cells)):
            if index % 10_000 == 0:
                check_cancelled()
            if number := parse(cell):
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
        return {n.marks[0]: cell for cell, n in self.parsed.items() if len(n.marks) == 1 and type(cell) is not Number}

    @property
    def ambiguous(self) -> str | None:
        """Return a cell such as `1,200`, whose value depends on the decimal mark, or None."""
        either = ((cell, number.digits) for cell, number in self.parsed.items() if len(number.marks) == 2)
        return next((cell for cell, digits in either if "." in digits or "," in digits), None)

    def values(self, mark: str) -> dict[str, Amount]:
        """Return each cell's value, all as integers or all as floats. A cell that cannot have this mark is left out."""
        found = {
            cell: number.value("point" if type(cell) is Number else mark)
            for cell, number in self.parsed.items()
            if mark in number.marks or type(cell) is Number
        }
        one_type = len(set(map(type, found.values()))) < 2
        return found if one_type else {cell: float(value) for cell, value in found.items()}


def parse(cell: str) -> ParsedNumber | None:
    """Return the parts of a number such as `(£1,200.50)`, or None if the cell is no number."""
    if plain := _PLAIN.fullmatch(cell):
        return ParsedNumber(plain[2], bool(plain[1]), _POINT if plain[3] else MARKS)
    match = _WRITTEN.fullmatch(cell if cell.isascii() else cell.translate(_SIGNS)) if len(cell) < 50 else None
    if not match:
        return None
    digits, currency, side = match["digits"], match["before"] or match["after"] or "", (match["side"] or "").upper()
    signs = "".join(match.group("a", "b", "c", "d"))
    if signs not in ("", "+", "-", "()") or (currency and not currencies.is_known(currency)):
        return None
    marks = tuple(mark for mark in MARKS if _SHAPES[mark].fullmatch(digits))
    if len(marks) == 2:
        marks = _POINT if isinstance(cell, Number) else _marks_shown(digits, currency, match["no_cents"] or "")
    return ParsedNumber(digits, signs in ("-", "()") or side == "CR", marks, currency, side) if marks else None


def _marks_shown(digits: str, currency: str, no_cents: str) -> tuple[str, ...]:
    """Narrow down the marks of digits such as `1.200` by what is written round them."""
    if no_cents in (",-", ",--") and "," not in digits:
        return _COMMA
    if no_cents in (".-", ".--") and "." not in digits:
        return _POINT
    # `$1,200` is always twelve hundred, but `$15.000` may be fifteen thousand pesos.
    grouped = "," in digits and (currency in ("£", "$", "₹") or currency.startswith("Rs"))
    return _POINT if grouped or (currency == "£" and "." in digits) else MARKS
