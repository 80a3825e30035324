"""A file's content as named columns of text."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import some
from supplygraph.loaders import cells, headers

_HEADER_WITHIN = 30


class Row(NamedTuple):
    number: int
    """As a spreadsheet or editor shows it."""
    cells: dict[str, str]


@dataclass
class Table:
    name: str
    """The file, and the sheet if it has several."""
    columns: list[str]
    rows: list[Row]
    warnings: list[str] = field(default_factory=list)

    def at(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def find(self, wanted: Iterable[str]) -> str | None:
        """The column with the first of these headers that the table has."""
        by_key = {headers.key(column): column for column in reversed(self.columns)}
        return next((by_key[name] for name in wanted if name in by_key), None)

    def named(self, given: str | None) -> str | None:
        return given if given is None or given in self.columns else self.find([headers.key(given)])

    def lacks(self, what: str, fix: str) -> InputError:
        return InputError(f"{self.name}: found no {what}. Its columns are: {some(self.columns, 40)}. {fix}")

    def properties(
        self, rows: Sequence[Row], used: Iterable[str | None], reserved: Iterable[str]
    ) -> list[dict[str, Any]]:
        """The other columns of each row, typed. One with a name that the graph uses is renamed, not lost."""
        used, reserved = set(used), set(reserved)
        others = {column: column for column in self.columns if column not in used}
        for column in others:
            if column.lower() in reserved:
                others[column] = _unused(f"file_{column}", self.columns)
                self.warnings.append(f"{self.name}: the column {column} is stored as {others[column]}.")
            if doubt := cells.doubtful_number(row.cells[column] for row in rows):
                place = self.at(next(row for row in rows if row.cells[column] == doubt[0]))
                self.warnings.append(
                    f"{place}: {column} is {doubt[0]!r}, and is kept as {doubt[1]}. "
                    "Write numbers with a decimal point and no thousands separators."
                )
        types = {column: cells.column_type(row.cells[column] for row in rows) for column in others}
        return [
            {name: types[column](row.cells[column]) for column, name in others.items() if row.cells[column]}
            for row in rows
        ]

    def exported_sources(self) -> str | None:
        """The `sources` column, if it is the one that `export` writes."""
        if "sources" in self.columns:
            filled = {row.cells["sources"] for row in self.rows} - {""}
            if all(cells.text_list(cell) is not None for cell in filled):
                return "sources"
        return None


def from_grid(name: str, grid: Iterable[tuple[int, list[str]]], asked: Sequence[str]) -> Table:
    """Find the header among the first rows, below any title. `asked` are columns that the user named."""
    lines = [(number, line) for number, line in grid if any(line)]
    if not lines:
        return Table(name, [], [])
    start = _header_place([line for _, line in lines[:_HEADER_WITHIN]], asked)
    header, body = lines[start][1], lines[start + 1 :]
    warnings = []
    if start:
        warnings.append(f"{name}: the header is in row {lines[start][0]}; what is above it was skipped.")
    if repeats := [number for number, line in body if line == header]:
        warnings.append(f"{name}: skipped the repeated header in row {some(repeats)}.")
        body = [(number, line) for number, line in body if line != header]
    last_named = max(place for place, title in enumerate(header) if title)
    for number, line in body:
        if any(line[len(header) :]):
            raise InputError(
                f"{name}, row {number}: it has {len(line)} cells and the header has {len(header)}. "
                "Put quotes round any text that holds the separator."
            )
        line += [""] * (len(header) - len(line))

    places: dict[str, int] = {}
    for place, title in enumerate(header):
        nameless = not title or title == "Unnamed: 0"
        if nameless and _says_nothing([line[place] for _, line in body], counter=place < last_named):
            continue
        column = _unused(f"column_{place + 1}" if nameless else " ".join(title.split()), places)
        if nameless or title in places:
            warnings.append(f"{name}: column {place + 1} has no header of its own, so it is called {column}.")
        places[column] = place
    rows = [Row(number, {column: line[place] for column, place in places.items()}) for number, line in body]
    return Table(name, list(places), [row for row in rows if any(row.cells.values())], warnings)


def _header_place(lines: list[list[str]], asked: Sequence[str]) -> int:
    widths = [sum(map(bool, line)) for line in lines]
    first_wide = next(place for place, width in enumerate(widths) if width >= min(max(widths), max(2, max(widths) / 2)))
    marks = [headers.familiar(line, asked) for line in lines]
    likeliest = marks.index(max(marks))
    return likeliest if marks[likeliest] >= 2 and marks[likeliest] > marks[first_wide] else first_wide


def _says_nothing(column: list[str], *, counter: bool) -> bool:
    """Empty, or the row numbers that pandas and R write."""
    numberings = ([str(number + first) for number in range(len(column))] for first in (0, 1))
    return not any(column) or (counter and column in numberings)


def _unused(name: str, taken: Iterable[str]) -> str:
    taken = set(taken)
    return next(c for c in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if c not in taken)


def from_records(name: str, records: Iterable[tuple[int, Any]]) -> Table:
    rows, not_numbers = [], []
    for number, record in records:
        if not isinstance(record, dict):
            raise InputError(f'{name}, row {number}: expected an object, such as {{"name": …, "description": …}}.')
        blank = [key for key, value in record.items() if isinstance(value, float) and not math.isfinite(value)]
        not_numbers += [number] if blank else []
        own = {cells.text(key) or "column": cells.text(value) for key, value in record.items() if key not in blank}
        rows.append(Row(number, {cells.text(key): "" for key in blank} | own))
    empty = dict.fromkeys((column for row in rows for column in row.cells), "")
    warnings = [f"{name}: NaN was read as blank in row {some(not_numbers)}."] if not_numbers else []
    return Table(name, list(empty), [Row(row.number, empty | row.cells) for row in rows if row.cells], warnings)
