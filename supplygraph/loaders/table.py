"""A text table is the content of a file or a sheet, as named columns of text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple, Self

from supplygraph.loaders import headers
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


class Row(NamedTuple):
    number: int
    """This is the row's number as a spreadsheet or an editor shows it."""
    cells: dict[str, str]


@dataclass(eq=False)
class TextTable:
    """The cells are kept column by column, because a ledger may have millions of rows."""

    name: str
    """Messages use this name: the file, and the sheet if there are several."""
    cells: dict[str, list[str]] = field(default_factory=dict)
    numbers: list[int] = field(default_factory=list)
    """This has the number of each row."""
    warnings: list[str] = field(default_factory=list)
    sheet: str = ""
    dropped: list[tuple[Row, str]] = field(default_factory=list)
    """These rows were taken out, each for the reason beside it. They are kept to account for their money."""
    dates_from_1904: bool = False
    """Some workbooks count their days from 1904, and not from 1900."""

    @classmethod
    def of_rows(cls, name: str, columns: Iterable[str], rows: Sequence[Row], sheet: str = "") -> Self:
        cells = {column: [row.cells.get(column, "") for row in rows] for column in columns}
        return cls(name, cells, [row.number for row in rows], sheet=sheet)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    @property
    def rows(self) -> list[Row]:
        """Return a copy of every row. Code that a large ledger passes through uses `column` instead."""
        return [self.row(index) for index in range(len(self.numbers))]

    def row(self, index: int) -> Row:
        return Row(self.numbers[index], {column: cells[index] for column, cells in self.cells.items()})

    def column(self, name: str) -> list[str]:
        return self.cells[name]

    def at(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def first(self, column: str, cell: str) -> str:
        """Return the file and number of the first row that has this cell, for a message."""
        return self.at(self.row(self.cells[column].index(cell)))

    def numbers_of(self, column: str, wanted: Collection[str]) -> list[int]:
        """Return the numbers of the rows whose cell in this column is one of `wanted`."""
        return list(compress(self.numbers, map(wanted.__contains__, self.cells[column]))) if wanted else []

    def drop(self, numbers: Collection[int], reason: str | None) -> None:
        """Take out the rows with these numbers. With a reason, they are remembered in `dropped`."""
        if not (unwanted := set(numbers)):
            return
        kept = [number not in unwanted for number in self.numbers]
        if reason:
            self.dropped += [(self.row(index), reason) for index, stays in enumerate(kept) if not stays]
        self.numbers = list(compress(self.numbers, kept))
        self.cells = {column: list(compress(cells, kept)) for column, cells in self.cells.items()}

    def find(self, wanted: Iterable[str]) -> str | None:
        """Return the column whose header key comes first in `wanted`, or None."""
        by_key = {headers.key(column): column for column in reversed(self.cells)}
        return next((by_key[name] for name in wanted if name and name in by_key), None)

    def named(self, given: str | None) -> str | None:
        return given if given is None or given in self.cells else self.find([headers.key(given)])

    def repeats(self, column: str) -> bool:
        filled = list(filter(None, self.column(column)))
        return len(set(filled)) < len(filled)

    def missing(self, what: str, fix: str) -> InputError:
        return InputError(f"{self.name}: found no {what}. Its columns are: {some(self.columns, 40)}. {fix}")


def unused_name(name: str, taken: Iterable[str]) -> str:
    taken = set(taken)
    return next(c for c in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if c not in taken)
