"""This module finds the columns that date the rows of a table, and reads each row's dates."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from supplygraph.loaders import ledger_headers
from supplygraph.loaders.columns import dates
from supplygraph.loaders.columns.reader import Columns
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_WHOLE_DATE = re.compile(r"\d+([-/.])\w+\1\d+")


class DateColumn(NamedTuple):
    name: str
    spans: dict[str, dates.DateSpan]
    """This has the days of each cell that is a date."""


class RowDates:
    """A date column has one of three roles: the `date` of a payment, or the `start` or `end` of a contract."""

    def __init__(self, columns: Columns, free: Sequence[str]) -> None:
        self._columns, options = columns, columns.options
        self.by_role: dict[str, DateColumn] = {}
        self._find("date", options.date_column, ledger_headers.date_columns(free))
        self._find("start", options.start_column, ledger_headers.period_columns(free, end=False))
        self._find("end", options.end_column, ledger_headers.period_columns(free, end=True))

    def find_by_content(self, free: Sequence[str]) -> None:
        """Date the payments by the only column of whole dates, under a header that is not known."""
        table = self._columns.table
        found = [c for c in free if not ledger_headers.is_not_when(c) and _holds_dates(table.column(c))]
        if len(found) == 1:
            self._find("date", None, found)
        if found:
            taken = f"the dates are from {found[0]!r}" if self.by_role else "no column was read as dates"
            table.warnings.append(f"{table.name}: {taken}. To choose the column, give {spell('date_column')}.")

    def days(self) -> tuple[list[date | None], list[date | None], list[date | None]]:
        """Return each row's day of payment, first day and last day."""
        paid, starts, ends = self._days("date"), self._days("start"), self._days("end")
        if "end" in self.by_role:
            self._check_ends([start or day for start, day in zip(starts, paid, strict=True)], starts, ends)
        return paid, starts, ends

    def _find(self, role: str, given: str | None, guesses: list[str]) -> None:
        """Take the first column in which at least half of the cells are dates."""
        columns, table, causes = self._columns, self._columns.table, []
        named = table.named(given)
        for column in [named] if named else guesses:
            others = columns.non_dates(column, end=role == "end")
            undated = table.numbers_of(column, others)
            cause = columns.quote(column, next(c for c in table.column(column) if c in others)) if others else ""
            if len(undated) * 2 > sum(map(bool, table.column(column))):
                causes.append(f"{cause}, which is no date.")
            elif (spans := columns.dates(column)) is not None:
                self.by_role[role] = DateColumn(column, spans)
                if undated:
                    table.warnings.append(
                        f"{cause}, which is no date. Kept {count(len(undated), 'row')} without one: {some(undated)}."
                    )
                return
        if causes and named:
            raise InputError(f"{causes[0]} Correct it, or give another {spell(f'{role}_column')}.")
        table.warnings += [f"{cause} The column stays text, and dates nothing." for cause in causes[:1]]

    def _days(self, role: str) -> list[date | None]:
        if role not in self.by_role:
            return [None] * len(self._columns.table.numbers)
        column, spans = self.by_role[role]
        days = {cell: span.last if role == "end" else span.first for cell, span in spans.items()}
        return list(map(days.get, self._columns.table.column(column)))

    def _check_ends(self, begun: list[date | None], starts: list[date | None], ends: list[date | None]) -> None:
        """Move an end such as `31/12/99` to the next century where it must be there, and report any other too early."""
        table, moved, backwards = self._columns.table, [], []
        column, spans = self.by_role["end"]
        for index, (cell, first, start, end) in enumerate(zip(table.column(column), begun, starts, ends, strict=True)):
            if end and spans[cell].short_year and _is_a_century_early(end, first):
                ends[index] = end.replace(year=end.year + 100)
                moved.append(table.numbers[index])
            elif start and end and end < start:
                backwards.append(table.numbers[index])
        if moved:
            table.warnings.append(f"{table.name}, row {some(moved)}: the two-digit year of {column} is read as 20xx.")
        if backwards:
            table.warnings.append(f"{table.name}, row {some(backwards)}: it ends before it starts. Check the dates.")


def _is_a_century_early(end: date, begun: date | None) -> bool:
    """With no start to go by, only the usual way to write "never", `31/12/99`, is taken to be in the future."""
    return end.year < 2000 and end < begun if begun else end == date(1999, 12, 31)


def _holds_dates(cells: list[str]) -> bool:
    sample = list(map(dates.without_time, islice(filter(None, cells), 200)))
    return sum(bool(_WHOLE_DATE.fullmatch(text) and dates.orders_of(text)) for text in sample) > 0.9 * len(sample)
