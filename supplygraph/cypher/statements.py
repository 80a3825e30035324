"""The product's own statements. Each file holds one topic, and `// name: x` begins statement `topic.x`."""

import re
from functools import cache
from importlib import resources
from typing import NamedTuple

from supplygraph.domain.relations import INFERRED_TYPES, KNOWN_TYPES

_EACH = re.compile("<EACH_KNOWN>(.*?)</EACH_KNOWN>", re.DOTALL)
_EVERYWHERE = {"KNOWN": "|".join(KNOWN_TYPES), "INFERRED": "|".join(INFERRED_TYPES)}


class Statement(NamedTuple):
    """All that a connection will run, so only those who may import this module can name one."""

    name: str
    text: str


@cache
def statement(name: str, edge_type: str | None = None) -> Statement:
    """Cypher takes no parameter for an edge type, so `<TYPE>` is filled in, from the fixed types only."""
    topic, _, own = name.partition(".")
    if edge_type not in (None, *KNOWN_TYPES, *INFERRED_TYPES):
        raise ValueError(f"{edge_type!r} is not an edge type")
    types = _EVERYWHERE | ({"TYPE": edge_type} if edge_type else {})
    text = _EACH.sub(
        lambda part: "".join(part[1].replace("<TYPE>", known) for known in KNOWN_TYPES), _topic(topic)[own]
    )
    return Statement(name, re.sub(r"<(KNOWN|INFERRED|TYPE)>", lambda match: types[match[1]], text))


@cache
def fenced(body: Statement) -> Statement:
    """A statement that runs only while the caller's `$token` holds the lease. It must return `done`."""
    return Statement(body.name, statement("lease.fence").text.replace("<BODY>", body.text))


@cache
def _topic(topic: str) -> dict[str, str]:
    text = resources.files(__package__).joinpath(f"{topic}.cypher").read_text(encoding="utf-8")
    _, *parts = re.split(r"^// name: (\w+)\n", text, flags=re.MULTILINE)
    return {name: body.strip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
