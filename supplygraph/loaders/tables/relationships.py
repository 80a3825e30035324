"""This module reads relationships: edge lists, ledgers, and exported sheets with verdicts filled in."""

from collections import Counter
from typing import Any

from supplygraph.domain import dealings
from supplygraph.domain.relations import NEGATIVE_TYPES, REVIEW, Relation
from supplygraph.loaders import cells, headers
from supplygraph.loaders.batch import Batch, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.columns import edge_words
from supplygraph.loaders.columns.ledgers import Ledger
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import Row, TextTable
from supplygraph.loaders.tables import exported
from supplygraph.loaders.tables.ends import EdgeEnd, EdgeEnds, type_column
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

REVIEW_COLUMNS = ("reviewed_by", "reviewed_at")
_RESERVED = ("source", "target", "type", "sources", "verdict", *REVIEW_COLUMNS)


def read_relationships(
    table: TextTable,
    ends: EdgeEnds,
    options: ReadOptions,
    source: str,
    origin: Origin,
    batch: Batch,
    *,
    only_dealings: bool = False,
) -> list[str | None]:
    """Add a table's edges to the batch, and return the columns used. `only_dealings` leaves the others unread."""
    is_export = exported.is_export(table)
    _leave_out_blank_ends(table, ends)
    types_from, types = _types(table, ends, options)
    verdict_column = table.find(headers.VERDICT)
    verdicts = {row.number: _verdict(table, row, verdict_column, types[row.number]) for row in table.rows}
    stated = [r for r in table.rows if verdicts[r.number] is None and not types[r.number].startswith("INFERRED_")]

    used, roles = [*ends.columns, types_from, verdict_column], {}
    edges = EdgeTable(origin, [], part=table.sheet, exported=is_export)
    if is_export:
        properties = exported.properties(table, stated, [*used, "sources", *REVIEW_COLUMNS])
        row_dealings = list(map(dealings.behind, properties))
    else:
        columns = Columns(table, options)
        ledger = Ledger(columns, used)
        roles, edges.total_in = ledger.roles, ledger.total_in
        others = columns.properties(stated, table.columns if only_dealings else [*used, *roles.values()], _RESERVED)
        properties = [values | ledger.dates_as_properties(row) for row, values in zip(stated, others, strict=True)]
        row_dealings = list(map(ledger.dealings, stated))

    for row, values, dealing in zip(stated, properties, row_dealings, strict=True):
        sources = _exported_sources(row, values, options, source) if is_export else (source,)
        # An amount cannot be shared out among several companies, so then the cell is one name.
        whole = is_export or any(one.amount is not None for one in dealing)
        edges.rows += [
            EdgeRow(table.at(row), start, end, types[row.number], sources, values, dealing)
            for start in _mentions(row, ends.source, whole=whole)
            for end in _mentions(row, ends.target, whole=whole)
        ]
    judged = [row for row in table.rows if verdicts[row.number] is not None]
    for row in judged:
        (start,), (end,) = (_mentions(row, side, whole=True) for side in ends[:2])
        edges.rows.append(EdgeRow(table.at(row), start, end, types[row.number], (), verdict=verdicts[row.number]))
    batch.edges.append(edges)

    plain = [end.names or end.column or end.company for end in ends[:2]]
    how = (
        f"type from {types_from!r}" if types_from else f"each read as {plain[0]} {some(set(types.values()))} {plain[1]}"
    )
    batch.notes.append(
        f"{table.name}: {count(len(table.rows), 'row')} of relationships, from {ends.source} to {ends.target}; {how}"
        + "".join(f"; {role} from {column!r}" for role, column in roles.items())
        + (f"; {count(len(judged), 'verdict')}." if verdict_column else ".")
    )
    if unjudged := len(table.rows) - len(stated) - len(judged):
        batch.notes.append(f"{table.name}: {count(unjudged, 'inferred edge')} with no verdict left as they are.")
    return [types_from, *roles.values()]


def _mentions(row: Row, end: EdgeEnd, *, whole: bool) -> list[Mention]:
    if end.column is None:
        return [Mention(str(end.company), fixed=True)]
    cell, name = row.cells[end.column], cells.one_line(row.cells[end.names]) if end.names else ""
    if end.names:
        return [Mention(name)] if cells.is_no_name(cell) else [Mention(str(cell), name)]
    several = not whole and (cell[0] in "[{" or headers.key(end.column).endswith("s") or ";" in cell or "|" in cell)
    return list(map(Mention, cells.several_names(cell))) if several else [Mention(str(cell))]


def _exported_sources(row: Row, values: dict[str, Any], options: ReadOptions, source: str) -> tuple[str, ...]:
    named = tuple(cells.text_list(row.cells["sources"]) or ())
    if REVIEW in named:
        values |= {column: row.cells.get(column, "") for column in REVIEW_COLUMNS}
    return named if named and (not options.source or named == (REVIEW,)) else (source, *({REVIEW} & {*named}))


