"""Bringing a graph of an older format up to this version's."""

import logging
from collections import defaultdict
from dataclasses import replace

from supplygraph.graph import records, schema, sources, verdicts
from supplygraph.graph.lease import Writer
from supplygraph.provenance.changes import PendingWrites
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.serialization import CompanyRecords, to_text
from supplygraph.support.wording import some

log = logging.getLogger(__name__)


def migrate(writer: Writer) -> None:
    """Rewrite what is old, or after a kill the rest. The format rises first, to keep earlier versions out."""
    log.warning("Bringing this graph up to format %d, which earlier versions of supplygraph refuse.", schema.FORMAT)
    schema.begin_migration(writer)
    state = GraphState.read(writer.database)
    if state.format == 1:
        _write_first_records(writer, state)
    else:
        _upgrade_dealings(writer, state)
    verdicts.migrate(writer)
    schema.end_migration(writer)


def _write_first_records(writer: Writer, state: GraphState) -> None:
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


def _upgrade_dealings(writer: Writer, state: GraphState) -> None:
    """Each company's edges are written in one statement with their records."""
    statements = [statement for key, _ in state.edge_keys() for _, statement in state.edge(key).ledgers()]
    priced = {s.source for s in statements if any(dealing.amount is not None for dealing in s.dealings)}
    for name in priced & state.sources.keys():
        sources.save(writer, name, replace(state.sources[name], currency=""))
    PendingWrites.of(state).write(writer)
    if priced:
        log.warning(
            "Format 2 kept no row's currency or other columns, and its category only where an edge had just one. "
            "To get them, load the files of these sources again: %s.",
            some(sorted(priced), 20),
        )
