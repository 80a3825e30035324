"""`preview`: the columns and first rows of some files."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from supplygraph.domain.results import Result, Rows
from supplygraph.graph import documents, schema, sources
from supplygraph.loaders.formats import read_tables, unzipped_name
from supplygraph.loaders.options import ReadOptions
from supplygraph.operations.requests.browsing import PreviewRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context
from supplygraph.support.files import name_as_text

_ROWS, _LONGEST_CELL = 5, 80
_NO_TABLES = (".pdf", ".html", ".htm", ".docx")


@dataclass(frozen=True)
class TablePreview(Result):
    """A file, or one sheet of it, with the number of its rows and how the first few begin. A document has none."""

    file: str
    sheet: str
    columns: list[str]
    size: int
    rows: list[list[str]]
    free_name: str = ""
    """If a file of this name has been loaded before, this is a name under which the two would be kept apart."""


def preview(session: Session, request: PreviewRequest, context: Context) -> Rows[TablePreview]:
    found, used = [], _used(session)
    for file in request.files:
        name, free_name = name_as_text(file.name), _free_name(file, used, request.files)
        if file.suffix.lower() in _NO_TABLES:
            found.append(TablePreview(name, "", [], 0, [], free_name))
            continue
        for table in read_tables(file, ReadOptions(encoding=request.encoding)):
            first = zip(*(table.column(column)[:_ROWS] for column in table.columns), strict=True)
            rows = [[str(cell)[:_LONGEST_CELL] for cell in row] for row in first]
            found.append(TablePreview(name, table.sheet, table.columns, len(table.numbers), rows, free_name))
    return Rows(found, TablePreview)


def _used(session: Session) -> set[str]:
    """Return the names of the graph's sources, and the paths of its ledgers and documents."""
    if not session.exists or not schema.check(database := session.connect()):
        return set()
    every = sources.read_all(database)
    ledgers = (path for source in every.values() for path in source.files.values())
    return {*every, *ledgers, *(document.path for document in documents.read_all(database))}


def _free_name(file: Path, used: set[str], beside: Collection[Path]) -> str:
    """A file is known by its path, and a source is named after its file, so both have to be new."""

    def is_used(path: Path) -> bool:
        return name_as_text(unzipped_name(path).stem) in used or name_as_text(path.resolve()) in used

    if not is_used(file):
        return ""
    stem = unzipped_name(file).stem
    numbered = (file.with_name(f"{stem} ({number}){file.name.removeprefix(stem)}") for number in count(2))
    return name_as_text(next(path for path in numbered if not is_used(path) and path not in beside).name)
