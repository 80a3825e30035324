"""A report's parts, whichever file it becomes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from supplygraph.views.text import amount, percent, shown

Kind = Literal["name", "text", "day", "prose", "number", "amount", "share"]


class Column(NamedTuple):
    title: str
    kind: Kind = "text"
    decimals: int | None = None
    """All the amounts of a column that sets this have so many decimals."""
    unknown: str = ""
    """This stands in a cell that has no value."""


def worded(value: Any, column: Column) -> str:
    if value is None:
        return column.unknown
    if column.kind == "amount":
        return amount(value, column.decimals)
    if column.kind == "number" and type(value) is int:
        return f"{value:,}"
    return percent(value) if column.kind == "share" else shown(value)


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    note: str = ""
    claims: Sequence[tuple[str, str, str]] = ()
    """For each row, the edge that a verdict on it would judge. Without them there is no verdict column."""
    yes_means: str = 'yes means "trades with us today" (or, of a competitor, competes today), not "worth a call".'

    def without_blank_columns(self) -> Table:
        filled = [any(row[place] not in (None, "") for row in self.rows) for place in range(len(self.columns))]
        kept = [place for place, column in enumerate(self.columns) if filled[place] or column.unknown or not self.rows]
        rows = [[row[place] for place in kept] for row in self.rows]
        return replace(self, columns=[self.columns[place] for place in kept], rows=rows)


class Box(NamedTuple):
    """A company in the picture of the tiers."""

    name: str
    detail: str = ""
    share: float | None = None


class Tier(NamedTuple):
    title: str
    boxes: Sequence[Box]
    """The weightiest first. Only a few are drawn."""


class Bar(NamedTuple):
    label: str
    value: float
    text: str


class Chart(NamedTuple):
    title: str
    bars: Sequence[Bar]
    upright: bool = False
    """Upright bars are for a series in time."""

    def extent(self, bar: Bar) -> tuple[float, float]:
        """Return where a bar begins and how long it is, in per cent of an axis that includes zero."""
        values = [0, *(other.value for other in self.bars)]
        scale = 100 / ((max(values) - min(values)) or 1)
        return round((min(bar.value, 0) - min(values)) * scale, 2), round(abs(bar.value) * scale, 2)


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
    basis: str = ""
    """This states the period, currency and unit of every figure."""
    limits: Sequence[str] = ()
    """These say how much is known, and what the figures leave out."""
    charts: Sequence[Chart] = ()
    hints: Sequence[str] = ()
    """These name options, and so are printed only on a terminal."""


Details = Mapping[str, Mapping[str, Any]]
"""For each property to show, its value by company id."""


def detail_columns(details: Details) -> list[Column]:
    return [Column(name[:1].upper() + name[1:].replace("_", " ")) for name in details]


def details_of(details: Details, id_: str) -> list[Any]:
    return [values.get(id_) for values in details.values()]
