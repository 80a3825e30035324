"""Records for a graph of format 1, which knew only which properties each source had set somewhere.

It cannot tell an edit from a loaded value, so a value is credited to the last of the item's sources that listed its
property. A property that none listed is the user's.
"""

from __future__ import annotations

from collections.abc import Mapping

from supplygraph.domain.relations import KEPT, MANUAL
from supplygraph.graph.records import Held
from supplygraph.graph.sources import Source
from supplygraph.provenance.records import Record, Statement


def company_record(held: Held, sources: Mapping[str, Source]) -> Record | None:
    if held.sources is None:
        return None
    own = dict(held.properties)
    name, description = own.pop("name", ""), own.get("description")
    if not held.sources:
        return Record([Statement(KEPT, own)], called=str(name))
    statements = _credited(held, sources, side=0)
    if MANUAL in held.sources and description is None:
        return Record(statements, by_hand=True)
    # Descriptions were not listed, and stayed for as long as any of the company's sources did.
    statements = [Statement(MANUAL)] * (MANUAL in held.sources) + statements
    for statement in statements if description else ():
        statement.values["description"] = description
    return Record(statements, called=str(name))


def edge_record(held: Held, sources: Mapping[str, Source]) -> Record | None:
    statements = _credited(held, sources, side=1)
    return Record(statements) if statements else None


def _credited(held: Held, sources: Mapping[str, Source], side: int) -> list[Statement]:
    statements = [Statement(name) for name in held.sources or () if name in sources and name != MANUAL]
    for name, value in held.properties.items():
        listing = [statement for statement in statements if name in sources[statement.source].listed[side]]
        if listing:
            listing[-1].values[name] = value
    return statements
