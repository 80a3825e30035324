"""What all results share: they can be seen as rows, and so as a data frame."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class Result:
    __slots__ = ()

    def to_rows(self) -> list[dict[str, Any]]:
        """The result as a table: one dict for each row."""
        return [asdict(self)] if is_dataclass(self) else []

    def to_frame(self) -> pd.DataFrame:
        """The same rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.to_rows())


class Rows(Result, list[T]):
    """A plain `list` of results, with `to_frame()`."""

    def __init__(self, items: Iterable[T] = (), kind: type[T] | None = None) -> None:
        super().__init__(items)
        self._columns = [field.name for field in fields(kind)] if is_dataclass(kind) else []

    def to_rows(self) -> list[dict[str, Any]]:
        """Each item's rows in turn."""
        return [row for item in self for row in _rows(item)]

    def to_frame(self) -> pd.DataFrame:
        """The same rows as a pandas DataFrame, which has its columns even when it is empty."""
        frame = super().to_frame()
        return frame if self else frame.reindex(columns=self._columns)


class Record(Result, dict[str, T]):
    """A plain `dict`, with `to_frame()`."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row."""
        return [dict(self)]


def _rows(item: object) -> list[dict[str, Any]]:
    if isinstance(item, Result):
        return item.to_rows()
    return [dict(item) if isinstance(item, Mapping) else {"value": item}]
