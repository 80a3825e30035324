"""`preview`: the columns and first rows of some files."""

from __future__ import annotations

from dataclasses import dataclass

from supplygraph.domain.results import Result, Rows
from supplygraph.loaders.formats import read_tables
from supplygraph.loaders.options import ReadOptions
from supplygraph.operations.requests.browsing import PreviewRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context
from supplygraph.support.files import name_as_text

_ROWS, _LONGEST_CELL = 5, 80


@dataclass(frozen=True)
class TablePreview(Result):
    """A file, or one sheet of it, with the number of its rows and the beginnings of the first few."""

    file: str
    sheet: str
    columns: list[str]
    size: int
    rows: list[list[str]]


def preview(session: Session, request: PreviewRequest, context: Context) -> Rows[TablePreview]:
    found = []
    for file in request.files:
        for table in read_tables(file, ReadOptions(encoding=request.encoding)):
            first = zip(*(table.column(column)[:_ROWS] for column in table.columns), strict=True)
            rows = [[str(cell)[:_LONGEST_CELL] for cell in row] for row in first]
            found.append(TablePreview(name_as_text(file.name), table.sheet, table.columns, len(table.numbers), rows))
    return Rows(found, TablePreview)
