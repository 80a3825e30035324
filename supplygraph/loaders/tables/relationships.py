"""This module reads relationships: edge lists, ledgers, and exported sheets with verdicts filled in."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from typing import Any

from supplygraph.domain import dealings
from supplygraph.domain.dealings import Dealing, Details
from supplygraph.domain.relations import NEGATIVE_TYPES, REVIEW, Relation, is_ownership
from supplygraph.loaders import cells, headers
from supplygraph.loaders.batch import Answer, Batch, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.columns.ledgers import Ledger
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.table import Row, TextTable
from supplygraph.loaders.tables import company_columns, exported, ownership
from supplygraph.loaders.tables.blank_ends import fill_or_drop_blank_ends
from supplygraph.loaders.tables.edge_types import read_types
from supplygraph.loaders.tables.ends import EdgeEnd, EdgeEnds, mentions_at
from supplygraph.loaders.tables.shortlists import answer_in
from supplygraph.support.context import check_cancelled
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

REVIEW_COLUMNS = ("reviewed_by", "reviewed_at")
_RESERVED = ("source", "target", "type", "sources", "verdict", *REVIEW_COLUMNS)


def read_relationships(
    columns: Columns, ends: EdgeEnds, source: str, origin: Origin, batch: Batch, *, only_dealings: bool = False
) -> list[str | None]:
    """Add a table's edges to the batch, and return the columns that belong to the edges alone.

    With `only_dealings`, the other columns are left unread, because they describe the companies.
    """
    table = columns.table
    edges = EdgeTable(origin, [], part=table.sheet, exported=exported.is_export(table), name=table.name)
    fill_or_drop_blank_ends(table, ends)
    types_from, types = read_types(table, ends, columns.options)
    size, all_types, verdict_column = len(types), set(types), table.find(headers.VERDICT)
    judged, types = _take_verdicts(table, ends, types, verdict_column)

    unjudged = size - len(types) - len(judged)
    used, roles = [*ends.columns, types_from, verdict_column], {}
    if not edges.exported and any(map(is_ownership, types)):
        types = ownership.take_rows(
            columns,
            (mentions_at(table, ends.source), mentions_at(table, ends.target)),
            types,
            used,
            source,
            origin,
            batch,
        )
    if edges.exported:
        _read_export(edges, columns, ends, types, used, source)
    elif types or not size:
        if not only_dealings:
            _read_parents(table, ends, source, origin, batch)
        roles = _read_statements(edges, columns, ends, types, used, source, only_dealings=only_dealings)
    edges.rows += judged
    batch.edges.append(edges)

    first, second = (end.names or end.column or end.company for end in ends[:2])
    how = f"type from {types_from!r}" if types_from else f"each read as {first} {some(all_types)} {second}"
    batch.notes.append(
        f"{table.name}: {count(size, 'row')} of relationships, from {ends.source} to {ends.target}; {how}"
        + "".join(f"; {role} from {column!r}" for role, column in roles.items())
        + (f"; {count(len(judged), 'verdict')}." if verdict_column else ".")
    )
    if unjudged:
        batch.notes.append(f"{table.name}: {count(unjudged, 'inferred edge')} with no verdict left as they are.")
    return [types_from, *(column for role, column in roles.items() if role != "category")]


def _read_statements(
    edges: EdgeTable,
    columns: Columns,
    ends: EdgeEnds,
    types: list[str],
    used: list[str | None],
    source: str,
    *,
    only_dealings: bool,
) -> dict[str, str]:
    """Fill in the edges of a user's own table, and return the column of each of a ledger's roles."""
    table = columns.table
    pairs = zip(*(table.column(column) for column in ends.columns if column), strict=True)
    ledger = Ledger(columns, used, pairs_repeat=len(set(pairs)) < len(types))
    edges.total_in, edges.amount_column = ledger.total_in, next(iter(ledger.amounts.columns), None)
    edges.category_column, edges.date_columns = ledger.category_column, ledger.date_columns
    edges.credits_marked, edges.left_out = ledger.amounts.credits_marked, ledger.left_out()

    unread = table.columns if only_dealings else [*used, *ledger.amounts.columns, *ledger.date_columns]
    names = columns.property_names(unread, _RESERVED)
    values = {name: list(map(columns.typed(column).get, table.column(column))) for column, name in names.items()}
    of_rows: Iterable[tuple[Dealing, ...]] = repeat(())
    if edges.is_ledger:
        edges.columns = tuple(sorted(name for column, name in names.items() if column not in ledger.roles.values()))
        of_rows = zip(ledger.all_dealings(_details(values, edges.columns)), strict=True)
    for column, end, name in company_columns.find([c for c in names if c != ledger.category_column], ends):
        company_columns.collect(edges, mentions_at(table, end), name, values.pop(names[column]))
    values |= ledger.dates_as_properties()
    edges.property_names = tuple(values)
    row_values = zip(*values.values(), strict=True) if values else repeat(())
    _add_rows(edges, table, ends, zip(types, repeat((source,)), row_values, of_rows, strict=False))
    return ledger.roles


def _read_parents(table: TextTable, ends: EdgeEnds, source: str, origin: Origin, batch: Batch) -> None:
    """Read `Supplier parent`, or a bare `Parent` where the rows name one company each."""
    named = [end for end in ends[:2] if end.column]
    for end in named if any("parent" in headers.key(column) for column in table.columns) else ():
        for role in (*company_columns.roles(end), *([""] if len(named) == 1 else ())):
            ownership.read_parents(table, mentions_at(table, end), source, origin, batch, role)


def _details(values: dict[str, list[Any]], names: tuple[str, ...]) -> Iterator[Details] | None:
    """Return each row's (name, value) pairs. Rows that agree share one pair, to save memory."""

    def pairs(name: str) -> Iterator[Any]:
        hashable = [tuple(value) if type(value) is list else value for value in values[name]]
        return map({value: (name, value) for value in set(hashable) - {None}}.get, hashable)

    return (tuple(filter(None, row)) for row in zip(*map(pairs, names), strict=True)) if names else None


