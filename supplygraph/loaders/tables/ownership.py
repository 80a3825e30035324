"""This module reads who owns whom: rows of owner and owned, and a `Parent` column beside companies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from supplygraph.domain.names import fold
from supplygraph.domain.relations import OWNS, is_ownership
from supplygraph.loaders import cells, headers
from supplygraph.loaders.batch import Batch, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.columns.stakes import has_stakes, stake_column, stakes
from supplygraph.loaders.table import TextTable
from supplygraph.support.wording import count, when

_NO_PARENT = {"yes", "no", "y", "n", "true", "false", "0", "self", "independent", "private", "public", "standalone"}
_RESERVED = ("source", "target", "type", "sources", "stake", "verdict", "reviewed_by", "reviewed_at")


def take_rows(
    columns: Columns,
    ends: tuple[list[Mention], list[Mention]],
    types: list[str],
    used: Sequence[str | None],
    source: str,
    origin: Origin,
    batch: Batch,
) -> list[str]:
    """Move a table's rows of ownership to the batch, as they are no dealings. Return the types of the other rows."""
    whole, places = columns.table, [place for place, kind in enumerate(types) if is_ownership(kind)]
    table = TextTable.of_rows(whole.name, whole.columns, [whole.row(place) for place in places], whole.sheet)
    table.warnings, own_columns = whole.warnings, Columns(table, columns.options)
    column = stake_column(table, used)
    names = own_columns.property_names([*used, column], _RESERVED)
    values = {name: list(map(own_columns.typed(other).get, table.column(other))) for other, name in names.items()}
    values["stake"] = list(map(stakes(table, column).get, table.column(column))) if column else [None] * len(places)
    rows = [
        EdgeRow(whole.numbers[place], ends[0][place], ends[1][place], types[place], (source,), row_values)
        for place, row_values in zip(places, zip(*values.values(), strict=True), strict=True)
    ]
    batch.edges.append(
        EdgeTable(
            origin, rows, part=f"{table.sheet} owners", of_ownership=True, name=table.name, property_names=(*values,)
        )
    )
    stated = f"stakes from {column!r}" if column else "no column of stakes, so each owner is taken to be in control"
    batch.notes.append(f"{table.name}: {count(len(rows), 'row')} of ownership; {stated}.")
    whole.drop(table.numbers, None)
    return [kind for kind in types if not is_ownership(kind)]


def read_parents(
    table: TextTable, companies: Sequence[Mention], source: str, origin: Origin, batch: Batch, role: str = ""
) -> None:
    """Read the parent of each row's company. `role` is the word that leads the header, as in `Supplier parent`."""
    (direct_columns, direct), (top_columns, top) = (
        _parents(table, companies, party, role) for party in (headers.PARENT, headers.TOP_PARENT)
    )
    found = stake_column(table, (*direct_columns, *top_columns)) if direct or top else None
    column = found if found and has_stakes(table, found) else None
    stake_of = (
        dict(zip(table.numbers, map(stakes(table, column).get, table.column(column)), strict=True)) if column else {}
    )
    rows = [
        EdgeRow(number, owner, owned, OWNS.type, (source,), (stake_of.get(number),))
        for (owned, owner), number in direct.items()
    ]
    # Beside a direct parent, a stake is that parent's.
    rows += [
        EdgeRow(number, owner, owned, OWNS.type, (source,), (None if direct else stake_of.get(number),))
        for (owned, owner), number in above(direct, top).items()
    ]
    if rows:
        part = f"{table.sheet} owners"
        batch.edges.append(
            EdgeTable(origin, rows, part=part, of_ownership=True, name=table.name, property_names=("stake",))
        )
        named = " and ".join(map(repr, (*direct_columns, *top_columns)))
        batch.notes.append(f"{table.name}: owners from {named}{when(column, f'; stakes from {column!r}')}.")


Parents = Mapping[tuple[Mention, Mention], int]
"""This has the number of the row that gives each company a parent. The company comes first."""


def above(direct: Parents, top: Parents) -> Parents:
    """Return the edges that ultimate parents add: each owns the highest company that its direct parents lead to."""
    parent_of, found = {fold(owned.typed): owner for owned, owner in direct}, {}
    for (company, ultimate), number in top.items():
        seen = {fold(company.typed)}
        while (parent := parent_of.get(fold(company.typed))) and fold(parent.typed) not in seen:
            company = parent
            seen.add(fold(parent.typed))
        if fold(ultimate.typed) not in seen:
            found[company, ultimate] = number
    return found


def _parents(
    table: TextTable, companies: Sequence[Mention], party: headers.PartyHeaders, role: str
) -> tuple[list[str], Parents]:
    ids, names = (table.find(role + key for key in keys) for keys in (party.ids, party.names))
    blank, found = [""] * len(table.numbers), dict[tuple[Mention, Mention], int]()
    cells_of = (table.column(column) if column else blank for column in (ids, names))
    for number, company, *pair in zip(table.numbers, companies, *cells_of, strict=True):
        id_, name = ("" if _says_none(cell) else cells.one_line(cell) for cell in pair)
        owner = Mention(cells.identifier(id_), name) if id_ else Mention(name)
        if owner.typed and fold(owner.typed) not in (fold(company.typed), fold(company.name)):
            found.setdefault((company, owner), number)
    return list(filter(None, (ids, names))), found


def _says_none(cell: str) -> bool:
    return cells.is_no_name(cell) or cells.is_no_value(cell) or cell.lower() in _NO_PARENT
