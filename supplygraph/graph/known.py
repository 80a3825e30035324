"""Reading known edges."""

from collections.abc import Iterable, Sequence
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.properties import listed
from supplygraph.domain.values import KnownEdge
from supplygraph.graph.database import Database, native


def read_all(database: Database) -> list[KnownEdge]:
    return database.stream(statement("known.all"), _edges)


def read_without_lists(database: Database) -> list[KnownEdge]:
    """Return every edge without its lists of payments. Its `dates` says whether it has any."""
    return database.stream(statement("known.without_lists"), _edges)


def touching(database: Database, ids: Iterable[str]) -> list[KnownEdge]:
    return _edges(database.rows(statement("known.touching"), ids=list(ids)))


def between(database: Database, pairs: Iterable[tuple[str, str]]) -> list[KnownEdge]:
    """Return the edges between each two companies, in either direction."""
    return _edges(database.rows(statement("known.between"), pairs=list(map(list, pairs))))


def around(database: Database, id_: str, only: str | None = None) -> list[tuple[str, KnownEdge]]:
    """Return a company's edges, inferred ones too, each after the name at its other end. `only` is one such end."""
    return [
        (
            name,
            KnownEdge(
                source, target, kind, tuple(listed(sources)), values | {"last_seen": native(values["last_seen"])}
            ),
        )
        for name, source, target, kind, sources, values in database.rows(statement("known.around"), id=id_, only=only)
    ]


def count(database: Database) -> int:
    return int(database.value(statement("schema.count_known")))


def have_property(database: Database, keys: Sequence[str]) -> bool:
    return bool(database.value(statement("known.have_property"), keys=keys))


def property_names(database: Database) -> list[str]:
    return database.column(statement("known.property_names"))


def ownership(database: Database) -> list[KnownEdge]:
    """Return the edges that affirm or deny that one company owns another."""
    return _edges(database.rows(statement("known.ownership")))


def _edges(rows: Iterable[tuple[Any, ...]]) -> list[KnownEdge]:
    edges = []
    shared: dict[tuple[str, ...], tuple[str, ...]] = {}  # one tuple for all the edges of a source
    for source, found in rows:
        for target, edge_type, properties in found:
            sources = tuple(listed(properties.pop("sources", None)))
            values = {key: native(value) for key, value in properties.items()}
            edges.append(KnownEdge(source, target, edge_type, shared.setdefault(sources, sources), values))
    return sorted(edges, key=lambda edge: edge.key)
