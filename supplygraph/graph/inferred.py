"""Reading and replacing inferred edges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.domain import limits
from supplygraph.domain.documents import edge_keys
from supplygraph.domain.relations import INFERRED_OWNS, Claim, Relation, Role
from supplygraph.domain.values import Inference, InferredEdge
from supplygraph.graph import schema
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer

_EDGES_PER_WRITE = 5000


class StoredInference(NamedTuple):
    """This is as much of an inferred edge as it takes to tell whether it has changed."""

    rank: int
    id: str
    confidence: float
    score: float
    scorer: str
    calibration: str
    reason: str
    route_similar: list[str]
    route_related: list[str]
    first_seen: int | None


def count(database: Database, relations: Iterable[Relation] = Relation) -> int:
    return schema.count_edges(database, *(relation.inferred for relation in relations))


def list_lengths(database: Database, relation: Relation) -> dict[str, int]:
    ((ids, lengths),) = database.rows(statement("inferred.list_lengths", relation.inferred))
    return dict(zip(ids, lengths, strict=True))


def read_lists(database: Database, relation: Relation, ids: Sequence[str]) -> dict[str, list[StoredInference]]:
    rows = database.rows(statement("inferred.lists", relation.inferred), ids=ids)
    return {id_: sorted(map(StoredInference._make, edges), key=lambda edge: edge.rank or 0) for id_, edges in rows}


def replace_lists(
    writer: Writer,
    relation: Relation,
    lists: Mapping[str, Sequence[Inference]],
    before: Mapping[str, Sequence[StoredInference]],
    run: str,
    now: int,
) -> None:
    """Each company's list is replaced within one transaction. `now` is in milliseconds since 1970."""
    rows = []
    for company, inferences in lists.items():
        seen = {edge.id: edge.first_seen for edge in before.get(company, ())}
        edges = {i.id: properties(i, run) | {"first_seen": seen.get(i.id) or now} for i in inferences}
        rows.append({"id": company, "targets": list(edges), "edges": edges})
    size = max(1, _EDGES_PER_WRITE // max([10, *map(len, lists.values())]))
    writer.run_rows(statement("inferred.replace_lists", relation.inferred), rows, size=size)


def properties(inference: Inference, run: str) -> dict[str, Any]:
    routes = inference.routes
    return {
        "confidence": inference.confidence,
        "calibration": inference.calibration,
        "rank": inference.rank,
        "score": inference.score,
        "scorer": inference.scorer,
        "reason": inference.reason,
        "route_similar": [route.similar for route in routes],
        "route_related": [route.related for route in routes],
        "route_strength": [route.strength for route in routes],
        "route_count": inference.route_count,
        "signals": list(inference.signals),
        "contributions": list(inference.contributions),
        "same_group": inference.same_group or None,
        "run": run,
    }


def replace_likely_owners(writer: Writer, wanted: Mapping[tuple[str, ...], Mapping[str, Any]]) -> None:
    """Make the guesses at ownership just these, each by its two ends. Those read in documents are left alone."""
    stored: dict[tuple[str, ...], Any] = {
        (owner, owned): values
        for owner, owned, values in writer.database.rows(statement("inferred.likely_owners", INFERRED_OWNS))
    }
    changed = [[*pair, values] for pair, values in wanted.items() if stored.get(pair) != {**values, "first_seen": None}]
    writer.run_rows(statement("inferred.remove_pairs", INFERRED_OWNS), list(map(list, stored.keys() - wanted.keys())))
    writer.run_rows(statement("inferred.write", INFERRED_OWNS), changed)


def retire_strays(writer: Writer, relation: Relation) -> int:
    removed = 0
    while batch := writer.run(statement("inferred.retire_strays", relation.inferred)):
        removed += batch
    return removed


def remove(writer: Writer, claims: Iterable[Claim]) -> None:
    """Remove the inferences of these claims, in both spellings."""
    pairs: dict[str, list[list[str]]] = defaultdict(list)
    for relation, company, target in claims:
        for *ends, edge_type in edge_keys(company, target, relation):
            pairs[edge_type].append(ends)
    for edge_type, rows in pairs.items():
        if schema.count_edges(writer.database, edge_type):
            writer.run_rows(statement("inferred.remove_pairs", edge_type), rows)


def put_back(database: Database, edge: InferredEdge) -> None:
    parameters = {"source": edge.source, "target": edge.target, "properties": edge.properties}
    database.write(statement("inferred.put_back", edge.relation.inferred), parameters)


def read_all(
    database: Database, relation: Role, min_confidence: float = 0, max_rank: int = limits.TOP
) -> list[InferredEdge]:
    query = statement("inferred.all", relation.inferred)
    return database.stream(query, _edges, min_confidence=min_confidence, max_rank=max_rank)


def list_heads(database: Database, relation: Relation, max_rank: int) -> list[tuple[Any, ...]]:
    """Return each company's id with its first targets: for each an id, a confidence and whether it was read."""
    return database.rows(statement("inferred.list_heads", relation.inferred), max_rank=max_rank)


def touching(database: Database, ids: Iterable[str], min_confidence: float = 0) -> list[InferredEdge]:
    return _edges(database.rows(statement("inferred.touching"), ids=list(ids), min_confidence=min_confidence))


def claimed_for(database: Database, relation: Relation, ids: Iterable[str], least: float) -> list[InferredEdge]:
    types = {"forward": relation.inferred, "inverse": relation.inverse.inferred}
    return _edges(database.rows(statement("inferred.claimed_for"), ids=list(ids), min_confidence=least, **types))


def competitors(database: Database, ids: Iterable[str]) -> list[tuple[Any, ...]]:
    """Return for each company its id, and the ids and confidences of its inferred competitors, from both ends."""
    return database.rows(statement("inferred.either_end", Relation.COMPETITORS.inferred), ids=list(ids))


def dated(database: Database, relation: Relation) -> list[tuple[Any, ...]]:
    """Return each listed company's id, with each target's id, confidence and `first_seen` in seconds."""
    return database.rows(statement("inferred.dated", relation.inferred))


def between(database: Database, a: str, b: str) -> list[InferredEdge]:
    """Return the inferred edges between two companies, with all their properties."""
    return _edges(database.rows(statement("inferred.between"), a=a, b=b))


def hops(database: Database, relation: Relation) -> list[tuple[Any, ...]]:
    """Return the pairs of companies that stored routes join by likeness."""
    return database.rows(statement("inferred.hops", relation.inferred))


def calibration(database: Database, relation: Relation) -> str | None:
    found: str | None = database.value(statement("inferred.calibration", relation.inferred))
    return found


def showcase(database: Database) -> list[dict[str, Any]]:
    """Return the best few inferences of a company that has no known edge."""
    return database.column(statement("inferred.showcase"))


def _edges(rows: Iterable[tuple[Any, ...]]) -> list[InferredEdge]:
    """An edge can outlive the id of its end, until the next run."""
    return [
        InferredEdge(source, target, Role.of_type(kind), stored)
        for source, target, kind, stored in rows
        if isinstance(source, str) and isinstance(target, str)
    ]
