"""Reading known edges, and recording verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.properties import listed
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import KnownEdge, Verdict
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Writer, write_under_lock


def read_all(database: Database) -> list[KnownEdge]:
    return database.stream(statement("known.all"), _edges)


def read_without_lists(database: Database) -> list[KnownEdge]:
    """Return every edge without its lists of payments. Its `dates` says whether it has any."""
    return database.stream(statement("known.without_lists"), _edges)


def touching(database: Database, ids: Iterable[str]) -> list[KnownEdge]:
    return _edges(database.rows(statement("known.touching"), ids=list(ids)))


def count(database: Database) -> int:
    return int(database.value(statement("schema.count_known")))


def have_property(database: Database, keys: Sequence[str]) -> bool:
    return bool(database.value(statement("known.have_property"), keys=keys))


def property_names(database: Database) -> list[str]:
    return database.column(statement("known.property_names"))


def judge(database: Database, verdicts: Iterable[Verdict], together: Writer | None = None) -> None:
    """Record verdicts, and remove the inferences they settle. A verdict that `holds` None withdraws one."""
    groups: dict[tuple[Relation, bool | None], list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.relation, verdict.holds].append(verdict)
    for (relation, holds), group in groups.items():
        forward, inverse = ([r.known, r.negative, r.inferred] for r in (relation, relation.inverse))
        query = statement("known.judge", relation.known if holds else relation.negative)
        for start in range(0, len(group), 500):
            part = group[start : start + 500]
            keys = [f"{relation.inferred}\n{v.source}\n{v.target}" for v in part]
            keys += [f"{relation.inverse.inferred}\n{v.target}\n{v.source}" for v in part]
            rows = [{"source": v.source, "target": v.target, "by": v.by, "at": v.at} for v in part]
            types = {"forward": forward, "inverse": inverse}
            parameters = {"rows": rows, "keys": keys, "given": holds is not None, **types}
            if together:
                together.unfenced(query, parameters)
            else:
                write_under_lock(database, query, parameters)


def _edges(rows: Iterable[tuple[Any, ...]]) -> list[KnownEdge]:
    edges = []
    shared: dict[tuple[str, ...], tuple[str, ...]] = {}  # one tuple for all the edges of a source
    for source, found in rows:
        for target, edge_type, properties in found:
            sources = tuple(listed(properties.pop("sources", None)))
            values = {key: native(value) for key, value in properties.items()}
            edges.append(KnownEdge(source, target, edge_type, shared.setdefault(sources, sources), values))
    return sorted(edges, key=lambda edge: edge.key)
