"""This module makes an export load back exactly.

A cell has no type, so a column is read as numbers, true and false, lists or text, whichever all of it is. For a
value that this would get wrong, such as the text `5`, the export adds a column that gives its type.
"""

import json
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from typing import Any

from supplygraph.domain.sheets import COMPANY_COLUMNS, EDGE_COLUMNS, Sheet
from supplygraph.loaders import cells
from supplygraph.loaders.table import Row, TextTable

TYPES = "value_types"
_OF_EDGES = {*EDGE_COLUMNS, "sources", "verdict", "reviewed_by", "reviewed_at"}
_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)
_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d\d)?", re.ASCII)
_READERS: dict[str, Callable[[Any], Any]] = {
    "str": str,
    "int": int,
    "float": float,
    "bool": lambda cell: str(cell).lower() == "true",
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
}
_OF_DEALINGS = {"since": "date", "until": "date", "dates": "[date]"}


def is_export(table: TextTable) -> bool:
    """Say whether a table has the `sources` column that `export` writes."""
    if "sources" not in table.columns:
        return False
    filled = set(table.column("sources")) - {""}
    return all(cells.text_list(cell) is not None for cell in filled) and (bool(filled) or "target" in table.columns)


def properties(table: TextTable, rows: list[Row], used: Iterable[str | None]) -> list[dict[str, Any]]:
    left_out = {*used, TYPES}
    kinds = {c: _column_type(c, [row.cells[c] for row in rows]) for c in table.columns if c not in left_out}
    found = []
    for row in rows:
        noted = cells.parsed(row.cells.get(TYPES, ""))
        row_kinds = kinds | noted if isinstance(noted, dict) else kinds
        found.append(
            {column: _read(row.cells[column], str(row_kinds[column])) for column in kinds if row.cells[column]}
        )
    return found


def with_types(sheet: Sheet, as_text: Callable[[Any], str]) -> Sheet:
    """Add the column of types where it is needed. `as_text` says how a value will look when it is read again."""
    stated = [row for row in sheet.rows if "sources" in row]
    notes: list[dict[str, str]] = [{} for _ in stated]
    fixed = COMPANY_COLUMNS if sheet.columns[0] == "id" else _OF_EDGES
    for column in (column for column in sheet.columns if column not in fixed):
        kind = _column_type(column, [as_text(row[column]) for row in stated if row.get(column) is not None])
        for row, note in zip(stated, notes, strict=True):
            if row.get(column) is not None and (actual := _type_of(row[column])) != kind:
                note[column] = actual
    if not any(notes):
        return sheet
    for row, note in zip(stated, notes, strict=True):
        row[TYPES] = note or None
    return Sheet([*sheet.columns, TYPES], sheet.rows)


def _column_type(column: str, texts: list[str]) -> str:
    filled = set(texts) - {""}
    if column in _OF_DEALINGS and all(
        _type_of(_read(cell, _OF_DEALINGS[column])) == _OF_DEALINGS[column] for cell in filled
    ):
        return _OF_DEALINGS[column]
    if all(map(_INTEGER.fullmatch, filled)):
        return "int"
    if all(map(_DECIMAL.fullmatch, filled)):
        return "float"
    if all(cell.lower() in ("true", "false") for cell in filled):
        return "bool"
    return "[]" if all(_is_flat(cells.parsed(cell)) for cell in filled) else "str"


def _is_flat(items: Any) -> bool:
    """Say whether this is a list that a property can hold: plain values of one type."""
    kinds = set(map(type, items)) if isinstance(items, list) else {dict}
    return len(kinds) <= 1 and kinds <= {str, int, float, bool}


def _type_of(value: Any) -> str:
    if isinstance(value, list):
        return f"[{_type_of(value[0])}]" if value and isinstance(value[0], date | time) else "[]"
    return type(value).__name__ if type(value).__name__ in _READERS else "str"


def _read(cell: str, kind: str) -> Any:
    """A cell that has been edited into something else is text."""
    try:
        if not kind.startswith("["):
            return _READERS[kind](cell)
        items = json.loads(cell)
        if _is_flat(items):
            return items if kind == "[]" else list(map(_READERS[kind[1:-1]], items))
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    return str(cell)
