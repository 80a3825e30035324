"""This module gives each column one type and one format, and refuses a table that leaves those ambiguous."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from supplygraph.domain.dealings import Amount
from supplygraph.loaders import cells, headers
from supplygraph.loaders.columns import date_orders, dates, numbers
from supplygraph.loaders.columns.date_orders import DateEvidence
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable, unused_name
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_STILL_OPEN = {"present", "ongoing", "current", "open", "now", "to date", "indefinite"}
_PHONE_OR_CODE = re.compile(r"\+.*|[A-Z]{3}\d+|\d+ ?-|\(\d+\)")


class Columns:
    """This reads the columns of one table. Each method returns the value of every distinct cell that has one."""

    def __init__(self, table: TextTable, options: ReadOptions, load_dates: DateEvidence | None = None) -> None:
        """`load_dates` is what all the files of the load show about the order of dates."""
        self.table, self.options = table, options
        self._table_dates, self._load_dates = DateEvidence([table], options), load_dates

    # Properties

    def property_names(self, used: Collection[str | None], reserved: Collection[str]) -> dict[str, str]:
        """Return the property name of each column that is not `used`. A column with a reserved name is renamed."""
        table = self.table
        names = {c: headers.property_name(c) for c in table.columns if c not in used and headers.is_property(c)}
        for column, name in names.items():
            if name.lower() in reserved or (name != column and name in table.columns):
                names[column] = unused_name(f"file_{name}", table.columns)
                table.warnings.append(f"{table.name}: the column {column} is stored as {names[column]}.")
        return names

    def typed(self, column: str) -> Mapping[str, Any]:
        """Read a column as booleans, lists, numbers or text, whichever all of it is: one `007` keeps it all as text."""
        check_cancelled()
        filled = self.distinct(column)
        given = [cell for cell in filled if not cells.is_no_value(cell)]
        values: Mapping[str, Any] | None
        if given and all(cell.lower() in ("true", "false") for cell in given):
            values = {cell: cell.lower() == "true" for cell in given}
        elif all(cells.text_list(cell) is not None for cell in filled):
            return {cell: cells.text_list(cell) for cell in filled}
        elif not given or (values := self._numbers(column, given)) is None:
            return {cell: str(cell) for cell in filled}
        self.report_blanks(column, {cell for cell in filled if cell not in values})
        return values

    def _numbers(self, column: str, given: list[str]) -> dict[str, Amount] | None:
        found = numbers.NumberColumn.of(given, most_others=3)
        # One word among numbers is more likely a slip than a sign that they are codes.
        if 0 < len(found.others) <= min(3, len(given) // 3) and not any(map(str.isdigit, found.others)):
            self.table.warnings.append(
                f"{self.quote(column, found.others[0])}, so that column is kept as text, though the rest of it is "
                "numbers."
            )
        if found.others or len(found.currencies) > 1 or all(map(_PHONE_OR_CODE.fullmatch, given)):
            return None
        mark = self.decimal_mark(found)
        values = found.values(mark or "point")
        if mark is None and (cell := found.ambiguous):
            self.table.warnings.append(
                f"{self.quote(column, cell)}, and is read as {values[cell]}. "
                f"If its decimal mark is a comma, give {spell('decimal', 'comma')}."
            )
        return values if len(values) == len(given) else None

    # Amounts

    def decimal_mark(self, found: numbers.NumberColumn) -> str | None:
        """Choose the decimal mark: the option, or else this column's, or else the one that the others agree on."""
        if self.options.decimal:
            return self.options.decimal
        if (shown := found.unambiguous) or not found.ambiguous:
            return min(shown, key=numbers.MARKS.index, default=None)
        marks: set[str] = set()
        for column in self.table.columns:
            other = numbers.NumberColumn.of((c for c in self.distinct(column) if not cells.is_no_value(c)), 0)
            marks.update(() if other.others else other.unambiguous)
        return marks.pop() if len(marks) == 1 else None

    def amount_mark(self, column: str, found: numbers.NumberColumn) -> str | None:
        """Return the decimal mark of a column of money, which is never guessed. None leaves the column as text."""
        mark = self.decimal_mark(found)
        if wrong := next((cell for other, cell in found.unambiguous.items() if other != mark), None):
            whose = spell("decimal") if self.options.decimal else "the other rows"
            raise InputError(
                f"{self.quote(column, wrong)}, which lacks the decimal {mark} of {whose}. Write all of them alike."
            )
        if mark is None and (cell := found.ambiguous):
            readings = (f"{found.parsed[cell].value(m):g} with {spell('decimal', m)}" for m in numbers.MARKS)
            self._refuse_ambiguous(column, cell, readings)
            return None
        return mark or "point"

    # Dates

    def non_dates(self, column: str, *, end: bool = False) -> set[str]:
        """Return the cells that are neither dates nor ways to write "no date"."""
        texts = {cell: dates.without_time(cell) for cell in self.distinct(column)}
        unreadable = {text for text in set(texts.values()) if not dates.orders_of(text)}
        others = {cell for cell, text in texts.items() if text in unreadable and not dates.is_no_date(text)}
        return {cell for cell in others if not (end and cell.lower() in _STILL_OPEN)}

    def dates(self, column: str) -> dict[str, dates.DateSpan] | None:
        """Return the days of each cell that is a date. None leaves the column as text, as its order is ambiguous."""
        texts = {cell: dates.without_time(cell) for cell in self.distinct(column)}
        cell_of = {text: cell for cell, text in texts.items()}
        if (order := self._date_order(column, {t: c for t, c in cell_of.items() if dates.orders_of(t)})) is None:
            return None
        self.report_blanks(column, {cell for cell in texts if dates.is_no_date(cell)})
        spans = {text: dates.read(text, order, from_1904=self.table.dates_from_1904) for text in cell_of}
        return {cell: span for cell, text in texts.items() if (span := spans[text])}

    def _date_order(self, column: str, cell_of: dict[str, str]) -> str | None:
        """Choose the option's order, or else the one that the column, its table or the load's other files show."""
        orders = self._orders_that_fit(column, cell_of)
        varying = [text for text in cell_of if len({dates.read(text, order) for order in orders}) > 1]
        if not varying:
            return orders[0]
        orders = [order for order in orders if order in self._table_dates.orders] or orders
        by_itself = date_orders.plausible(orders, varying)
        if self._load_dates and len(orders) > 1:
            orders = [order for order in orders if order in self._load_dates.orders] or orders
        orders = date_orders.plausible(orders, varying)
        if text := next((t for t in varying if len({dates.read(t, order) for order in orders}) > 1), None):
            spans = {order: dates.read(text, order) for order in orders}
            readings = (f"{s.first:%d %B %Y} with {spell('date_order', o)}" for o, s in spans.items() if s)
            self._refuse_ambiguous(column, cell_of[text], readings)
            return None
        if orders != by_itself:
            self.table.warnings.append(
                f"{self.table.name}: {column} is read in the order {orders[0]}, which the other files show. "
                f"If that is wrong, load it by itself with {spell('date_order')}."
            )
        return orders[0]

    def _orders_that_fit(self, column: str, cell_of: dict[str, str]) -> list[str]:
        """Return the orders that read every date of a column, and refuse it if there is none."""
        given = self.options.date_order
        orders, because = [given] if given else list(dates.ORDERS), spell("date_order")
        for text, cell in cell_of.items():
            remaining = [order for order in orders if order in dates.orders_of(text)]
            if not remaining:
                raise InputError(
                    f"{self.quote(column, cell)}, which is not in the order {orders[0]} of {because}. "
                    "Write all dates alike."
                )
            if remaining != orders:
                orders, because = remaining, f"{cell!r} in the same column"
        return orders

    # Shared by all kinds of column

    def distinct(self, column: str) -> list[str]:
        """Return each different cell of a column once, without the blank."""
        return list(filter(None, dict.fromkeys(self.table.column(column))))

    def quote(self, column: str, cell: str) -> str:
        """Begin a message about a cell, with its file and row."""
        return f"{self.table.first(column, cell)}: {column} is {cell[:60]!r}"

    def report_blanks(self, column: str, blanks: set[str]) -> None:
        if rows := self.table.numbers_of(column, blanks):
            shown = some((repr(cell[:40]) for cell in sorted(blanks)), 3)
            self.table.warnings.append(
                f"{self.table.name}: {count(len(rows), 'cell')} of {column} read as blank ({shown}), "
                f"in row {some(rows)}."
            )

    def _refuse_ambiguous(self, column: str, cell: str, readings: Iterable[str]) -> None:
        cause = self.quote(column, cell)
        if self.options.may_ask:
            raise InputError(f"{cause}, which is {' or '.join(readings)}. Say which.")
        self.table.warnings.append(f"{cause}, which can be read two ways, so the column stays text.")
