"""The documents that have been read, and the inferred edges of their claims."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.documents import READ, Document, EdgeKey, Finding, ReadClaim
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer

_KEYS = ("id", "name", "relation", "confidence", "quote", "page")


def read_all(database: Database) -> list[Document]:
    return [
        Document(path, name, source, fingerprint, author, date, _findings(found), listed_as)
        for path, name, source, fingerprint, author, date, found, listed_as in database.rows(statement("documents.all"))
    ]


def _findings(stored: str) -> tuple[Finding, ...]:
    return tuple(Finding(*map(found.get, _KEYS)) for found in json.loads(stored))


def save(writer: Writer, documents: Sequence[Document]) -> None:
    rows = [
        {"path": d.path, "name": d.name, "source": d.source, "fingerprint": d.fingerprint, "author": d.author}
        | {"date": d.date, "findings": json.dumps([dict(zip(_KEYS, found, strict=True)) for found in d.findings])}
        | {"listed_as": d.listed_as}
        for d in documents
    ]
    writer.run_rows(statement("documents.save"), rows, size=200)


def delete(writer: Writer, documents: Sequence[Document]) -> None:
    writer.run(statement("documents.delete"), paths=[document.path for document in documents])


def replace_edges(writer: Writer, ids: Iterable[str], claims: Mapping[EdgeKey, ReadClaim]) -> None:
    """Make the read edges of these companies just those of `claims`, writing only what differs."""
    rows = writer.database.rows(statement("documents.edges"), ids=list(ids))
    stored = {(source, target, kind): properties for source, target, kind, properties in rows}
    writes: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for source, target, kind in stored.keys() - claims.keys():
        writes["remove_pairs", kind].append([source, target])
    for key, read in claims.items():
        if stored.get(key) != (properties := _properties(read)) | {"first_seen": None}:
            writes["write", key[2]].append([*key[:2], properties])
    for (name, kind), changed in sorted(writes.items()):
        writer.run_rows(statement(f"inferred.{name}", kind), changed, size=1000)


def _properties(read: ReadClaim) -> dict[str, Any]:
    """A list can hold no null, so a document with no pages has the page 0."""
    quotes = read.quotes
    lists = {
        "quotes": [q.quote for q in quotes],
        "documents": [q.document for q in quotes],
        "pages": [q.page or 0 for q in quotes],
    }
    return {
        "confidence": read.confidence,
        "calibration": READ,
        "scorer": READ,
        "rank": 0,
        "reason": str(quotes[0]),
        **lists,
    }
