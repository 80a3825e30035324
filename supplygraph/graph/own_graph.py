"""Reading the nodes and edges that the user had before."""

from __future__ import annotations

from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.graph import record_text
from supplygraph.graph.database import Database


class OwnNode(NamedTuple):
    element: str
    is_company: bool
    properties: dict[str, Any]
    """With `embedding` only as true."""


class OwnEnd(NamedTuple):
    element: str
    company: Any
    """Its id, if it is a company already."""


def nodes(database: Database, label: str) -> list[OwnNode]:
    return [
        OwnNode(element, is_company, {name: value for name, value in own.items() if value is not None})
        for element, is_company, own in database.rows(statement("own_graph.nodes"), label=label)
    ]


def edges(database: Database, edge_type: str) -> list[tuple[OwnEnd, OwnEnd, dict[str, Any]]]:
    return [
        (OwnEnd(*row[:2]), OwnEnd(*row[2:4]), {name: record_text.comparable(value) for name, value in row[4].items()})
        for row in database.rows(statement("own_graph.edges"), type=edge_type)
    ]


def labels(database: Database) -> list[str]:
    return database.column(statement("own_graph.labels"))


def types(database: Database) -> list[str]:
    return database.column(statement("own_graph.types"))
