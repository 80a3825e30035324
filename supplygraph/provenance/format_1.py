"""Records for a graph of format 1, which knew only which properties each source had set somewhere.

It cannot tell an edit from a loaded value, so a value is credited to the last of the item's sources that listed its
property. A property that none listed is the user's.
"""

from collections.abc import Mapping

from supplygraph.domain.relations import KEPT, MANUAL
from supplygraph.graph.records import StoredItem
from supplygraph.graph.sources import Source
from supplygraph.provenance.records import ItemRecord
from supplygraph.provenance.statements import Statement


def company_record(stored: StoredItem, sources: Mapping[str, Source]) -> ItemRecord | None:
    if stored.sources is None:
        return None
    values = dict(stored.properties)
    name, description = values.pop("name", ""), values.get("description")
    if not stored.sources:
        return ItemRecord([Statement(KEPT, values)], initial_name=str(name))
    statements = _credited(stored, sources, side=0)
    if MANUAL in stored.sources and description is None:
        return ItemRecord(statements, made_in_cypher=True)
    # Descriptions were not listed, and stayed for as long as any of the company's sources did.
    if MANUAL in stored.sources:
        statements.insert(0, Statement(MANUAL))
    for statement in statements if description else ():
        statement.values["description"] = description
    return ItemRecord(statements, initial_name=str(name))


def edge_record(stored: StoredItem, sources: Mapping[str, Source]) -> ItemRecord | None:
    statements = _credited(stored, sources, side=1)
    return ItemRecord(statements) if statements else None


def _credited(stored: StoredItem, sources: Mapping[str, Source], side: int) -> list[Statement]:
    statements = [Statement(name) for name in stored.sources or () if name in sources and name != MANUAL]
    for name, value in stored.properties.items():
        listing = [statement for statement in statements if name in sources[statement.source].listed[side]]
        if listing:
            listing[-1].values[name] = value
    return statements
