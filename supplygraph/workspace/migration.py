"""Taking the lease, and bringing an older graph up to this version's format before anything else is written."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from supplygraph.domain.records import Record
from supplygraph.graph import records, schema
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer, writing
from supplygraph.workspace.holdings import Holdings

log = logging.getLogger(__name__)


@contextmanager
def changing(database: Database, job: str) -> Iterator[Writer]:
    with writing(database, job) as writer:
        if schema.needs_migration(database):
            _migrate(writer)
        yield writer


def _migrate(writer: Writer) -> None:
    """It only adds records, so after a kill it adds the rest. The format rises first, to keep older versions out."""
    log.warning("Bringing this graph up to format %d, which earlier versions of supplygraph refuse.", schema.FORMAT)
    schema.begin_migration(writer)
    holdings = Holdings.read(writer.database)
    leaving: dict[str, dict[records.EdgeKey, Record | None]] = defaultdict(dict)
    for key in holdings.edges:
        leaving[key[0]][key] = holdings.edge_record(key)
    rows = [
        {
            "id": id_,
            "company": records.text_of(holdings.company_record(id_)),
            "edges": records.Stored().edges_with(leaving[id_]),
        }
        for id_ in holdings.companies.keys() - holdings.stored.keys()
    ]
    records.write_only(writer, [row for row in rows if row["company"] or row["edges"]])
    schema.end_migration(writer)
