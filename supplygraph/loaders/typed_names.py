"""This module reads the company names in a file, for `match`."""

import logging
from dataclasses import replace

from supplygraph.loaders import cells, headers
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.read import Loadable, open_source
from supplygraph.loaders.table import TextTable
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)


def typed_names(given: Loadable, options: ReadOptions) -> list[str]:
    """Return one name for each row."""
    if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
        return [cells.one_line(cells.text(name)) for name in given]
    _, tables = open_source(0, given, replace(options, source="match"), ReadBudget())
    named = [(table, column) for table in tables if (column := name_column(table, options))]
    if not named:
        what = f"column {options.name_column!r}" if options.name_column else "column of company names"
        raise InputError(
            "\n".join(str(table.missing(what, f"Pick it with {spell('name_column')}.")) for table in tables)
        )
    for table, column in named:
        others = [
            c for c in table.columns if c != column and headers.key(c) in _PARTY_NAMES and not options.name_column
        ]
        hint = f"; for {some(map(repr, others))}, give {spell('name_column')}" if others else ""
        log.info("%s: names from %r%s.", table.name, column, hint)
        for warning in table.warnings:
            log.warning("%s", warning)
    return [cells.one_line(cell) for table, column in named for cell in table.column(column)]


def name_column(table: TextTable, options: ReadOptions) -> str | None:
    if options.name_column:
        return table.named(options.name_column)
    only_column = table.columns[0] if len(table.columns) == 1 else None
    return table.find(("typed", "name", "companyname", *_PARTY_NAMES)) or only_column


_END_NAMES = tuple(key for pair in headers.ENDS for party in pair for key in party.names)
_PARTY_NAMES = (*headers.SUPPLIER.names, *headers.NAME, *_END_NAMES)
