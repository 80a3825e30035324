"""The product's own statements. Each file holds one topic, and `// name: x` begins statement `topic.x`."""

import re
from functools import cache
from importlib import resources

from supplygraph.domain.relations import KNOWN_TYPES, Relation

_INFERRED = [relation.inferred for relation in Relation]
_EVERYWHERE = {"KNOWN": "|".join(KNOWN_TYPES), "INFERRED": "|".join(_INFERRED)}


@cache
def statement(name: str, edge_type: str | None = None) -> str:
    """Cypher takes no parameter for an edge type, so `<TYPE>` is filled in, from the fixed types only."""
    topic, _, own = name.partition(".")
    if edge_type not in (None, *KNOWN_TYPES, *_INFERRED):
        raise ValueError(f"{edge_type!r} is not an edge type")
    types = _EVERYWHERE | ({"TYPE": edge_type} if edge_type else {})
    return re.sub(r"<(KNOWN|INFERRED|TYPE)>", lambda match: types[match[1]], _topic(topic)[own])


@cache
def fenced(name: str, edge_type: str | None = None) -> str:
    """A statement that runs only while the caller's `$token` holds the lease. It must return `done`."""
    return statement("lease.fence").replace("<BODY>", statement(name, edge_type))


@cache
def _topic(topic: str) -> dict[str, str]:
    text = resources.files(__package__).joinpath(f"{topic}.cypher").read_text(encoding="utf-8")
    _, *parts = re.split(r"^// name: (\w+)\n", text, flags=re.MULTILINE)
    return {name: body.strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
