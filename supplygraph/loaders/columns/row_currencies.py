"""This module decides the currency of each amount in a table."""

from supplygraph.loaders import cells
from supplygraph.loaders.columns import currencies, numbers
from supplygraph.loaders.columns.amounts import Amounts
from supplygraph.loaders.columns.reader import Columns
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError


class RowCurrencies:
    """The nearest statement wins: the amount's cell, its header, the column of currencies, and last the option.

    The header comes before the column because, beside `Amount (GBP)`, a column of currencies says what the invoice
    was in before it was converted. A shared sign such as `$` gives way to any later statement that it can stand for.
    """

    def __init__(self, columns: Columns, amounts: Amounts, column: str | None) -> None:
        self._columns, self._money, table = columns, amounts.money, columns.table
        self._in_header = next(filter(None, map(currencies.in_header, amounts.columns)), "")
        self._guesses: dict[str, str] = {}
        self.column = column
        """This is the column that gives currencies, if one does."""
        stated = [cell for cell in columns.distinct(column) if not cells.is_no_value(cell)] if column else []
        if column and (code := currencies.code(self._in_header)) and set(map(currencies.code, stated)) - {code}:
            self.column = None
            table.warnings.append(
                f"{table.name}: the amounts are in {code}, as the header {amounts.columns[0]!r} says, and not in the "
                f"currencies of {column!r}. If that is wrong, take the currency out of the header."
            )
        elif column and (unknown := next((cell for cell in stated if not currencies.is_known(cell)), None)):
            cause = f"{columns.quote(column, unknown)}, which is no currency."
            if columns.options.may_ask:
                raise InputError(f"{cause} Write its ISO code, such as GBP or USD.")
            self.column = None
            table.warnings.append(f"{cause} The column stays text.")

    def of_table(self) -> list[str]:
        """Return the ISO code of each row, or "" where nothing states one, and report any guess."""
        table, found = self._columns.table, self.of(self._columns.table.cells)
        for sign, guess in self._guesses.items():
            cause = f"{table.name}: {sign!r} is the sign of several currencies"
            if not guess and any(found) and self._columns.options.may_ask:
                raise InputError(f"{cause}, and the file has others too. Say which it is with {spell('currency')}.")
            taken = f"was read as {guess}" if guess else "no currency was recorded"
            table.warnings.append(f"{cause}, and {taken}. To say which it is, give {spell('currency')}.")
        return found

    def of(self, table: dict[str, list[str]]) -> list[str]:
        """Return the ISO code of each row, given the cells of each column."""
        signs = beside = [""] * len(table[self._money[0].name])
        for money in self._money:
            if money.signs:
                written = zip(signs, table[money.name], strict=True)
                signs = [sign or money.signs.get(cell) or _sign_of(cell, money.values) for sign, cell in written]
        if self.column:
            beside = table[self.column]
        codes = {pair: self._code(*pair) for pair in dict.fromkeys(zip(signs, beside, strict=True))}
        return list(map(codes.__getitem__, zip(signs, beside, strict=True)))

    def _code(self, in_cell: str, in_column: str) -> str:
        shared = ""
        for written in filter(None, (in_cell, self._in_header, in_column, self._columns.options.currency)):
            if currencies.is_shared(written):
                shared = shared or written
            elif (code := currencies.code(written)) and (not shared or currencies.uses(code, shared)):
                return code
        if shared:
            # Where the decimal mark is a comma, `$` is most likely a peso.
            is_peso = shared == "$" and self._money[0].mark == "comma"
            self._guesses[shared] = "" if is_peso else currencies.usual(shared)
        return self._guesses.get(shared, "")


def _sign_of(cell: str, known: dict[str, float]) -> str:
    """Return the currency in a cell that is not among the `known` ones, such as that of a total row."""
    number = numbers.parse(cell) if cell and cell not in known else None
    return number.currency if number else ""
