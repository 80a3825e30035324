"""Tables that a Python caller already holds: a DataFrame, or a list of dicts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from supplygraph.domain.errors import InputError
from supplygraph.loaders.table import Table, from_records

if TYPE_CHECKING:
    import pandas as pd

Records: TypeAlias = "pd.DataFrame | Iterable[Mapping[str, Any]]"


def read_records(name: str, given: Records) -> Table:
    import pandas as pd

    records: Any = given
    if isinstance(given, pd.DataFrame):
        named_index = any(level is not None and level not in given.columns for level in given.index.names)
        frame = given.reset_index() if named_index else given
        if not frame.columns.is_unique:
            raise InputError(f"{name}: two columns are both called {frame.columns[frame.columns.duplicated()][0]!r}.")
        records = frame.to_dict("records")
    if isinstance(records, Mapping | bytes) or not isinstance(records, Iterable):
        raise InputError(f"Cannot load a {type(given).__name__}. Give a path, a DataFrame or a list of dicts.")

    def plain(value: Any) -> Any:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return None
        return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, tuple) else value

    rows = ({key: plain(v) for key, v in r.items()} if isinstance(r, Mapping) else r for r in records)
    table = from_records(name, enumerate(rows, 1))
    if not table.rows:
        raise InputError(f"{name} is empty. It needs a row for each company or relationship.")
    return table
