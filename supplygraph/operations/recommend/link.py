"""Links that open a picture in Neo4j Browser."""

import re
from urllib.parse import quote

from supplygraph.domain.relations import Relation
from supplygraph.graph.queries import library_query
from supplygraph.session.session import Session


def picture_link(session: Session, company: str, other: str, relation: Relation) -> str | None:
    """Return a link that fills the local Browser's editor with the query for one claim."""
    if session.remote:
        return None
    values = {"company": _literal(company), "other": _literal(other), "relation": _literal(relation)}
    query = re.sub(r"\$(\w+)", lambda match: values[match[1]], " ".join(library_query("draw-claim").body.split()))
    return f"{session.server.browser}&cmd=edit&arg={quote(query, safe=':,')}"


def _literal(text: str) -> str:
    """Return a Cypher string that no character can break out of, nor cut the link short as `&` and `#` would."""
    if re.fullmatch(r"[A-Za-z0-9 ._-]*", text):
        return f"'{text}'"
    units = text.encode("utf-16-be").hex()
    # Cypher reads \u escapes before it finds the end of a string, so these two need a backslash of their own.
    special = {"0027": r"\'", "005c": r"\\"}
    return "'" + "".join(special.get(unit, rf"\u{unit}") for unit in re.findall("....", units)) + "'"
