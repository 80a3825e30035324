"""Taking the lease, and bringing an older graph up to this version's format before anything else is written."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from supplygraph.graph import records, schema
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer, writing
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.records import Record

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
    state = GraphState.read(writer.database)
    leaving: dict[str, dict[records.EdgeKey, Record | None]] = defaultdict(dict)
    for key in state.edges:
        leaving[key[0]][key] = state.edge_record(key)
    rows = [
        {
            "id": id_,
            "company": records.text_of(state.company_record(id_)),
            "edges": records.Stored().edges_with(leaving[id_]),
        }
        for id_ in state.companies.keys() - state.stored.keys()
    ]
    records.write_only(writer, [row for row in rows if row["company"] or row["edges"]])
    schema.end_migration(writer)
