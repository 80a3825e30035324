"""A ledger is a table of relationships with a column of amounts, dates or categories. Each row is one dealing."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import islice, repeat

from supplygraph.domain.dealings import DEALING_PROPERTIES, Dealing, Details
from supplygraph.loaders import cells, headers, ledger_headers
from supplygraph.loaders.batch import LeftOut
from supplygraph.loaders.columns.amounts import find_amounts
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.columns.row_currencies import RowCurrencies
from supplygraph.loaders.columns.row_dates import RowDates
from supplygraph.loaders.options import NO_COLUMN
from supplygraph.loaders.table import Row, TextTable


class Ledger:
    """This finds which columns of a table hold its amounts, currencies, dates and categories, and reads them."""

    def __init__(self, columns: Columns, taken: Collection[str | None], *, pairs_repeat: bool = False) -> None:
        """The `taken` columns have other roles. `pairs_repeat` says that two rows name the same pair of companies."""
        self._table, table, options = columns.table, columns.table, columns.options
        named = set(map(table.named, options.dealing_columns))
        free = [c for c in table.columns if c not in taken and c not in named and any(table.column(c))]
        self._dates = RowDates(columns, free)
        self.category_column = table.named(options.category_column)
        if not self.category_column and options.category_column != NO_COLUMN:
            self.category_column = _likeliest_category(table, free)
        free = [column for column in free if column not in (*self.date_columns, self.category_column)]
        lists_payments = pairs_repeat or bool(self.date_columns or self.category_column)
        self.amounts = find_amounts(columns, free, by_content=lists_payments and options.may_ask)
        if self.amounts.money and not self.date_columns and options.may_ask:
            self._dates.find_by_content([column for column in free if column not in self.amounts.columns])
        currency_column = ledger_headers.currency_column([c for c in table.columns if c not in taken])
        self._currencies = RowCurrencies(columns, self.amounts, currency_column) if self.amounts.money else None
        self._days = self._dates.days()
        self._codes = self._currencies.of_table() if self._currencies else []

    @property
    def date_columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._dates.by_role.values())

    @property
    def roles(self) -> dict[str, str]:
        """Return the column of each role, such as `amount` or `start`. A table with none is no ledger."""
        found = {
            **dict(zip(("amount", "credit"), self.amounts.columns, strict=False)),
            "currency": self._currencies.column if self._currencies else None,
            **{role: column.name for role, column in self._dates.by_role.items()},
            "category": self.category_column,
        }
        return {role: column for role, column in found.items() if column}

    @property
    def total_in(self) -> str:
        name = headers.property_name(self.amounts.columns[0]) if len(self.amounts.columns) == 1 else ""
        return "" if name in DEALING_PROPERTIES else name

    def all_dealings(self, details: Iterable[Details] | None = None) -> list[Dealing]:
        """Return one dealing for each row, with that row's `details`."""
        table, blank = self._table, repeat("")
        amounts = self.amounts.of(table.cells) if self.amounts.money else repeat(None)
        written = table.column(self.category_column) if self.category_column else []
        categories = {cell: "" if cells.is_no_name(cell) else cells.one_line(cell) for cell in set(written)}
        category_of_rows = map(categories.__getitem__, written) if written else blank
        return list(map(Dealing, amounts, *self._days, self._codes or blank, category_of_rows, details or repeat(())))

    def dealings(self, row: Row) -> tuple[Dealing, ...]:
        """Return one row's dealing, without details, or nothing if the row has no amount, date or category."""
        dealing = self._by_number[row.number]
        return () if dealing._replace(currency="") == Dealing() else (dealing,)

    def left_out(self) -> list[LeftOut]:
        """Return the rows that were dropped from the table although they have an amount."""
        if not self._currencies:
            return []
        rows = [row for row, _ in self._table.dropped]
        dropped = TextTable.of_rows("", self._table.columns, rows).cells
        found = zip(self._table.dropped, self.amounts.of(dropped), self._currencies.of(dropped), strict=True)
        return [LeftOut(row.number, amount, code, why) for (row, why), amount, code in found if amount is not None]

    def dates_as_properties(self) -> dict[str, list[int | str | None]]:
        """Return each date column under its own name, with a value for each row in ISO form."""
        found = {}
        for column, spans in self._dates.by_role.values():
            if (name := headers.property_name(column)) not in DEALING_PROPERTIES:
                written = {span: span.as_iso() for span in set(spans.values())}
                found[name] = [span and written[span] for span in map(spans.get, self._table.column(column))]
        return found

    @cached_property
    def _by_number(self) -> dict[int, Dealing]:
        return dict(zip(self._table.numbers, self.all_dealings(), strict=True))


def _likeliest_category(table: TextTable, free: list[str]) -> str | None:
    """Prefer a column of words to one of codes, such as `Account name` to `Account`."""

    def holds_codes(column: str) -> bool:
        return not any(letter.isalpha() for cell in islice(filter(None, table.column(column)), 50) for letter in cell)

    return min(ledger_headers.category_columns(free), key=holds_codes, default=None)
