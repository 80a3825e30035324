"""A batch is what the files of one load state, before it is compared with a graph."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from supplygraph.domain.dealings import Dealing


@dataclass(frozen=True, eq=False)
class Origin:
    """An origin is one file of a load, or one table that a Python caller passed."""

    place: int
    """This is its position in the load. A later origin's values override an earlier one's."""
    name: str
    path: str
    saved: datetime
    one_sheet: bool = False
    """This is true if only one sheet of the file is loaded."""


@dataclass(slots=True)
class CompanyRow:
    place: str
    id: str | None
    """The id is None where the name identifies the company."""
    name: str
    description: str
    properties: dict[str, Any]
    sources: tuple[str, ...]


@dataclass
class CompanyTable:
    origin: Origin
    rows: list[CompanyRow]
    no_text: str | None = None
    """A table with no description column has this warning, which is shown if it adds companies."""
    exported: bool = False


class Mention(NamedTuple):
    """A mention is the text by which a row of relationships names a company."""

    typed: str
    """This is an id or a name. Where `name` is filled too, it is an id."""
    name: str = ""
    fixed: bool = False
    """This is true if an option gave the mention, so that it is not one of the file's ids."""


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
    """This names the edge property that holds the file's total."""
    part: str = ""
    """This is the name of the sheet, if the file is a workbook."""
    exported: bool = False
    from_company_column: bool = False
    """Such edges come from a column like `Customers`, which may be prose. Unknown names there refuse nothing."""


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
    """The notes tell the user how each table was read."""
    warnings: list[str] = field(default_factory=list)

    @property
    def described_rows(self) -> list[CompanyRow]:
        """Return the rows of the tables that have descriptions. Ready-made vectors are matched to these."""
        return [row for table in self.companies if table.no_text is None for row in table.rows]

    @property
    def sources(self) -> set[str]:
        of_companies = {source for table in self.companies for row in table.rows for source in row.sources}
        return of_companies | {source for table in self.edges for row in table.rows for source in row.sources}
