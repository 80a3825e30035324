"""This module reads Excel and OpenDocument workbooks as they look on the screen."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from supplygraph.domain.names import fold
from supplygraph.loaders import cells
from supplygraph.loaders.formats.grids import from_grid
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.formats.sheet_appearance import SheetAppearance, read_appearance
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some


def is_workbook(data: bytes) -> bool:
    """Say whether a file begins as a zip archive does, such as .xlsx and .ods, or as the older .xls does."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(path: Path, data: bytes, options: ReadOptions, budget: ReadBudget) -> list[TextTable]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data)) if zipfile.is_zipfile(io.BytesIO(data)) else None
        if archive:
            # A cell takes some 40 bytes of markup, which is not kept.
            budget.spend(path, size=sum(member.file_size for member in archive.infolist()) // 2)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if str(sheet.visible).endswith(".Visible")]
        wanted = options.sheet
        names = shown if wanted is None else [name for name in book.sheet_names if fold(name) == fold(wanted)]
        if not names:
            raise InputError(
                f"{path} has no sheet {wanted!r}. Give {spell('sheet')} one of: {some(book.sheet_names, 20)}."
            )
        return [_table(f"{path}, sheet {name!r}", book, archive, name, options, budget) for name in names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError) as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again, with no password.") from error


def _table(
    name: str,
    book: CalamineWorkbook,
    archive: zipfile.ZipFile | None,
    sheet_name: str,
    options: ReadOptions,
    budget: ReadBudget,
) -> TextTable:
    def spend(account: ReadBudget, rows: int, columns: int) -> None:
        hint = f"It reaches row {rows:,} and column {columns:,}: delete any stray cell out there, or split the sheet."
        account.spend(name, rows=rows, cells=rows * columns, hint=hint)

    appearance = read_appearance(archive, sheet_name) if archive else SheetAppearance()
    # The reader lays out every cell up to the farthest, so that is checked first.
    spend(ReadBudget(rows=budget.rows, cells=budget.cells), *appearance.extent)
    sheet = book.get_sheet_by_name(sheet_name)
    spend(budget, *(last + 1 for last in sheet.end or (0, 0)))
    table = from_grid(name, enumerate(_lines(sheet, appearance), 1), options.columns)
    table.sheet, table.dates_from_1904 = sheet_name, appearance.dates_from_1904
    if hidden := [number for number in table.numbers if number - 1 in appearance.hidden_rows]:
        table.warnings.append(f"{name}: {count(len(hidden), 'hidden row')} loaded with the rest: {some(hidden)}.")
    if appearance.uncalculated:
        table.warnings.append(
            f"{name}: the formulas in {some(appearance.uncalculated)} were never calculated, and were read as blank. "
            "Open the workbook in a spreadsheet and save it."
        )
    return table


def _lines(sheet: CalamineSheet, appearance: SheetAppearance) -> Iterator[list[str]]:
    lines = [[_cell(value) for value in line] for line in sheet.to_python(skip_empty_area=False)]
    for (row, column), shown in appearance.shown.items():
        if row < len(lines) and column < len(lines[row]):
            lines[row][column] = shown
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        for row in range(first + 1, min(last + 1, len(lines))):
            if column < len(lines[row]) and any(lines[row]):
                lines[row][column] = cells.Repeated(lines[first][column])
    return iter(lines)


def _cell(value: Any) -> str:
    """A workbook has one kind of number."""
    return cells.text(int(value) if isinstance(value, float) and value.is_integer() else value)
