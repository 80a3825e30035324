"""A batch is what the files of one load state, before it is compared with a graph."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePath
from typing import Any, NamedTuple

from supplygraph.domain.dealings import Amount, Dealing, Value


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
    is_file: bool = True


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


class Answer(NamedTuple):
    """This is the verdict in a row. It `holds` None if the reviewer is unsure."""

    holds: bool | None
    reviewer: str = ""
    comment: str = ""

    def giver(self, origin: Origin, login: str) -> tuple[str, str]:
        """Return who gave it. If the row names nobody, the file counts as a person, and its path is returned too."""
        if self.reviewer or not origin.is_file:
            return self.reviewer or login, ""
        return f"{login} ({'/'.join(PurePath(origin.path).parts[-2:])})", f"{login}: {origin.path}"


@dataclass(slots=True)
class EdgeRow:
    number: int
    source: Mention
    target: Mention
    type: str
    sources: tuple[str, ...]
    values: tuple[Any, ...] = ()
    """This has a value for each of its table's `property_names`, and None for a blank."""
    dealings: tuple[Dealing, ...] = ()
    verdict: Answer | None = None


class LeftOut(NamedTuple):
    """This is a row that has an amount but became no dealing."""

    row: int
    amount: Amount
    currency: str
    reason: str


@dataclass(eq=False)
class EdgeTable:
    """This holds the edges of one file, or of one sheet of it."""

    origin: Origin
    rows: list[EdgeRow]
    total_in: str = ""
    """This names the edge property that holds the file's total."""
    negated: bool = False
    """This is true if the file writes purchases as negative, so that its signs were turned round."""
    signs_guessed: bool = False
    """This is true if it is mostly negative, and the user has not said whether that means purchases or refunds."""
    part: str = ""
    """This is the name of the sheet of a workbook, or of the list of a JSON document."""
    exported: bool = False
    from_company_column: bool = False
    """Such edges come from a column like `Customers`, which may be prose. Unknown names there refuse nothing."""
    of_ownership: bool = False
    """Owners are seldom in the graph already, so unknown names in such a table become companies by default."""
    name: str = ""
    """Messages use this name: the file, and the sheet if there are several."""
    property_names: tuple[str, ...] = ()
    company_values: dict[Mention, dict[str, set[Value]]] = field(default_factory=dict)
    """These are the values of the columns that describe a company, such as its country, by property name."""

    # The rest is about ledgers.
    columns: tuple[str, ...] = ()
    """These are the property names of the columns that give its dealings' details, blank or not, sorted."""
    amount_column: str | None = None
    """This is the header as it was written, like those below. Beside a column of credits, it is that of the debits."""
    category_column: str | None = None
    date_columns: tuple[str, ...] = ()
    """These are the headers of the date, the start and the end, as far as it has them."""
    credits_marked: bool = False
    """This is true if negative amounts were written as credits, and not with a minus sign."""
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def is_ledger(self) -> bool:
        return bool(self.amount_column or self.date_columns or self.category_column)

    def at(self, row: EdgeRow) -> str:
        return f"{self.name}, row {row.number}"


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
    hit_verdicts: list[tuple[Origin, str, str, Answer]] = field(default_factory=list)
    """Each has its file, the company's id, the key of the hit, and the answer."""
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
