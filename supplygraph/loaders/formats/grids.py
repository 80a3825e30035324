"""This module finds the table in a grid of cells: below any title, and without totals, footers and row numbers."""

import re
from collections.abc import Iterable, Sequence

from supplygraph.loaders import cells, headers
from supplygraph.loaders.formats.totals import Line, total_rows
from supplygraph.loaders.table import Row, TextTable, unused_name
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_HEADER_WITHIN = 30
_FOOTER = re.compile(
    r"(sources?|notes?)\s*:|(generated|exported|printed|created) (on|by|at|from)\b|[*©#] ?\w|end of ", re.I
)


def from_grid(name: str, grid: Iterable[Line], asked: Sequence[str]) -> TextTable:
    """Make a table of numbered lines. `asked` are the columns that the user named, which help to find the header."""
    lines = [(number, line) for number, line in grid if any(line)]
    if not lines:
        return TextTable(name)
    start = _header_place([line for _, line in lines[:_HEADER_WITHIN]], asked)
    header, body, table = lines[start][1], lines[start + 1 :], TextTable(name)
    if start:
        table.warnings.append(f"{name}: the header is in row {lines[start][0]}; what is above it was skipped.")
    dropped: list[tuple[Line, str]] = []
    for what, find in (("repeated header", _repeated_headers), ("footer", _footer), ("total", _totals)):
        if skipped := find(header, body):
            table.warnings.append(f"{name}: left out the {what} in row {some(sorted(skipped))}.")
            dropped += [(line, what) for line in body if line[0] in skipped]
            body = [line for line in body if line[0] not in skipped]
    _fill_out(name, body, len(header))
    places = _named_places(table, header, body)
    if len(places) < len(header):
        body = [(number, line) for number, line in body if any(line[place] for place in places.values())]
    table.numbers = [number for number, _ in body]
    table.cells = {column: [line[place] for _, line in body] for column, place in places.items()}
    for (number, line), what in dropped:
        table.dropped.append((Row(number, {c: line[place] for c, place in places.items() if place < len(line)}), what))
    blank_errors(table)
    return table


def blank_errors(table: TextTable) -> None:
    """Blank the cells that hold a spreadsheet's error, such as `#REF!`, and report them."""
    failed = []
    for column, column_cells in table.cells.items():
        if not cells.ERRORS.isdisjoint(column_cells):
            failed += [(index, column, cell) for index, cell in enumerate(column_cells) if cell in cells.ERRORS]
    for index, column, _ in failed:
        table.cells[column][index] = ""
    if failed:
        listed = some((f"row {table.numbers[i]}, {column}: {cell}" for i, column, cell in sorted(failed)), 5, "; ")
        table.warnings.append(f"{table.name}: {count(len(failed), 'error cell')} read as blank: {listed}.")


def _fill_out(name: str, body: list[Line], width: int) -> None:
    """Pad short lines with blanks, and refuse a line that has more cells than the header."""
    for number, line in (entry for entry in body if len(entry[1]) != width):
        if any(line[width:]):
            raise InputError(
                f"{name}, row {number}: it has {len(line)} cells and the header has {width}. "
                "Put quotes round any text that holds the separator."
            )
        line += [""] * (width - len(line))


def _totals(_: list[str], body: list[Line]) -> set[int]:
    return total_rows(body)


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
