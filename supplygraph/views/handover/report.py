"""A report's parts, whichever file it becomes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from supplygraph.views.text import amount, percent, shown

Kind = Literal["name", "text", "prose", "number", "amount", "share"]


def worded(value: Any, kind: Kind) -> str:
    return amount(value) if kind == "amount" else percent(value) if kind == "share" else shown(value)


class Column(NamedTuple):
    title: str
    kind: Kind = "text"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    note: str = ""
    claims: Sequence[tuple[str, str, str]] = ()
    """For each row, the edge that a verdict on it would judge. Without them there is no verdict column."""

    def without_blank_columns(self) -> Table:
        kept = [place for place in range(len(self.columns)) if any(row[place] not in (None, "") for row in self.rows)]
        kept = kept if self.rows else list(range(len(self.columns)))
        rows = [[row[place] for place in kept] for row in self.rows]
        return Table(self.title, [self.columns[place] for place in kept], rows, self.note, self.claims)


class Box(NamedTuple):
    """A company in the picture of the tiers."""

    name: str
    detail: str = ""
    share: float | None = None


class Tier(NamedTuple):
    title: str
    boxes: Sequence[Box]
    """The weightiest first. Only a few are drawn."""


@dataclass(frozen=True)
class Report:
    title: str
    answer: str
    tables: Sequence[Table]
    notes: Sequence[str]
    """How to read it."""
    figures: Sequence[tuple[str, str]] = ()
    """A few numbers, each with what it counts."""
    tiers: Sequence[Tier] = ()


Details = Mapping[str, Mapping[str, Any]]
"""For each property to show, its value by company id."""


def detail_columns(details: Details) -> list[Column]:
    return [Column(name[:1].upper() + name[1:].replace("_", " ")) for name in details]


def details_of(details: Details, id_: str) -> list[Any]:
    return [values.get(id_) for values in details.values()]
