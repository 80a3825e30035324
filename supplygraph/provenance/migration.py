"""Bringing a graph of an older format up to this version's."""

import logging
from collections import defaultdict

from supplygraph.graph import records, schema
from supplygraph.graph.lease import Writer
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.serialization import CompanyRecords, to_text

log = logging.getLogger(__name__)


def migrate(writer: Writer) -> None:
    """Write the missing records. After a kill it writes the rest. The format rises first, to keep old versions out."""
    log.warning("Bringing this graph up to format %d, which earlier versions of supplygraph refuse.", schema.FORMAT)
    schema.begin_migration(writer)
    state = GraphState.read(writer.database)
    leaving: dict[str, dict[records.EdgeKey, ItemRecord | None]] = defaultdict(dict)
    for key in state.edges:
        leaving[key[0]][key] = state.edge_record(key)
    rows = [
        {
            "id": id_,
            "company": to_text(state.company_record(id_)),
            "edges": CompanyRecords().edges_text_with(leaving[id_]),
        }
        for id_ in state.companies.keys() - state.stored.keys()
    ]
    records.write_only(writer, [row for row in rows if row["company"] or row["edges"]])
    schema.end_migration(writer)
