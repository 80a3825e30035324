"""Companies and known edges exactly as the graph holds them, and the texts of their provenance records."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.domain.paid_for import OPENING, PAID_FOR, is_derived
from supplygraph.domain.properties import listed
from supplygraph.graph import property_json
from supplygraph.graph.companies import nodes_in
from supplygraph.graph.database import Database, Row
from supplygraph.graph.lease import Writer

EdgeKey = tuple[str, str, str]
"""The ids of an edge's two companies, and its type."""
_EDGES_PER_WRITE = 5000


class StoredItem(NamedTuple):
    properties: dict[str, Any]
    sources: tuple[str, ...] | None
    """None if the item was made in Cypher."""
    bookkeeping: dict[str, Any]
    """The properties that no source states: a vector's stamp, or who gave a verdict and when."""


def stored_company(node: dict[str, Any]) -> StoredItem:
    has_vector, stamp = node.pop("embedding", None), node.pop("embedding_of", "")
    node.pop("id", None)
    if is_derived(node.get(PAID_FOR)):  # no source states it, and it is no edit of the user's
        del node[PAID_FOR]
    return _stored(node, {"embedding_of": stamp if has_vector else None})


def stored_companies(database: Database) -> dict[str, StoredItem]:
    return database.stream(
        statement("companies.all"), lambda rows: {node["id"]: stored_company(node) for node in nodes_in(rows)}
    )


def stored_edges(database: Database) -> dict[EdgeKey, StoredItem]:
    def read(rows: Iterable[Row]) -> dict[EdgeKey, StoredItem]:
        edges = {}
        for source, leaving in rows:
            for target, kind, values in leaving:
                review = {name: values.pop(name) for name in _of_a_verdict(values) if name in values}
                edges[source, target, kind] = _stored(values, review)
        return edges

    return database.stream(statement("known.all"), read)


def read_texts(
    database: Database, *, edges: bool, ids: Iterable[str] | None = None
) -> list[tuple[str, str | None, str | None]]:
    """Return each company's id, the text of its record, and the text of the records of the edges that leave it."""
    return database.rows(
        statement("records.all" if ids is None else "records.by_ids"), edges=edges, ids=list(ids or ())
    )


def write_only(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    """Write records, and leave the companies and edges that they describe as they are."""
    writer.run_rows(statement("records.write_only"), rows, size=1000)


def write_companies(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    """Write companies with their records. A row that has a `node` makes a company of that node of the user's."""
    writer.run_rows(statement("records.attach_nodes"), [row for row in rows if "node" in row], size=2000)
    writer.run_rows(statement("records.write_companies"), [row for row in rows if "node" not in row], size=2000)


def detach_nodes(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    writer.run_rows(statement("records.detach_nodes"), [row | {"opening": OPENING} for row in rows], size=200)


def write_edges(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    """Write edges with their records. A row has all the changes to the edges that leave one company."""
    for batch in _batches(rows):
        types = tuple(sorted({edge_type for row in batch for edge_type in row["edges"]}))
        writer.run_rows(statement("records.write_edges", each=types), batch)


def sweep(writer: Writer) -> None:
    """Remove the records that describe nothing."""
    while writer.run(statement("records.sweep")):
        pass


def _of_a_verdict(values: dict[str, Any]) -> tuple[str, ...]:
    quoted = "reviewed_at" in values and isinstance(values.get("quotes"), list)
    return "reviewed_by", "reviewed_at", *(("quotes", "documents", "pages") if quoted else ())


def _stored(values: dict[str, Any], bookkeeping: dict[str, Any]) -> StoredItem:
    sources = tuple(listed(values.pop("sources"))) if "sources" in values else None
    return StoredItem({name: property_json.comparable(value) for name, value in values.items()}, sources, bookkeeping)


def _batches(rows: Sequence[dict[str, Any]]) -> Iterator[Sequence[dict[str, Any]]]:
    start = weight = 0
    for end, row in enumerate(rows, 1):
        weight += 1 + sum(map(len, row["edges"].values()))
        if weight >= _EDGES_PER_WRITE or end == len(rows):
            yield rows[start:end]
            start, weight = end, 0