def _leave_out_blank_ends(table: TextTable, ends: EdgeEnds) -> None:
    for end in (end for end in ends[:2] if isinstance(end, EdgeEnd) and end.column):
        blank = {r.number for r in table.rows if all(cells.is_no_name(r.cells[c]) for c in end[:2] if c)}
        if blank and len(blank) == len(table.rows):
            both = f"{spell('from_column')} and {spell('to_column')}"
            raise InputError(f"{table.name}: {end.column} is blank in every row. Pick {both}.")
        if blank:
            table.rows = [row for row in table.rows if row.number not in blank]
            table.warnings.append(f"{table.name}, row {some(sorted(blank))}: left out, as {end.column} is blank.")


def _types(table: TextTable, ends: EdgeEnds, options: ReadOptions) -> tuple[str | None, dict[int, str]]:
    """Return the column of types, if one is used, and each row's type."""
    column = _type_source(table, ends, options)
    spelled = table.column(column) if column else [str(options.type or ends.implied_type)] * len(table.rows)
    meanings = {word: edge_words.edge_type(word) for word in dict.fromkeys(spelled)}
    if foreign := Counter(word for word in spelled if meanings[word] is None):
        counts = some((f"{word!r} in {count(number, 'row')}" for word, number in foreign.most_common()), 10)
        if options.other_types == "refuse" or foreign.total() == len(spelled):
            first = next(iter(foreign))
            way_out = (
                f"one {spell('type')} for all rows" if foreign.total() == len(spelled) else spell("other_types", "skip")
            )
            raise InputError(
                f"{table.first(column or '', first)}: {first!r} is not a type of relationship. The file has {counts}. "
                f"Use {edge_words.EXAMPLES}; or give {way_out}."
            )
        table.warnings.append(f"{table.name}: left out other types of relationship: {counts}.")
    types = {}
    for row, word in zip(table.rows, spelled, strict=True):
        if meaning := meanings[word]:
            types[row.number], either_way = meaning
            if either_way:
                table.warnings.append(_direction_warning(table, row, ends, word, meaning[0]))
                meanings[word] = meaning[0], False
    table.rows = [row for row in table.rows if row.number in types]
    return column, types


def _type_source(table: TextTable, ends: EdgeEnds, options: ReadOptions) -> str | None:
    """Return the column that has the types, or None where one type holds for all rows."""
    beside, meaning = type_column(table), edge_words.edge_type(options.type or "")
    if options.type and not meaning:
        if column := table.named(options.type):
            return column
        raise InputError(
            f"{spell('type')}: {options.type!r} is not a type of relationship or a column. Use {edge_words.EXAMPLES}."
        )
    if meaning and ends.implied_type not in (None, meaning[0]) and ends.source.column and ends.target.column:
        table.warnings.append(
            f"{table.name}: the headers {ends.source} and {ends.target} say {ends.implied_type}, "
            f"but {spell('type')} makes every row {meaning[0]}."
        )
    if not meaning and not ends.implied_type:
        if not beside:
            raise table.missing(
                "column for the type of relationship", f"Name it, or one type for all rows, with {spell('type')}."
            )
        return beside
    if beside and meaning:
        table.warnings.append(f"{table.name}: {spell('type')} makes every row {meaning[0]}, whatever {beside!r} says.")
    elif beside and any(map(edge_words.edge_type, set(table.column(beside)))):
        table.warnings.append(
            f"{table.name}: the headers say how these companies are related, so {beside!r} is only kept as a "
            f"property. To read the types from it, give {spell('type')} {beside!r}."
        )
    return None


def _direction_warning(table: TextTable, row: Row, ends: EdgeEnds, word: str, edge_type: str) -> str:
    a, b = (end.company or row.cells[end.names or end.column or ""] for end in (ends.source, ends.target))
    noun, is_ = Relation.of_type(edge_type).noun, "is not" if edge_type in NEGATIVE_TYPES else "is"
    return (
        f'{table.at(row)}: {word!r} was read as "{b} {is_} a {noun} of {a}". '
        f"If it is the other way round, write '{noun} of', or swap {spell('from_column')} and {spell('to_column')}."
    )


def _verdict(table: TextTable, row: Row, column: str | None, kind: str) -> bool | None:
    holds = edge_words.verdict(row.cells[column], table.at(row)) if column else None
    if holds is not None and kind in NEGATIVE_TYPES:
        raise InputError(
            f"{table.at(row)}: {row.cells[column or '']!r} on a {kind} row could mean either. "
            f"Change its type to {some(relation.known for relation in Relation)}, and say whether that holds."
        )
    return holds
