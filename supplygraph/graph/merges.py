"""The journal of merges, and moving the user's own edges from one company to another."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Verdict
from supplygraph.graph import record_text
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer


class OwnEdge(NamedTuple):
    """An edge of the user's own, as far as it can be recognised after it has been moved."""

    type: str
    ends: tuple[str | int, ...]
    """A company's id, or another node's number."""
    properties: str


class Merge(NamedTuple):
    into: str
    names: list[str]
    """Its name, and then its aliases."""
    own_edges: list[OwnEdge]
    """Those of both companies, as they were before."""


def read_all(database: Database) -> dict[str, Merge]:
    return {
        id_: Merge(into, names, [OwnEdge(kind, tuple(ends), own) for kind, ends, own in json.loads(edges)])
        for id_, into, names, edges in database.rows(statement("merges.all"))
    }


def record(writer: Writer, id_: str, merge: Merge) -> None:
    """Also deletes the company."""
    writer.run(
        statement("merges.record"), id=id_, into=merge.into, names=merge.names, own_edges=json.dumps(merge.own_edges)
    )


def take_back(writer: Writer, id_: str) -> None:
    """The company, which must exist again, gets its vector and labels."""
    writer.run(statement("merges.take_back"), id=id_)


def forget(writer: Writer, ids: Sequence[str]) -> None:
    if ids:
        writer.run(statement("merges.forget"), ids=ids)


def verdicts(database: Database) -> list[Verdict]:
    """Those that merges have moved or displaced, as they were given."""
    return [
        Verdict(source, target, Relation.parse(relation), holds, by, at and datetime.fromisoformat(at))
        for source, target, relation, holds, by, at in json.loads(database.value(statement("merges.verdicts")) or "[]")
    ]


def save_verdicts(writer: Writer, given: Iterable[Verdict]) -> None:
    rows = [[v.source, v.target, v.relation, v.holds, v.by, v.at and v.at.isoformat()] for v in given]
    writer.run(statement("merges.set_verdicts"), json=json.dumps(rows))


def own_edges(database: Database, ids: Sequence[str]) -> dict[str, OwnEdge]:
    """By element id. Only the number that ends such an id outlives a restore."""
    found = {}
    for element, kind, properties, companies, nodes in database.rows(statement("merges.own_edges"), ids=ids):
        ends = (
            int(node.rpartition(":")[2]) if id_ is None else id_ for id_, node in zip(companies, nodes, strict=True)
        )
        values = {name: record_text.comparable(value) for name, value in sorted(properties.items())}
        found[element] = OwnEdge(kind, tuple(ends), record_text.dump(record_text.packed_values(values)))
    return found


def move_own_edges(writer: Writer, moves: dict[str, tuple[str | int, ...]]) -> None:
    """Give each edge these ends."""
    rows: list[dict[str, Any]] = [
        {"element": element, **{key: end for key, end in zip(("start", "end"), ends, strict=True) if type(end) is str}}
        for element, ends in moves.items()
    ]
    writer.run_rows(statement("merges.move_own_edges"), rows)
