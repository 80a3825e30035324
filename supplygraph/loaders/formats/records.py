"""This module makes a table of objects: those of a JSON file, a DataFrame or a list of dicts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from supplygraph.loaders import cells
from supplygraph.loaders.formats.grids import blank_errors
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.table import Row, TextTable
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

if TYPE_CHECKING:
    import pandas as pd

Records: TypeAlias = "pd.DataFrame | Iterable[Mapping[str, Any]]"


def from_records(name: str, records: Iterable[tuple[int, Any]], budget: ReadBudget | None = None) -> TextTable:
    rows, not_numbers = [], []
    columns: dict[Any, str] = {}
    for number, record in records:
        if not isinstance(record, Mapping):
            raise InputError(f'{name}, row {number}: expected an object, such as {{"name": …, "description": …}}.')
        columns |= {key: str(cells.text(key)) or "column" for key in record if key not in columns}
        blank = [key for key, value in record.items() if isinstance(value, float) and not math.isfinite(value)]
        not_numbers += [number] if blank else []
        rows.append(Row(number, {columns[key]: cells.text(value) for key, value in record.items() if key not in blank}))
    if budget:
        budget.spend(name, rows=len(rows), cells=len(rows) * len(columns))
    table = TextTable.of_rows(name, columns.values(), [row for row in rows if row.cells])
    if not_numbers:
        table.warnings.append(f"{name}: NaN was read as blank in row {some(not_numbers)}.")
    blank_errors(table)
    return table


def from_python(name: str, given: Records) -> TextTable:
    import pandas as pd

    records: Any = given
    if isinstance(given, pd.DataFrame):
        named_index = any(level is not None and level not in given.columns for level in given.index.names)
        frame = given.reset_index() if named_index else given.copy(deep=False)
        if not frame.columns.is_unique:
            raise InputError(f"{name}: two columns are both called {frame.columns[frame.columns.duplicated()][0]!r}.")
        for column in frame.columns[frame.isna().any()]:
            frame[column] = frame[column].convert_dtypes()  # one blank has made floats of its whole numbers
        records = frame.to_dict("records")
    if isinstance(records, Mapping | bytes) or not isinstance(records, Iterable):
        raise InputError(f"Cannot load a {type(given).__name__}. Give a path, a DataFrame or a list of dicts.")

    def plain(value: Any) -> Any:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return None
        return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, tuple) else value

    rows = ({key: plain(v) for key, v in r.items()} if isinstance(r, Mapping) else r for r in records)
    table = from_records(name, enumerate(rows, 1))
    if not table.numbers:
        raise InputError(f"{name} is empty. It needs a row for each company or relationship.")
    return table
