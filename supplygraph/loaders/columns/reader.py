"""This module gives each column one type and one format, and refuses a table that leaves those ambiguous."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from supplygraph.domain.dealings import Amount
from supplygraph.loaders import cells, headers
from supplygraph.loaders.columns import dates, numbers
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import Row, TextTable, unused_name
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_STILL_OPEN = {"present", "ongoing", "current", "open", "now", "to date", "indefinite"}
_PHONE_OR_CODE = re.compile(r"\+.*|[A-Z]{3}\d+|\d+ ?-|\(\d+\)")


class Columns:
    def __init__(self, table: TextTable, options: ReadOptions) -> None:
        self.table, self.options = table, options
        self._numbers: dict[str, numbers.NumberColumn] = {}

    def properties(self, rows: list[Row], used: Iterable[str | None], reserved: Iterable[str]) -> list[dict[str, Any]]:
        """Return the typed values of each row's unused columns. A column with a reserved name is renamed."""
        used, reserved, table = set(used), set(reserved), self.table
        names = {c: headers.property_name(c) for c in table.columns if c not in used and headers.is_property(c)}
        for column, name in names.items():
            if name.lower() in reserved or (name != column and name in table.columns):
                names[column] = unused_name(f"file_{name}", table.columns)
                table.warnings.append(f"{table.name}: the column {column} is stored as {names[column]}.")
        typed = [(column, name, self._typed(column)) for column, name in names.items()]
        return [
            {name: value for c, name, read in typed if (cell := row.cells[c]) and (value := read(cell)) is not None}
            for row in rows
        ]

    def _typed(self, column: str) -> Callable[[str], Any]:
        """A column is numbers only if all of it is: one `007` keeps it all as text."""
        filled = [cell for cell in dict.fromkeys(self.table.column(column)) if cell]
        given = [cell for cell in filled if not cells.is_no_value(cell)]
        if given and all(cell.lower() in ("true", "false") for cell in given):
            self._report_blanks(column, set(filled) - set(given))
            return {cell: cell.lower() == "true" for cell in given}.get
        if filled and all(cells.text_list(cell) is not None for cell in filled):
            return cells.text_list
        parsed = self._column(column)
        if parsed.others:
            self._report_stray_text(column, given)
        if not given or parsed.others or len(parsed.currencies) > 1 or all(map(_PHONE_OR_CODE.fullmatch, given)):
            return str
        mark = self._mark(parsed)
        if mark is None and (cell := parsed.ambiguous):
            kept = "text" if "," in cell else f"{parsed.values('point')[cell]}"
            self.table.warnings.append(
                f"{self.table.first(column, cell)}: {column} is {cell!r}, and is kept as {kept}. "
                f"To say what its mark means, give {spell('decimal', 'point')} or {spell('decimal', 'comma')}."
            )
            if "," in cell:
                return str
        values = parsed.values(mark or "point")
        if len(values) < len(given):
            return str
        self._report_blanks(column, set(filled) - set(given))
        return values.get

    def amounts(self, column: str, *, asked: bool) -> dict[str, Amount] | None:
        """Return the value of each cell, or warn and return None if the column mostly holds something else."""
        table, filled = self.table, [cell for cell in self.table.column(column) if cell]
        parsed = numbers.NumberColumn.of(cell for cell in filled if not cells.is_no_value(cell))
        if parsed.others and sum(cell in parsed.parsed for cell in filled) < len(parsed.others):
            cause = (
                f"{table.first(column, parsed.others[0])}: {column} is {parsed.others[0][:60]!r}, which is no amount."
            )
            if asked:
                raise InputError(f"{cause} Correct it, or give another {spell('amount_column')}.")
            table.warnings.append(
                f"{cause} The column stays text. If another has the amounts, give {spell('amount_column')}."
            )
            return None
        mark, unambiguous = self._mark(parsed), parsed.unambiguous
        if wrong := next((cell for other, cell in unambiguous.items() if other != (mark or "point")), None):
            whose = spell("decimal") if self.options.decimal else "the other rows"
            raise InputError(
                f"{table.first(column, wrong)}: {column} is {wrong!r}, which lacks the decimal "
                f"{mark or 'point'} of {whose}. Write all of them alike."
            )
        if mark is None and (cell := parsed.ambiguous):
            readings = " or ".join(f"{parsed.values(m)[cell]:g} with {spell('decimal', m)}" for m in numbers.MARKS)
            self._refuse_ambiguous(column, cell, readings)
            return None
        values = parsed.values(mark or "point")
        self._report_blanks(column, set(filled) - values.keys())
        self._report_currencies(parsed.currencies)
        return values

    def dates(self, column: str, *, end: bool = False) -> dict[str, dates.DateSpan] | str | None:
        """Return each cell's days, or else a cell that is no date, or None if the order is ambiguous."""
        table, filled = self.table, [cell for cell in dict.fromkeys(self.table.column(column)) if cell]
        given = [c for c in filled if not cells.is_no_value(c) and not (end and c.lower() in _STILL_OPEN)]
        if other := next((c for c in given if not any(dates.read(c, order) for order in dates.ORDERS)), None):
            return other
        unambiguous = _unambiguous_orders(given)
        order = self.options.date_order or next(iter(unambiguous or self._table_orders), None)
        if wrong := next((cell for other_order, cell in unambiguous.items() if other_order != order), None):
            because = (
                spell("date_order") if self.options.date_order else f"{unambiguous[order or '']!r} in the same column"
            )
            raise InputError(
                f"{table.first(column, wrong)}: {column} is {wrong!r}, which is not in the order {order} of {because}. "
                "Write all dates alike."
            )
        if order is None and (cell := next((c for c in given if dates.read(c, "dmy") != dates.read(c, "mdy")), None)):
            spans = {other_order: dates.read(cell, other_order) for other_order in dates.ORDERS}
            readings = " or ".join(
                f"{s.first:%d %B %Y} with {spell('date_order', other_order)}" for other_order, s in spans.items() if s
            )
            self._refuse_ambiguous(column, cell, readings)
            return None
        self._report_blanks(column, {cell for cell in filled if cells.is_no_value(cell)})
        return {cell: span for cell in given if (span := dates.read(cell, order or "dmy"))}

    def _refuse_ambiguous(self, column: str, cell: str, readings: str) -> None:
        cause = f"{self.table.first(column, cell)}: {column} is {cell!r}"
        if self.options.may_ask:
            raise InputError(f"{cause}, which is {readings}. Say which.")
        self.table.warnings.append(f"{cause}, which can be read two ways, so the column stays text.")

    def _column(self, column: str) -> numbers.NumberColumn:
        if column not in self._numbers:
            given = (cell for cell in self.table.column(column) if cell and not cells.is_no_value(cell))
            self._numbers[column] = numbers.NumberColumn.of(given, most_others=0)
        return self._numbers[column]

    def _mark(self, parsed: numbers.NumberColumn) -> str | None:
        """Choose the decimal mark: the option, or else this column's, or else the one that the others agree on."""
        if self.options.decimal or parsed.unambiguous or not parsed.ambiguous:
            return self.options.decimal or min(parsed.unambiguous, key=numbers.MARKS.index, default=None)
        others = (self._column(column) for column in self.table.columns)
        marks = {mark for other in others if not other.others for mark in other.unambiguous}
        return marks.pop() if len(marks) == 1 else None

    @cached_property
    def _table_orders(self) -> list[str]:
        dated = (column for column in self.table.columns if headers.may_hold_dates(column))
        orders = _unambiguous_orders({cell for column in dated for cell in self.table.column(column)})
        return list(orders) if len(orders) == 1 else []

    def _report_stray_text(self, column: str, given: list[str]) -> None:
        """One word among numbers is more likely a slip than a sign that they are codes."""
        others = numbers.NumberColumn.of(given, most_others=3).others
        if len(others) <= min(3, len(given) // 3) and not any(cell.isdigit() for cell in others):
            self.table.warnings.append(
                f"{self.table.first(column, others[0])}: {column} is {others[0][:60]!r}, so that column is kept as "
                "text, though the rest of it is numbers."
            )

    def _report_blanks(self, column: str, blanks: set[str]) -> None:
        if rows := [row for row in self.table.rows if row.cells[column] in blanks] if blanks else []:
            shown = some((repr(cell[:40]) for cell in sorted(blanks)), 3)
            self.table.warnings.append(
                f"{self.table.name}: {count(len(rows), 'cell')} of {column} read as blank ({shown}), "
                f"in row {some(row.number for row in rows)}."
            )

    def _report_currencies(self, signs: set[str]) -> None:
        named = self.table.find(headers.CURRENCY)
        for mix in (signs, {cell.upper() for cell in self.table.column(named)} - {""} if named else set()):
            if len(mix) > 1:
                self.table.warnings.append(
                    f"{self.table.name}: the amounts are in several currencies ({some(sorted(mix))}), and are added "
                    "up as they stand. Convert them to one first."
                )
                return


def _unambiguous_orders(given: Iterable[str]) -> dict[str, str]:
    """Return, for each date order, a cell that can be read in that order only."""
    fits = ((cell, [order for order in dates.ORDERS if dates.read(cell, order)]) for cell in given)
    return {orders[0]: cell for cell, orders in fits if len(orders) == 1}
