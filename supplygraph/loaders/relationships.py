"""Tables of relationships, including exported sheets with verdicts filled in."""

from __future__ import annotations

from typing import NamedTuple

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import count, some
from supplygraph.domain.relations import REVIEW, UNRELATED, Relation
from supplygraph.loaders import cells, edge_words, headers
from supplygraph.loaders.batch import Batch, EdgeRow, ReadOptions
from supplygraph.loaders.companies import text_columns
from supplygraph.loaders.table import Row, Table

_RESERVED = ("source", "target", "type", "sources", "verdict", "reviewed_by", "reviewed_at")
_REVIEW_COLUMNS = ("reviewed_by", "reviewed_at")


class Ends(NamedTuple):
    source: str
    target: str
    implied_type: str | None


def find_ends(table: Table, options: ReadOptions) -> Ends | None:
    """The two columns that name companies, if this is a table of relationships."""
    given = table.named(options.from_column), table.named(options.to_column)
    has_text = bool(text_columns(table, options))
    if has_text and not any(given) and (table.find(["name", "companyname"]) or table.named(options.name_column)):
        return None
    for starts, ends, implied in (*headers.ENDS, *(() if has_text else headers.ENDS_WITHOUT_TEXT)):
        found = table.find(starts), table.find(ends)
        source, target = given[0] or found[0], given[1] or found[1]
        if source and target and source != target and (found == (source, target) or not all(given)):
            return Ends(source, target, implied if found == (source, target) else None)
    return Ends(given[0], given[1], None) if given[0] and given[1] else None


def read_relationships(table: Table, ends: Ends, options: ReadOptions, source: str, batch: Batch) -> None:
    for column in ends[:2]:
        if blank := [row.number for row in table.rows if not row.cells[str(column)]]:
            raise InputError(
                f"{table.name}, row {some(blank)}: {column} is blank or NaN. Fill it in, or delete the row."
            )
    type_column, types = _types(table, ends, options, batch)
    verdict_column, exported = table.find(headers.VERDICT), table.exported_sources()
    verdicts = [_verdict(table, row, verdict_column, kind) for row, kind in zip(table.rows, types, strict=True)]

    stated = [
        (row, kind)
        for row, kind, verdict in zip(table.rows, types, verdicts, strict=True)
        if verdict is None and not kind.startswith("INFERRED_")
    ]
    used = [ends.source, ends.target, type_column, verdict_column, exported]
    used += ["source_name", "target_name", *_REVIEW_COLUMNS] if exported else []
    for (row, kind), own in zip(stated, table.properties([row for row, _ in stated], used, _RESERVED), strict=True):
        named = tuple(cells.text_list(row.cells[exported]) or ()) if exported else ()
        if REVIEW in named:
            own |= {column: row.cells.get(column, "") for column in _REVIEW_COLUMNS}
        sources = named if named and (not options.source or named == (REVIEW,)) else (source, *({REVIEW} & {*named}))
        batch.edges.append(EdgeRow(table.at(row), row.cells[ends.source], row.cells[ends.target], kind, sources, own))
    for row, kind, verdict in zip(table.rows, types, verdicts, strict=True):
        if verdict is not None:
            pair = row.cells[ends.source], row.cells[ends.target]
            batch.edges.append(EdgeRow(table.at(row), *pair, kind, (), verdict=verdict))

    judged = len(verdicts) - verdicts.count(None)
    how = (
        f"type from {type_column!r}" if type_column else f"each read as {ends.source} {some(set(types))} {ends.target}"
    )
    batch.notes.append(
        f"{table.name}: {count(len(table.rows), 'row')} of relationships, "
        f"from {ends.source!r} to {ends.target!r}; {how}"
        + (f"; {count(judged, 'verdict')}." if verdict_column else ".")
    )
    if unjudged := len(table.rows) - len(stated) - judged:
        batch.notes.append(f"{table.name}: {count(unjudged, 'inferred edge')} with no verdict left as they are.")


def _types(table: Table, ends: Ends, options: ReadOptions, batch: Batch) -> tuple[str | None, list[str]]:
    """The column of types, if one is used, and each row's type."""
    column = table.named(options.type) if options.type and not edge_words.edge_type(options.type) else None
    if not options.type and not ends.implied_type:
        column = table.find(headers.TYPE)
    elif not options.type and (beside := table.find(headers.TYPE)):
        batch.warnings.append(
            f"{table.name}: the headers say how these companies are related, so {beside!r} is only kept as a "
            f"property. To read the types from it, give --type {beside!r}."
        )
    for_all = options.type or ends.implied_type
    if not column and not for_all:
        raise table.lacks("column for the type of relationship", "Name it, or one type for all rows, with --type.")
    spelled = [row.cells[column] if column else str(for_all) for row in table.rows]
    meanings = {}
    for word in dict.fromkeys(spelled):
        meaning = edge_words.edge_type(word)
        if meaning is None:
            rows = some(row.number for row, own in zip(table.rows, spelled, strict=True) if own == word)
            where = f"{table.name}, row {rows}" if column else "--type"
            raise InputError(f"{where}: {word!r} is not a type of relationship. Use {edge_words.EXAMPLES}.")
        meanings[word], either_way = meaning
        if either_way:
            example, relation = table.rows[spelled.index(word)], Relation.of_type(meanings[word])
            a, b = example.cells[ends.source], example.cells[ends.target]
            is_ = "is not" if meanings[word].startswith("NOT_") else "is"
            batch.warnings.append(
                f'{table.at(example)}: {word!r} was read as "{b} {is_} a {relation.noun} of {a}". '
                f"If it is the other way round, write '{relation.noun} of', or swap --from-column and --to-column."
            )
    return column, [meanings[word] for word in spelled]


def _verdict(table: Table, row: Row, column: str | None, kind: str) -> bool | None:
    word = row.cells[column] if column else ""
    if word.lower() in ("", "skip", "?"):
        return None
    holds = edge_words.verdict(word)
    if holds is None:
        raise InputError(f"{table.at(row)}: {word!r} is not a verdict. Write yes or no, or leave it blank.")
    if kind == UNRELATED or kind.startswith("NOT_"):
        raise InputError(
            f"{table.at(row)}: {word!r} on a {kind} row could mean either. "
            "Change its type to SUPPLIES, CONSUMES or COMPETES, and say whether that holds."
        )
    return holds
