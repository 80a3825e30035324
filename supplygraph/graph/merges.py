"""The journal of merges, and moving the user's own edges from one company to another."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.graph import property_json
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.support.hashing import stable_hash


class OtherNode(NamedTuple):
    """A node that is no company, described well enough to be recognised later."""

    number: int
    """The end of its element id. That outlives a restore, but Neo4j gives it to a new node once this one is deleted."""
    features: tuple[int, ...] = ()
    """A hash of its labels with each of its properties."""

    def is_still(self, now: OtherNode) -> bool:
        """Say whether this is the node `now`, which may have had some of its properties edited."""
        unchanged = len({*self.features} & {*now.features})
        return self.number == now.number and (not self.features or unchanged * 2 > len(self.features))


class OwnEdge(NamedTuple):
    """An edge of one of the user's own types. Each end is a company's id or another node."""

    type: str
    ends: tuple[str | OtherNode, ...]
    properties: str


class Merge(NamedTuple):
    """One entry of the journal, which is kept under the id of the company that went."""

    into: str
    names: list[str]
    """That company's name, and then its aliases."""
    own_edges: list[OwnEdge]
    """The user's edges on both companies, as they were before."""


def read_all(database: Database) -> dict[str, Merge]:
    return {
        id_: Merge(into, names, [OwnEdge(kind, tuple(map(_end, ends)), text) for kind, ends, text in json.loads(edges)])
        for id_, into, names, edges in database.rows(statement("merges.all"))
    }


def _end(stored: str | int | list[Any]) -> str | OtherNode:
    if isinstance(stored, list):
        return OtherNode(stored[0], tuple(stored[1]))
    return stored if isinstance(stored, str) else OtherNode(stored)  # format 2 kept only the number


def record(writer: Writer, id_: str, merge: Merge) -> None:
    """Add a merge to the journal, and delete the company."""
    edges = json.dumps([[edge.type, edge.ends, edge.properties] for edge in merge.own_edges])
    writer.run(statement("merges.record"), id=id_, into=merge.into, names=merge.names, own_edges=edges)


def take_back(writer: Writer, id_: str) -> None:
    """Remove a merge from the journal. The company, which must exist again, gets back its vector and labels."""
    writer.run(statement("merges.take_back"), id=id_)


def forget(writer: Writer, ids: Sequence[str]) -> None:
    if ids:
        writer.run(statement("merges.forget"), ids=ids)


def merged_into(database: Database) -> dict[str, str]:
    """Map the id of each company that was merged to the one that holds it now."""
    return holders({id_: merge.into for id_, merge in read_all(database).items()})


def holders(into: Mapping[str, str]) -> dict[str, str]:
    """Map each merged id to the company at the end of its chain of merges."""
    found = {}
    for id_ in into:
        holder, seen = id_, set()
        while holder in into and holder not in seen:
            seen.add(holder)
            holder = into[holder]
        found[id_] = holder
    return found


def own_edges(database: Database, ids: Sequence[str], also: Sequence[str] = ()) -> dict[str, OwnEdge]:
    """Return the user's own edges on these companies, by element id. `also` are known types that count too."""
    found = {}
    for element, kind, properties, companies, nodes in database.rows(statement("merges.own_edges"), ids=ids, also=also):
        ends = (_other_node(*node) if id_ is None else id_ for id_, node in zip(companies, nodes, strict=True))
        found[element] = OwnEdge(kind, tuple(ends), _text(properties))
    return found


def _other_node(element: str, labels: list[str], properties: dict[str, Any]) -> OtherNode:
    texts = [_text({name: value}) for name, value in properties.items() if value is not None] or [""]
    features = sorted(stable_hash(f"{sorted(labels)}{text}") for text in texts)
    return OtherNode(int(element.rpartition(":")[2]), tuple(features))


def _text(properties: dict[str, Any]) -> str:
    values = {name: property_json.comparable(value) for name, value in sorted(properties.items())}
    return property_json.dump(property_json.encode_all(values))


def move_own_edges(writer: Writer, edges: Mapping[str, OwnEdge], moves: Mapping[str, Sequence[object]]) -> None:
    """Give some of `edges` the ends that `moves` has for them. Both are by element id."""

    def ids(ends: Sequence[object]) -> list[object]:
        return [end if isinstance(end, str) else None for end in ends]

    rows = [
        {"element": element, "type": edges[element].type, "from": ids(edges[element].ends), "to": ids(ends)}
        for element, ends in moves.items()
    ]
    writer.run_rows(statement("merges.move_own_edges"), rows)
