"""Reading the nodes and edges of the user's own labels and types."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import neo4j

from supplygraph.cypher.statements import statement
from supplygraph.graph import property_json
from supplygraph.graph.database import Database


class UserNode(NamedTuple):
    element: str
    is_company: bool
    properties: dict[str, Any]
    """An `embedding` is given only as True."""


class UserEnd(NamedTuple):
    element: str
    company: Any
    """The node's id, if it is a company already."""


UserEdge = tuple[UserEnd, UserEnd, dict[str, Any]]


class UserGraph(NamedTuple):
    nodes: dict[str, list[UserNode]]
    edges: dict[str, list[UserEdge]]


def read(database: Database, labels: Iterable[str], types: Iterable[str] = ()) -> UserGraph:
    """Read nodes by label and edges by type in one transaction, since an element id means nothing in another."""
    labels, types = set(labels), set(types)

    def work(transaction: neo4j.ManagedTransaction) -> UserGraph:
        nodes, edges = (statement(f"own_graph.{name}").text for name in ("nodes", "edges"))
        return UserGraph(
            {label: [_node(*row) for row in transaction.run(nodes, label=label)] for label in labels},
            {kind: [_edge(*row) for row in transaction.run(edges, type=kind)] for kind in types},
        )

    return database.transact(work)


def labels(database: Database) -> list[str]:
    return database.column(statement("own_graph.labels"))


def types(database: Database) -> list[str]:
    return database.column(statement("own_graph.types"))


def _node(element: str, is_company: bool, properties: dict[str, Any]) -> UserNode:
    return UserNode(element, is_company, {name: value for name, value in properties.items() if value is not None})


def _edge(start: str, start_id: Any, end: str, end_id: Any, properties: dict[str, Any]) -> UserEdge:
    values = {name: property_json.comparable(value) for name, value in properties.items()}
    return UserEnd(start, start_id), UserEnd(end, end_id), values
