"""What some files state, before it is compared with a graph."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from supplygraph.domain.dealings import Dealing


@dataclass(frozen=True, eq=False)
class Origin:
    """One file, or one table from Python."""

    place: int
    """Among those of its load. A later one's values stand over an earlier one's."""
    name: str
    path: str
    saved: datetime
    one_sheet: bool = False
    """Whether only a part of the file is loaded."""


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
class CompanyTable:
    origin: Origin
    rows: list[CompanyRow]
    no_text: str | None = None
    """For a table with no description column, what to say if it brings new companies."""
    exported: bool = False


class Mention(NamedTuple):
    """How a row of relationships names a company."""

    typed: str
    """An id or a name; only an id, where there is a `name` beside it."""
    name: str = ""
    fixed: bool = False
    """Whether it comes from an option, and so is no id of the file's."""


@dataclass(slots=True)
class EdgeRow:
    place: str
    source: Mention
    target: Mention
    type: str
    sources: tuple[str, ...]
    properties: dict[str, Any] = field(default_factory=dict)
    dealings: tuple[Dealing, ...] = ()
    verdict: bool | None = None


@dataclass
class EdgeTable:
    origin: Origin
    rows: list[EdgeRow]
    total_in: str = ""
    """The property for the file's own total."""
    part: str = ""
    """Its sheet."""
    exported: bool = False
    from_company_column: bool = False
    """From a column of a table of companies, which may as well be prose. What is unknown there refuses nothing."""


@dataclass(slots=True)
class AliasRow:
    place: str
    typed: str
    id: str
    holds: bool
    source: str


@dataclass
class Batch:
    companies: list[CompanyTable] = field(default_factory=list)
    edges: list[EdgeTable] = field(default_factory=list)
    aliases: list[tuple[Origin, AliasRow]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How each table was read."""
    warnings: list[str] = field(default_factory=list)

    @property
    def described_rows(self) -> list[CompanyRow]:
        """Those that ready-made vectors are for."""
        return [row for table in self.companies if table.no_text is None for row in table.rows]

    @property
    def sources(self) -> set[str]:
        of_companies = {source for table in self.companies for row in table.rows for source in row.sources}
        return of_companies | {source for table in self.edges for row in table.rows for source in row.sources}
