"""This module finds the table in a grid of cells: below any title, and without totals, footers and row numbers."""

import math
import re
from collections.abc import Iterable, Sequence

from supplygraph.loaders import cells, headers
from supplygraph.loaders.columns import numbers
from supplygraph.loaders.table import Row, TextTable, unused_name
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

Line = tuple[int, list[str]]

_HEADER_WITHIN = 30
_TOTAL = re.compile(r"((grand|sub)[- ]?)?totals?\b.{0,60}|.{1,80}\btotal:?|sum|summe|gesamt(summe)?", re.IGNORECASE)
_PLAIN_TOTAL = re.compile(r"((grand|sub)[- ]?)?totals?:?", re.IGNORECASE)
_FOOTER = re.compile(
    r"(sources?|notes?)\s*:|(generated|exported|printed|created) (on|by|at|from)\b|[*©#] ?\w|end of ", re.I
)


def from_grid(name: str, grid: Iterable[Line], asked: Sequence[str]) -> TextTable:
    """Make a table of numbered lines. `asked` are the columns that the user named, which help to find the header."""
    lines = [(number, line) for number, line in grid if any(line)]
    if not lines:
        return TextTable(name, [], [])
    start = _header_place([line for _, line in lines[:_HEADER_WITHIN]], asked)
    header, body, table = lines[start][1], lines[start + 1 :], TextTable(name, [], [])
    if start:
        table.warnings.append(f"{name}: the header is in row {lines[start][0]}; what is above it was skipped.")
    for what, find in (("repeated header", _repeated_headers), ("footer", _footer), ("total", _totals)):
        if skipped := find(header, body):
            table.warnings.append(f"{name}: left out the {what} in row {some(sorted(skipped))}.")
            body = [(number, line) for number, line in body if number not in skipped]
    for number, line in body:
        if any(line[len(header) :]):
            raise InputError(
                f"{name}, row {number}: it has {len(line)} cells and the header has {len(header)}. "
                "Put quotes round any text that holds the separator."
            )
        line += [""] * (len(header) - len(line))
    places = _named_places(table, header, body)
    table.columns = list(places)
    while body:  # emptied as it goes, so that a large file is not held twice
        number, line = body.pop()
        table.rows.append(Row(number, {column: line[place] for column, place in places.items()}))
    table.rows = [row for row in reversed(table.rows) if any(row.cells.values())]
    blank_errors(table)
    return table


def blank_errors(table: TextTable) -> None:
    failed = [
        (row, c) for row in table.rows for c, cell in row.cells.items() if cell[:1] == "#" and cells.is_error(cell)
    ]
    if failed:
        listed = some((f"row {row.number}, {column}: {row.cells[column]}" for row, column in failed), 5, "; ")
        table.warnings.append(f"{table.name}: {count(len(failed), 'error cell')} read as blank: {listed}.")
    for row, column in failed:
        row.cells[column] = ""


def _header_place(lines: list[list[str]], asked: Sequence[str]) -> int:
    widths = [sum(map(bool, line)) for line in lines]
    first_wide = next(place for place, width in enumerate(widths) if width >= min(max(widths), max(2, max(widths) / 2)))
    marks = [headers.count_known(line, asked) for line in lines]
    likeliest = marks.index(max(marks))
    enough = 1 if max(widths) == 1 else 2
    return likeliest if marks[likeliest] >= enough and marks[likeliest] > marks[first_wide] else first_wide


def _named_places(table: TextTable, header: list[str], body: list[Line]) -> dict[str, int]:
    last_named = max(place for place, title in enumerate(header) if title)
    places: dict[str, int] = {}
    for place, title in enumerate(header):
        nameless = not title or title == "Unnamed: 0"
        if nameless and _is_empty_or_index([line[place] for _, line in body], counter=place < last_named):
            continue
        column = unused_name(f"column_{place + 1}" if nameless else cells.one_line(title), places)
        if nameless or title in places:
            table.warnings.append(
                f"{table.name}: column {place + 1} has no header of its own, so it is called {column}."
            )
        places[column] = place
    return places


def _is_empty_or_index(column: list[str], *, counter: bool) -> bool:
    """Say whether a column is empty, or holds the row numbers that pandas and R write."""
    numberings = ([str(number + first) for number in range(len(column))] for first in (0, 1))
    return not any(column) or (counter and column in numberings)


def _repeated_headers(header: list[str], body: list[Line]) -> set[int]:
    return {number for number, line in body if line == header}


def _footer(header: list[str], body: list[Line]) -> set[int]:
    """Find the last lines that have a single cell, and are set apart by a gap or read like a note."""
    start = len(body)
    while start > 1 and sum(map(bool, body[start - 1][1])) == 1:
        start -= 1
    gaps_are_usual = len(body) > 2 and body[1][0] > body[0][0] + 1
    for place in range(start, len(body)):
        number, line = body[place]
        set_apart = number > body[place - 1][0] + 1 and not gaps_are_usual and sum(map(bool, header)) > 1
        if (set_apart and len(body) - place <= 5) or _FOOTER.match(next(filter(None, line))):
            return {number for number, _ in body[place:]}
    return set()


def _totals(_: list[str], body: list[Line]) -> set[int]:
    """Find total rows. As a company may be called Total, the numbers must add up, or the other cells be blank."""
    found: set[int] = set()
    since = 0
    for place, (number, line) in enumerate(body):
        labels = [cell for cell in line if cell and len(cell) < 90 and _TOTAL.fullmatch(cell)] if place else []
        if len(labels) != 1:
            continue
        figures = {column: cell for column, cell in enumerate(line) if cell and cell != labels[0]}
        if not figures or numbers.NumberColumn.of(figures.values()).others:
            continue
        rows = [[above for n, above in part if n not in found] for part in (body[since:place], body[:place])]
        fuller = all(sum(map(bool, above)) > len(figures) + 1 for above in rows[0][-20:])
        if (fuller and _PLAIN_TOTAL.fullmatch(labels[0])) or any(
            _adds_up(cell, [above[column] for above in part if column < len(above)])
            for column, cell in figures.items()
            for part in rows
            if len(part) > 1 or (part and (fuller or _PLAIN_TOTAL.fullmatch(labels[0])))
        ):
            found.add(number)
            since = place + 1
    return found


def _adds_up(total: str, above: list[str]) -> bool:
    column = numbers.NumberColumn.of([total, *above])
    return any(
        values.get(total) and math.isclose(values[total], sum(values.get(cell, 0) for cell in above), rel_tol=1e-4)
        for values in map(column.values, numbers.MARKS)
    )
