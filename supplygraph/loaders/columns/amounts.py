"""This module finds the column of money in a table of relationships, and reads each row's amount."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from supplygraph.domain.dealings import Amount, total
from supplygraph.loaders import cells, ledger_headers
from supplygraph.loaders.columns import numbers
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.options import NO_COLUMN
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

_CENTS = re.compile(r"[.,]\d\d$")
_CREDIT_WORDS, _DEBIT_WORDS = {"c", "cr", "credit", "h"}, {"d", "dr", "debit", "s"}


@dataclass
class MoneyColumn:
    name: str
    mark: str
    values: dict[str, Amount]
    """This has the value of each cell that is a number."""
    signs: dict[str, str]
    """This has the currency of each cell that is written with one, as it was written."""
    has_credits: bool
    """This is true if any cell is marked `CR`."""

    def value(self, cell: str) -> Amount | None:
        """Read any cell, even one of a row that was dropped. A cell that is merged into the one above has no value."""
        if type(cell) is cells.Repeated:
            return None
        if (known := self.values.get(cell)) is not None:
            return known
        return numbers.NumberColumn.of([cell]).values(self.mark).get(cell) if cell else None


@dataclass
class Amounts:
    """A table's amounts come from one column, or from a column of debits and one of credits."""

    money: list[MoneyColumn] = field(default_factory=list)
    side_column: str | None = None
    """This column says whether each amount is a debit or a credit."""

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self.money]

    @property
    def credits_marked(self) -> bool:
        """Say whether negative amounts were written as credits, and not with a minus sign."""
        return len(self.money) == 2 or bool(self.side_column) or any(column.has_credits for column in self.money)

    def of(self, table: dict[str, list[str]]) -> list[Amount | None]:
        """Return the amount of each row, given the cells of each column. A credit is negative."""
        found = [list(map(column.value, table[column.name])) for column in self.money]
        if len(found) == 2:
            # Either column may be written with minus signs throughout.
            debit_sign, credit_sign = (-1 if sum(c.values.values()) < 0 else 1 for c in self.money)
            return [total([d and d * debit_sign, c and -c * credit_sign]) for d, c in zip(*found, strict=True)]
        if self.side_column:
            sides = zip(found[0], table[self.side_column], strict=True)
            return [-abs(amount) if amount and side.lower() in _CREDIT_WORDS else amount for amount, side in sides]
        return found[0]


def find_amounts(columns: Columns, free: Sequence[str], *, by_content: bool) -> Amounts:
    """Find the money among the `free` columns: by option, by header, or with `by_content` by how the cells look."""
    table, given = columns.table, columns.options.amount_column
    if given == NO_COLUMN and not table.named(given):
        return Amounts()
    if named := table.named(given):
        return _with_sides(columns, _first_readable(columns, [named], named=True), free)
    pair = ledger_headers.debit_and_credit(table.columns)
    guesses = _fullest_first(columns, ledger_headers.amount_columns([c for c in free if c not in pair]))
    if money := _first_readable(columns, guesses):
        if others := guesses[guesses.index(money[0].name) + 1 :]:
            table.warnings.append(
                f"{table.name}: the amounts are from {money[0].name!r}. For {some(map(repr, others))}, "
                f"give {spell('amount_column')}."
            )
        return _with_sides(columns, money, free)
    if len(money := [found for column in pair for found in _first_readable(columns, [column])]) == 2:
        table.warnings.append(f"{table.name}: each amount is {pair[0]!r} less {pair[1]!r}.")
        return Amounts(money)
    unheaded = [column for column in free if column not in guesses and not ledger_headers.is_not_money(column)]
    return _with_sides(columns, _by_content(columns, unheaded), free) if by_content else Amounts()


def _fullest_first(columns: Columns, guesses: list[str]) -> list[str]:
    """Put a column that is mostly blank behind one that is not, whatever their headers."""
    filled = {column: sum(map(bool, columns.table.column(column))) for column in guesses}
    return sorted(guesses, key=lambda column: filled[column] * 2 < max(filled.values()))


def _first_readable(columns: Columns, candidates: list[str], *, named: bool = False) -> list[MoneyColumn]:
    """Return the first candidate that mostly holds numbers, or none. Money that cannot be read refuses the file."""
    unreadable = []
    for column in candidates:
        filled = columns.distinct(column)
        found = numbers.NumberColumn.of(cell for cell in filled if not cells.is_no_value(cell))
        if found.others and sum(map(found.parsed.__contains__, columns.table.column(column))) < len(found.others):
            unreadable.append((column, found.others))
        elif mark := columns.amount_mark(column, found):
            columns.report_blanks(column, {cell for cell in filled if cell not in found.parsed})
            signs = {cell: number.currency for cell, number in found.parsed.items() if number.currency}
            has_credits = any(number.side == "CR" for number in found.parsed.values())
            return [MoneyColumn(column, mark, found.values(mark), signs, has_credits)]
    for column, others in unreadable:
        cause = f"{columns.quote(column, others[0])}, which is no amount."
        has_figures = sum(bool(re.search(r"\d", cell)) for cell in others) * 2 > len(others)
        if named or (has_figures and columns.options.may_ask):
            raise InputError(f"{cause} Correct it, or give {_choices()}.")
        columns.table.warnings.append(
            f"{cause} The column stays text. If another has the amounts, give {spell('amount_column')}."
        )
    return []


def _by_content(columns: Columns, candidates: list[str]) -> list[MoneyColumn]:
    """Find money under a header that is not known, such as one in another language."""
    table, numeric, money = columns.table, [], []
    for column in candidates:
        sample = list(islice((c for c in table.column(column) if c and not cells.is_no_value(c)), 500))
        parsed = list(filter(None, map(numbers.parse, sample)))
        if len(parsed) > 0.8 * len(sample):
            numeric.append(column)
            if any(map(_looks_like_money, parsed)):
                money.append(column)
    if len(money) > 1:
        raise InputError(f"{table.name}: any of {some(map(repr, money))} may hold the amounts. Give {_choices()}.")
    if money:
        table.warnings.append(
            f"{table.name}: the amounts are from {money[0]!r}, whose cells look like money. "
            f"If they are not, give {_choices()}."
        )
    elif numeric:
        table.warnings.append(
            f"{table.name}: no column was read as amounts. If {some(map(repr, numeric), 5, ' or ')} has them, "
            f"load it again with {spell('amount_column')}."
        )
    return _first_readable(columns, money)


def _looks_like_money(number: numbers.ParsedNumber) -> bool:
    """Say whether a number has a currency sign, or cents and too many digits for a share. `INV100` is only a code."""
    has_sign = bool(number.currency) and not (number.currency.isupper() and number.currency.isalpha())
    return has_sign or (len(number.digits) > 4 and bool(_CENTS.search(number.digits)))


def _with_sides(columns: Columns, money: list[MoneyColumn], free: Sequence[str]) -> Amounts:
    for column in filter(ledger_headers.is_side, free if money else ()):
        if {cell.lower() for cell in columns.distinct(column)} <= _CREDIT_WORDS | _DEBIT_WORDS:
            columns.table.warnings.append(f"{columns.table.name}: {column!r} says which amounts are credits.")
            return Amounts(money, column)
    return Amounts(money)


def _choices() -> str:
    return f"{spell('amount_column')} with the right column, or {spell('amount_column', NO_COLUMN)}"
