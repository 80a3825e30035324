"""This module deals with rows that lack one of their two companies."""

from supplygraph.loaders import cells, headers, ledger_headers
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.tables.ends import EdgeEnd, EdgeEnds
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_BUYERS = (
    "departmentfamily",
    *headers.CUSTOMER.names,
    *(key for key in headers.PAYER.names if not key.startswith("company")),
)


def fill_or_drop_blank_ends(table: TextTable, ends: EdgeEnds) -> None:
    """Fill in a blank buyer where the table shows who it is, and drop any other row with a blank end."""
    for end in (ends.source, ends.target):
        if not end.column:
            continue
        if end is ends.target and headers.key(end.names or end.column) in (*_BUYERS, *headers.PAYER.names):
            _fill_buyers(table, end, taken=ends.columns)
        blank = [table.numbers[index] for index in _blank_rows(table, end)]
        if blank and len(blank) == len(table.numbers):
            both = f"{spell('from_column')} and {spell('to_column')}"
            raise InputError(f"{table.name}: {end.column} is blank in every row. Pick {both}.")
        if blank:
            table.drop(blank, f"{end.column} is blank")
            table.warnings.append(f"{table.name}, row {some(blank)}: left out, as {end.column} is blank.")


def _fill_buyers(table: TextTable, end: EdgeEnd, taken: list[str | None]) -> None:
    """Take the buyer from another column that names one, or else, for a payment, the only buyer in the table."""
    column = end.names or end.column or ""
    buyers = table.column(column)
    others = [other for other in table.columns if other not in taken and headers.key(other) in _BUYERS]
    blank = _blank_rows(table, end)
    for other in sorted(others, key=lambda other: _BUYERS.index(headers.key(other))):
        beside = table.column(other)
        filled = [index for index in blank if not cells.is_no_name(beside[index])]
        for index in filled:
            buyers[index] = beside[index]
        _report(table, column, filled, f"was taken from {other!r}")
        blank = [index for index in blank if cells.is_no_name(buyers[index])]
    if blank and ledger_headers.amount_columns(table.columns):
        named = {buyer for buyer in set(buyers) if not cells.is_no_name(buyer)}
        if len(named) == 1:
            for index in blank:
                buyers[index] = min(named)
            _report(table, column, blank, f"was taken to be {min(named)!r}, as in every other row")


def _report(table: TextTable, column: str, filled: list[int], how: str) -> None:
    if filled:
        table.warnings.append(
            f"{table.name}: {column} is blank in {count(len(filled), 'row')} "
            f"({some(table.numbers[index] for index in filled)}), so the buyer {how}."
        )


def _blank_rows(table: TextTable, end: EdgeEnd) -> list[int]:
    """Return the indexes of the rows that have neither an id nor a name at this end."""
    blank = list(range(len(table.numbers)))
    for column in map(table.column, filter(None, (end.column, end.names))):
        no_names = set(filter(cells.is_no_name, set(column)))
        blank = [index for index in blank if column[index] in no_names] if no_names else []
    return blank
