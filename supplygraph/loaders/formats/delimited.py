"""This module reads CSV and other delimited text, and detects the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from supplygraph.loaders import cells, headers
from supplygraph.loaders.formats.grids import from_grid
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

_FORMULA_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how exports keep Excel from dropping a leading zero
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|head|meta|table)\b", re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read(path: Path, text: str, options: ReadOptions, budget: ReadBudget) -> list[TextTable]:
    if text.startswith("```"):
        raise InputError(f"{path}, line 1: the table is inside a code fence. Delete the lines of ``` round it.")
    if _MARKUP.match(text):
        raise InputError(f"{path} is a web page or XML, not a table. Open it in a spreadsheet, and save it as .xlsx.")
    csv.field_size_limit(2**31 - 1)  # the limit on descriptions has the better message
    delimiter = max(",\t;|", key=lambda mark: _plausibility(text[:200_000], mark, options))
    quoting = csv.QUOTE_NONE if delimiter == "\t" and _quotes_are_text(text) else csv.QUOTE_MINIMAL
    swallowing = []
    clean = lru_cache(maxsize=2**16)(_cell)  # cells that repeat then share one string

    def grid() -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(_lines(text), delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
        number = lines_read = rows = cell_count = 0
        try:
            for number, line in enumerate(reader, 1):
                rows, cell_count = rows + 1 if any(line) else rows, cell_count + (len(line) or 1)
                if cell_count > 10_000:
                    budget.spend(path, rows=rows, cells=cell_count)
                    rows = cell_count = 0
                if reader.line_num > lines_read + 2 and any(_holds_rows(c, delimiter, len(line)) for c in line):
                    swallowing.append(number)
                lines_read = reader.line_num
                yield number, list(map(clean, line))
        except csv.Error as error:
            raise InputError(
                f"{path}, row {number + 1}: a quote is not closed, or has text after it. "
                'Inside a quoted cell, write a quote as "".'
            ) from error
        budget.spend(path, rows=max(rows - 1, 0), cells=cell_count)  # the header is no row

    table = from_grid(str(path), grid(), options.columns)
    if swallowing:
        table.warnings.append(
            f"{path}, row {some(swallowing)}: a quoted cell holds lines that look like rows. "
            "If they are rows, remove the stray quote and load it again."
        )
    return [table]


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text))


def _cell(cell: str) -> str:
    clean = cell.strip() if cell.isascii() and "\r" not in cell else cells.text(cell)
    if clean[:1] == "=" and (formula := _TEXT_FORMULA.fullmatch(clean)):
        return formula[1]
    return _FORMULA_GUARD.sub("", clean) if clean[:1] == "'" else clean


def _plausibility(text: str, delimiter: str, options: ReadOptions) -> tuple[int, int]:
    lines = list(islice(csv.reader(_lines(text), delimiter=delimiter), 30))
    marks = [headers.count_known(line, options.columns) for line in lines]
    if marks and marks[0] == len(lines[0]) == 1 and max(marks) == 1:
        return 1, delimiter not in text  # a single column, whose names may hold commas
    widths = Counter(len(line) for line in lines if len(line) > 1)
    most_known = max((known for known, line in zip(marks, lines, strict=True) if len(line) > 1), default=0)
    return most_known, max(widths.values(), default=0)


def _quotes_are_text(text: str) -> bool:
    """Many programs write TSV with no quoting. Then every line is a whole row, and a cell may open with a quote."""
    if len({line.count("\t") for line in _lines(text) if line.strip()}) != 1:
        return False
    open_source = (cell.strip() for line in _lines(text) if '"' in line for cell in line.split("\t"))
    return any(cell[:1] == '"' and not re.fullmatch(r'"([^"]|"")*"', cell) for cell in open_source)


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    inner = cell.split("\n")[1:-1]
    return bool(inner) and width > 1 and all(line.count(delimiter) == width - 1 for line in inner)
