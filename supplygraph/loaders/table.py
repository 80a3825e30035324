"""A text table is the content of a file or a sheet, as named columns of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from supplygraph.loaders import headers
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


class Row(NamedTuple):
    number: int
    """This is the row's number as a spreadsheet or an editor shows it."""
    cells: dict[str, str]


@dataclass(eq=False)
class TextTable:
    name: str
    """Messages use this name: the file, and the sheet if there are several."""
    columns: list[str]
    rows: list[Row]
    warnings: list[str] = field(default_factory=list)
    sheet: str = ""

    def at(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def first(self, column: str, cell: str) -> str:
        """Return the file and number of the first row that has this cell, for a message."""
        return self.at(next(row for row in self.rows if row.cells[column] == cell))

    def column(self, name: str) -> list[str]:
        return [row.cells[name] for row in self.rows]

    def find(self, wanted: Iterable[str]) -> str | None:
        """Return the column whose header key comes first in `wanted`, or None."""
        by_key = {headers.key(column): column for column in reversed(self.columns)}
        return next((by_key[name] for name in wanted if name and name in by_key), None)

    def named(self, given: str | None) -> str | None:
        return given if given is None or given in self.columns else self.find([headers.key(given)])

    def repeats(self, column: str) -> bool:
        filled = list(filter(None, self.column(column)))
        return len(set(filled)) < len(filled)

    def missing(self, what: str, fix: str) -> InputError:
        return InputError(f"{self.name}: found no {what}. Its columns are: {some(self.columns, 40)}. {fix}")


def unused_name(name: str, taken: Iterable[str]) -> str:
    taken = set(taken)
    return next(c for c in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if c not in taken)
