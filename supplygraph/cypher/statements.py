"""The product's own statements. Each file holds one topic, and `// name: x` begins statement `topic.x`."""

import re
from functools import cache
from importlib import resources
from typing import NamedTuple

from supplygraph.domain.relations import INFERRED_OWNS, INFERRED_TYPES, KNOWN_TYPES, OWNERSHIP_TYPES

_EACH = re.compile("<EACH_KNOWN>(.*?)</EACH_KNOWN>", re.DOTALL)
_EVERYWHERE = {
    "KNOWN": "|".join(KNOWN_TYPES),
    "OWNERSHIP": "|".join(OWNERSHIP_TYPES),
    "INFERRED": "|".join(INFERRED_TYPES),
    "ANY_INFERRED": "|".join((*INFERRED_TYPES, INFERRED_OWNS)),
}


class Cypher(NamedTuple):
    """A named statement. A connection runs nothing else, so only `graph`, which imports this module, runs Cypher."""

    name: str
    text: str


@cache
def statement(name: str, edge_type: str | None = None, each: tuple[str, ...] = KNOWN_TYPES) -> Cypher:
    """Return a statement. Cypher takes no parameter for an edge type, so `<TYPE>` is filled in from the fixed types.

    A part between `<EACH_KNOWN>` tags is repeated for those known types that are in `each`.
    """
    topic, _, title = name.partition(".")
    if edge_type not in (None, *KNOWN_TYPES, *INFERRED_TYPES, INFERRED_OWNS):
        raise ValueError(f"{edge_type!r} is not an edge type")
    types = _EVERYWHERE | ({"TYPE": edge_type} if edge_type else {})
    text = _EACH.sub(
        lambda part: "".join(part[1].replace("<TYPE>", known) for known in KNOWN_TYPES if known in each),
        _topic(topic)[title],
    )
    return Cypher(name, re.sub(r"<(KNOWN|OWNERSHIP|INFERRED|ANY_INFERRED|TYPE)>", lambda match: types[match[1]], text))


@cache
def fenced(body: Cypher) -> Cypher:
    """Wrap a statement so that it runs only while the caller's `$token` holds the lease. It must return `done`."""
    return Cypher(body.name, statement("lease.fence").text.replace("<BODY>", body.text))


@cache
def _topic(topic: str) -> dict[str, str]:
    text = resources.files(__package__).joinpath(f"{topic}.cypher").read_text(encoding="utf-8")
    _, *parts = re.split(r"^// name: (\w+)\n", text, flags=re.MULTILINE)
    return {name: body.strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
