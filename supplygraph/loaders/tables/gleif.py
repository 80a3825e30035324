"""This module reads GLEIF's files: one of relationships between LEIs, and one of their names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from supplygraph.domain.relations import OWNS
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.tables.ownership import above
from supplygraph.support.wording import count, when

_CHILD, _PARENT = "Relationship.StartNode.NodeID", "Relationship.EndNode.NodeID"
_TYPE, _STATUS = "Relationship.RelationshipType", "Relationship.RelationshipStatus"
_DIRECT, _ULTIMATE = "IS_DIRECTLY_CONSOLIDATED_BY", "IS_ULTIMATELY_CONSOLIDATED_BY"
_LEI, _NAME = "LEI", "Entity.LegalName"


def has_relationships(table: TextTable) -> bool:
    return all(map(table.named, (_CHILD, _PARENT)))


def has_names(table: TextTable) -> bool:
    return all(map(table.named, (_LEI, _NAME)))


def names_in(tables: Iterable[TextTable]) -> dict[str, str]:
    pairs = (zip(_column(t, _LEI), map(cells.one_line, _column(t, _NAME)), strict=True) for t in tables if has_names(t))
    return {lei: name for found in pairs for lei, name in found}


def read_relationships(table: TextTable, names: Mapping[str, str], source: str, origin: Origin, batch: Batch) -> None:
    """Only active rows of consolidation count. The others are lapsed, or concern funds and branches."""
    parents: dict[str, dict[tuple[Mention, Mention], int]] = {_DIRECT: {}, _ULTIMATE: {}}
    columns = (_column(table, name) for name in (_CHILD, _PARENT, _TYPE, _STATUS))
    for number, child, parent, kind, status in zip(table.numbers, *columns, strict=True):
        if kind.upper() in parents and status.upper() == "ACTIVE" and child and parent:
            owned, owner = (Mention(lei, names.get(lei, "")) for lei in (child, parent))
            parents[kind.upper()][owned, owner] = number
    links = {**parents[_DIRECT], **above(parents[_DIRECT], parents[_ULTIMATE])}
    rows = [EdgeRow(number, owner, owned, OWNS.type, (source,)) for (owned, owner), number in links.items()]
    batch.edges.append(EdgeTable(origin, rows, part=table.sheet, of_ownership=True, name=table.name))
    left_out = len(table.numbers) - sum(map(len, parents.values()))
    batch.notes.append(
        f"{table.name}: GLEIF's relationships; {count(len(rows), 'link')} of ownership"
        + when(left_out, f", leaving out {count(left_out, 'row')} that are not active or concern funds and branches")
        + "."
        + when(not names, " To name its companies, load GLEIF's file of names in the same command.")
    )


def _column(table: TextTable, name: str) -> list[str]:
    if (column := table.named(name)) is None:
        raise table.missing(f"column {name!r}", "Keep it, as GLEIF publishes it.")
    return table.column(column)