def _read_export(
    edges: EdgeTable, columns: Columns, ends: EdgeEnds, types: list[str], used: list[str | None], source: str
) -> None:
    """Fill in the edges of a file that `export` wrote, whose rows name their own sources."""
    table, rows = columns.table, columns.table.rows
    properties = exported.properties(table, rows, [*used, "sources", *REVIEW_COLUMNS, "reviewer"])
    names = tuple(dict.fromkeys(name for values in properties for name in values))
    edges.property_names, stated = (*names, *REVIEW_COLUMNS), []
    for row, edge_type, values in zip(rows, types, properties, strict=True):
        sources = tuple(cells.text_list(row.cells["sources"]) or ())
        review = [row.cells.get(column, "") if REVIEW in sources else None for column in REVIEW_COLUMNS]
        if not sources or (columns.options.source and sources != (REVIEW,)):
            sources = (source, REVIEW) if REVIEW in sources else (source,)
        stated.append((edge_type, sources, (*map(values.get, names), *review), dealings.behind(values)))
    _add_rows(edges, table, ends, stated)


def _add_rows(
    edges: EdgeTable,
    table: TextTable,
    ends: EdgeEnds,
    stated: Iterable[tuple[str, tuple[str, ...], tuple[Any, ...], tuple[Dealing, ...]]],
) -> None:
    """Add an `EdgeRow` for each pair of companies in each row. `stated` has its type, sources, values and dealings."""
    firsts, seconds = mentions_at(table, ends.source), mentions_at(table, ends.target)
    split_first, split_second = (cache(lambda mention, end=end: _several(mention, end)) for end in ends[:2])
    for number, first, second, said in zip(table.numbers, firsts, seconds, stated, strict=True):
        if number % 10_000 == 0:
            check_cancelled()
        # An amount cannot be shared out among several companies, so then the cell is one name.
        if edges.exported or (said[3] and said[3][0].amount is not None):
            edges.rows.append(EdgeRow(number, first, second, *said))
        else:
            edges.rows += [EdgeRow(number, a, b, *said) for a in split_first(first) for b in split_second(second)]


def _several(mention: Mention, end: EdgeEnd) -> list[Mention]:
    """Split a cell that lists several companies."""
    cell = mention.typed
    if end.column is None or end.names:
        return [mention]
    is_list = cell[0] in "[{" or headers.key(end.column).endswith("s") or ";" in cell or "|" in cell
    return list(map(Mention, cells.several_names(cell))) if is_list else [mention]


def _take_verdicts(
    table: TextTable, ends: EdgeEnds, types: list[str], column: str | None
) -> tuple[list[EdgeRow], list[str]]:
    """Drop the rows that state no edge: verdicts and inferred edges. Return the verdicts, and the types that remain."""
    judged = []
    if column:
        firsts, seconds = mentions_at(table, ends.source), mentions_at(table, ends.target)
        for index, cell in enumerate(table.column(column)):
            if cell and (answer := _verdict(table, table.row(index), column, types[index])) is not None:
                judged.append(
                    EdgeRow(table.numbers[index], firsts[index], seconds[index], types[index], (), verdict=answer)
                )
    gone = {row.number for row in judged}
    gone.update(number for number, kind in zip(table.numbers, types, strict=True) if kind.startswith("INFERRED_"))
    remaining = [kind for number, kind in zip(table.numbers, types, strict=True) if number not in gone]
    table.drop(gone, None)
    return judged, remaining


def _verdict(table: TextTable, row: Row, column: str, kind: str) -> Answer | None:
    answer = answer_in(table, row, column)
    if answer and (kind in NEGATIVE_TYPES or kind.startswith("NOT_")):
        raise InputError(
            f"{table.at(row)}: {row.cells[column]!r} on a {kind} row could mean either. "
            f"Change its type to {some(relation.known for relation in Relation)}, and say whether that holds."
        )
    return answer
