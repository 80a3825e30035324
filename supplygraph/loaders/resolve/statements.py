"""Statements are the result of a load's reading side: what each file says of each company and edge."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.properties import MOST_JOINED, joined
from supplygraph.domain.relations import Claim
from supplygraph.domain.verdicts import Verdict
from supplygraph.loaders.batch import EdgeRow, EdgeTable, Origin


@dataclass(slots=True)
class SaidOfCompany:
    values: dict[str, Any] = field(default_factory=dict)
    called: str = ""
    """The company gets this name if it is new."""
    exported: bool = False


@dataclass(slots=True)
class SaidOfEdge:
    table: EdgeTable
    values: dict[str, Any]
    dealings: list[Dealing]
    rows: list[EdgeRow] = field(default_factory=list)
    """This has the row of each dealing: its `number`, and its `source` and `target` as the file wrote them."""


@dataclass
class Statements:
    """Statements are what a batch says, under the ids that its companies were stated with. A blank says nothing."""

    companies: dict[tuple[Origin, str, str], SaidOfCompany] = field(default_factory=dict)
    """The key is the file, the source and the company's id."""
    edges: dict[tuple[Origin, str, str, tuple[str, str, str]], SaidOfEdge] = field(default_factory=dict)
    """The key is the file, the sheet, the source and the edge's key."""
    tables: list[EdgeTable] = field(default_factory=list)
    """This has one for each file or sheet of edges, even if all its rows were left out."""
    row_ids: list[str] = field(default_factory=list)
    """This lists the company of each row that has a description column."""
    sheets: dict[str, dict[tuple[Claim, str], Verdict]] = field(default_factory=dict)
    """For the path of each file with verdicts filled in, this has them by claim and person."""
    carried_verdicts: list[Verdict] = field(default_factory=list)
    """These are the earlier verdicts that an export carries."""
    names: Mapping[str, str] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    """This has the id that each spelling was linked to."""
    questions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def join_rows(first: dict[str, Any], later: dict[str, Any]) -> None:
    """A pair's rows keep their different texts, and the first of anything else."""
    for name, value in later.items():
        kept = first.setdefault(name, value)
        if isinstance(kept, str) and isinstance(value, str) and kept != value and kept.count("; ") < MOST_JOINED - 1:
            first[name] = joined([kept, value])
