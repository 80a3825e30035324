"""A statement is what one source says of one company or known edge."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from supplygraph.domain.dealings import Dealing

Key = tuple[str, ...]
"""An item's key is a company's id, or an edge's two ids."""
EXPORTED = "export"
"""This is the path of dealings that came back in an export. They may well be those of one of the real files."""


class LedgerFile(NamedTuple):
    """The file or sheet that some dealings were read from, and its headers."""

    path: str = ""
    sheet: str = ""
    columns: tuple[str, ...] = ()
    """These are the names of the details that its rows can have."""
    category_column: str = ""
    amount_column: str = ""
    date_columns: tuple[str, ...] = ()
    total_in: str = ""
    """This is the amount column's name as a property."""
    negated: bool = False
    """This is true if the file writes purchases as negative. Its dealings have them as positive."""
    from_format_2: bool = False
    """Format 2 kept only amounts and dates, and took all the files of a source for one ledger."""

    @property
    def layout(self) -> tuple[object, ...]:
        return self.amount_column, self.date_columns, self.columns


@dataclass(slots=True)
class Statement:
    source: str
    values: dict[str, Any] = field(default_factory=dict)
    original_ids: Key = ()
    """If a merge has moved the statement, these are the ids that it was made about. `unmerge` moves it back by them."""

    # The rest is for an edge that a ledger states. Each file has a statement of its own.
    file: LedgerFile = field(default_factory=LedgerFile)
    dealings: tuple[Dealing, ...] = ()
    valued_in: str = ""
    """This is the graph's currency, into which the dealings have been converted."""
    default_currency: str = field(default="", compare=False)
    """A dealing that states no currency is in this one, which was the graph's when that first had one."""
    added: bool = field(default=False, compare=False)
    """This is set if the user has said that its undated amounts are no repeats of another file's."""
    superseded_by: tuple[str, ...] = field(default=(), compare=False)
    """Its dealings do not count while a file with one of these paths states the same edge."""
    format_2: dict[str, Any] = field(default_factory=dict)
    """A stored statement of format 2 has its file and dealings here, until `format_2.upgraded` has read them."""

    @property
    def has_undated_amounts_only(self) -> bool:
        priced = [dealing for dealing in self.dealings if dealing.amount is not None]
        return bool(priced) and not any(dealing.day for dealing in priced)
