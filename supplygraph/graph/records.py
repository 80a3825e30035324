"""Companies and known edges exactly as the graph holds them, with the records of who stated what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.domain.dealings import SourceDealings
from supplygraph.domain.properties import listed
from supplygraph.graph import record_text
from supplygraph.graph.database import Database, Row
from supplygraph.graph.lease import Writer
from supplygraph.provenance.records import Record

EdgeKey = tuple[str, str, str]
_EDGES_PER_WRITE = 5000


class Held(NamedTuple):
    properties: dict[str, Any]
    sources: tuple[str, ...] | None
    """None for what was made in Cypher."""
    bookkeeping: dict[str, Any]
    """The properties that are no value: a vector's stamp, or who gave a verdict and when."""


class Stored:
    """One company's records, which are read only when they are needed."""

    def __init__(self, company: str | None = None, edges: str | None = None) -> None:
        self.company_text, self.edges_text = company, edges
        self._edges: dict[str, Any] | None = None

    def company(self) -> Record | None:
        return record_text.unpacked(record_text.load(self.company_text)) if self.company_text else None

    def edge(self, key: EdgeKey) -> Record | None:
        packed = self._packed().get(f"{key[2]} {key[1]}")
        return None if packed is None else record_text.unpacked(packed)

    def contracts(self, key: EdgeKey) -> list[SourceDealings]:
        """An edge's dealings, if any has a start or an end. Its properties say all there is to say of payments."""
        stated = self._packed().get(f"{key[2]} {key[1]}", {}).get("statements", ())
        has_period = any(start or end for own in stated for *_, start, end in own.get("dealings", ()))
        return record.dealings() if has_period and (record := self.edge(key)) else []

    def edges_with(self, records: Mapping[EdgeKey, Record | None]) -> str | None:
        """The text of its edges' records, with these in place of the old."""
        new = {f"{key[2]} {key[1]}": record and record_text.packed(record) for key, record in records.items()}
        every = {name: packed for name, packed in (self._packed() | new).items() if packed is not None}
        return record_text.dump(dict(sorted(every.items()))) if every else None

    def _packed(self) -> dict[str, Any]:
        if self._edges is None:
            self._edges = record_text.load(self.edges_text)
        return self._edges


def text_of(record: Record | None) -> str | None:
    return None if record is None else record_text.dump(record_text.packed(record))


def held_company(node: dict[str, Any]) -> Held:
    has_vector, stamp = node.pop("embedding", None), node.pop("embedding_of", "")
    node.pop("id", None)
    return _held(node, {"embedding_of": stamp if has_vector else None})


def held_companies(database: Database) -> dict[str, Held]:
    return database.stream(statement("companies.all"), lambda rows: {n["id"]: held_company(n) for (n,) in rows})


def held_edges(database: Database) -> dict[EdgeKey, Held]:
    def read(rows: Iterable[Row]) -> dict[EdgeKey, Held]:
        return {
            (source, target, kind): _held(own, {k: own.pop(k) for k in ("reviewed_by", "reviewed_at") if k in own})
            for source, found in rows
            for target, kind, own in found
        }

    return database.stream(statement("known.all"), read)


def read_all(database: Database, *, edges: bool) -> dict[str, Stored]:
    return database.stream(statement("records.all"), lambda rows: {i: Stored(c, e) for i, c, e in rows}, edges=edges)


def of_edges(database: Database, sources: Iterable[str]) -> dict[str, Stored]:
    """Those of the edges that leave these companies."""
    return {id_: Stored(None, edges) for id_, edges in database.rows(statement("records.of_edges"), ids=list(sources))}


def write_only(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    writer.run_rows(statement("records.write_only"), rows, size=1000)


def write_companies(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    """A row with an `element` makes a company of that node."""
    writer.run_rows(statement("records.borrow_nodes"), [row for row in rows if "element" in row], size=2000)
    writer.run_rows(statement("records.write_companies"), [row for row in rows if "element" not in row], size=2000)


def return_nodes(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    writer.run_rows(statement("records.return_nodes"), rows, size=200)


def write_edges(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    """A row has all the changes to the edges that leave one company."""
    for batch in _by_weight(rows):
        writer.run_rows(statement("records.write_edges"), batch)


def sweep(writer: Writer) -> None:
    """Remove the records that describe nothing."""
    while writer.run(statement("records.sweep")):
        pass


def _held(own: dict[str, Any], bookkeeping: dict[str, Any]) -> Held:
    sources = tuple(listed(own.pop("sources"))) if "sources" in own else None
    return Held({name: record_text.comparable(value) for name, value in own.items()}, sources, bookkeeping)


def _by_weight(rows: Sequence[dict[str, Any]]) -> Iterator[Sequence[dict[str, Any]]]:
    start = weight = 0
    for end, row in enumerate(rows, 1):
        weight += 1 + sum(map(len, row["edges"].values()))
        if weight >= _EDGES_PER_WRITE or end == len(rows):
            yield rows[start:end]
            start, weight = end, 0
