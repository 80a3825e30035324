"""This module finds the amounts and dates in a table of relationships."""

from collections.abc import Collection
from typing import Any

from supplygraph.domain.dealings import DEALING_PROPERTIES, Amount, Dealing
from supplygraph.loaders import cells, headers
from supplygraph.loaders.columns.dates import DateSpan
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.table import Row
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


class Ledger:
    def __init__(self, columns: Columns, taken: Collection[str | None]) -> None:
        self._columns, table, options = columns, columns.table, columns.options
        named = options.amount_column, options.date_column, options.start_column, options.end_column
        amount, paid, start, end = given = list(map(table.named, named))
        free = [c for c in table.columns if c not in taken and c not in given and any(table.column(c))]
        self.amount_column: str | None = None
        self._amounts: dict[str, Amount] = {}
        self._find_amounts(amount, headers.amount_columns(free))
        self._dates = {
            role: found
            for role, column, guesses in (
                ("date", paid, headers.date_columns(free)),
                ("start", start, headers.period_columns(free, end=False)),
                ("end", end, headers.period_columns(free, end=True)),
            )
            if (found := self._find_dates(role, column, guesses))
        }
        if backwards := [row.number for row in table.rows if _ends_before_start(self.dealings(row))]:
            table.warnings.append(f"{table.name}, row {some(backwards)}: it ends before it starts. Check the dates.")

    @property
    def roles(self) -> dict[str, str]:
        dated = {role: column for role, (column, _) in self._dates.items()}
        return ({"amount": self.amount_column} if self.amount_column else {}) | dated

    @property
    def total_in(self) -> str:
        name = headers.property_name(self.amount_column or "")
        return "" if name in DEALING_PROPERTIES else name

    def dealings(self, row: Row) -> tuple[Dealing, ...]:
        cell = row.cells[self.amount_column] if self.amount_column else ""
        amount = None if isinstance(cell, cells.Repeated) else self._amounts.get(cell)
        spans = {role: days.get(row.cells[column]) for role, (column, days) in self._dates.items()}
        paid, start, end = spans.get("date"), spans.get("start"), spans.get("end")
        if amount is None and not (paid or start or end):
            return ()
        return (Dealing(amount, paid and paid.first, start and start.first, end and end.last),)

    def dates_as_properties(self, row: Row) -> dict[str, Any]:
        """A date column keeps its own name too, and is written one way however the file had it."""
        properties: dict[str, Any] = {}
        for column, days in self._dates.values():
            name, span = headers.property_name(column), days.get(row.cells[column])
            if span and name not in DEALING_PROPERTIES:
                properties[name] = _as_iso(span)
        return properties

    def _find_amounts(self, named: str | None, guesses: list[str]) -> None:
        table = self._columns.table
        for column in [named] if named else guesses:
            if (amounts := self._columns.amounts(column, asked=bool(named))) is not None:
                self.amount_column, self._amounts = column, amounts
                if not named and (others := guesses[guesses.index(column) + 1 :]):
                    table.warnings.append(
                        f"{table.name}: the amounts are from {column!r}. For {some(map(repr, others))}, "
                        f"give {spell('amount_column')}."
                    )
                return

    def _find_dates(self, role: str, named: str | None, guesses: list[str]) -> tuple[str, dict[str, DateSpan]] | None:
        table, causes = self._columns.table, []
        for column in [named] if named else guesses:
            found = self._columns.dates(column, end=role == "end")
            if isinstance(found, dict):
                return column, found
            if found:
                causes.append(f"{table.first(column, found)}: {column} is {found[:60]!r}, which is no date.")
        if causes and named:
            raise InputError(f"{causes[0]} Correct it, or give another {spell(f'{role}_column')}.")
        table.warnings += [f"{cause} The column stays text, and dates nothing." for cause in causes[:1]]
        return None


def _ends_before_start(dealings: tuple[Dealing, ...]) -> bool:
    return any(dealing.start and dealing.end and dealing.end < dealing.start for dealing in dealings)


def _as_iso(span: DateSpan) -> int | str:
    if span.first.month != span.last.month:
        return span.first.year
    return span.first.isoformat()[: 10 if span.first == span.last else 7]
