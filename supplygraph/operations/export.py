"""The rows that `export` writes. `load` reads them back."""

from typing import Any

from supplygraph.domain.relations import MANUAL, ROLES, UNRELATED, Ownership, Relation, Role
from supplygraph.domain.sheets import ANSWER_COLUMNS, COMPANY_COLUMNS, EDGE_COLUMNS, INFERRED_COLUMNS, Sheet
from supplygraph.domain.values import InferredEdge, KnownEdge, strongest
from supplygraph.graph import companies, inferred, known
from supplygraph.operations import advice
from supplygraph.operations.requests.results import ExportRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context


def export(session: Session, request: ExportRequest, context: Context) -> Sheet:
    what, relations, min_confidence = request.what, request.relation or ROLES, request.min_confidence
    database = session.graph()
    ids = {companies.find(database, typed).id for typed in request.company}
    if what == "companies":
        rows: list[dict[str, Any]] = [
            {**c.properties, "id": c.id, "name": c.name, "description": c.stated_description}
            | {"sources": [MANUAL] if c.sources is None else list(c.sources)}
            for c in companies.read_all(database)
            if not ids or c.id in ids
        ]
        return _sheet(list(COMPANY_COLUMNS), rows)

    def wanted(edge: KnownEdge | InferredEdge, relation: Role) -> bool:
        """A company's suppliers include those who have it as a customer."""
        as_stated = relation in relations and (not ids or edge.source in ids)
        return as_stated or (relation.inverse in relations and (not ids or edge.target in ids))

    names = companies.names(database)

    def ends(edge: KnownEdge | InferredEdge, edge_type: str) -> dict[str, Any]:
        values = edge.source, names.get(edge.source), edge_type, edge.target, names.get(edge.target)
        return {**edge.properties, **dict(zip(EDGE_COLUMNS, values, strict=True))}

    rows = []
    if what != "known":
        advice.warn_of_stored_threshold(database, min_confidence)
        if ids:
            edges = inferred.touching(database, ids, min_confidence)
        else:
            spellings = {relation for relation in Relation if relation in relations or relation.inverse in relations}
            edges = [edge for relation in spellings for edge in inferred.read_all(database, relation, min_confidence)]
        edges += inferred.read_all(database, Ownership.SUBSIDIARIES, min_confidence)
        rows += [ends(edge, edge.relation.inferred) for edge in strongest(edges) if wanted(edge, edge.relation)]
    if what != "inferred":
        rows += [
            ends(edge, edge.type) | {"sources": list(edge.sources or [MANUAL])}
            for edge in (known.touching(database, ids) if ids else known.read_all(database))
            if edge.type == UNRELATED or wanted(edge, Role.of_type(edge.type))
        ]
    columns = ["verdict", "sources"] if what == "known" else [*INFERRED_COLUMNS, "verdict", "sources", *ANSWER_COLUMNS]
    return _sheet([*EDGE_COLUMNS, *columns], rows)


def _sheet(first: list[str], rows: list[dict[str, Any]]) -> Sheet:
    return Sheet([*first, *sorted({column for row in rows for column in row} - set(first))], rows)
