"""What some files state, before it is compared with a graph."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from supplygraph.domain.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    source: str | None = None
    sheet: str | None = None
    id_column: str | None = None
    name_column: str | None = None
    text_columns: tuple[str, ...] = ()
    from_column: str | None = None
    to_column: str | None = None
    type: str | None = None

    @property
    def columns(self) -> list[str]:
        named = (self.id_column, self.name_column, *self.text_columns, self.from_column, self.to_column)
        return [column for column in named if column]


@dataclass(slots=True)
class CompanyRow:
    place: str
    id: str | None
    """None where the name identifies the company."""
    name: str
    description: str
    properties: dict[str, Any]
    sources: tuple[str, ...]


@dataclass
class PropertyTable:
    """Rows with no description column, which can only add to companies that exist."""

    rows: list[CompanyRow]
    if_none_exist: InputError


@dataclass(slots=True)
class EdgeRow:
    place: str
    source: str
    target: str
    """Like `source`, an id or a name."""
    type: str
    sources: tuple[str, ...]
    properties: dict[str, Any] = field(default_factory=dict)
    verdict: bool | None = None
    sheet: tuple[str, datetime] | None = None
    """The name of the file that gives a verdict, and when it was saved."""


@dataclass
class Batch:
    companies: list[CompanyRow] = field(default_factory=list)
    property_tables: list[PropertyTable] = field(default_factory=list)
    edges: list[EdgeRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How each table was read."""
    warnings: list[str] = field(default_factory=list)
