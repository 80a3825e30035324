"""Properties that hold several values: lists of names, and texts joined by a semicolon."""

from collections.abc import Iterable
from typing import Any

ALIASES = "aliases"
LEI = "lei"
"""A file may name a company by this property, its Legal Entity Identifier, as by an id."""
JOINED_BY, MOST_JOINED = "; ", 20


def listed(value: Any) -> list[str]:
    """Read a property as a list of names, though somebody may have set it to a single one."""
    if value is None:
        return []
    return list(map(str, value)) if isinstance(value, list) else [str(value)]


def joined(texts: Iterable[str]) -> str:
    """Join the first few distinct values into one text."""
    parts = dict.fromkeys(part for text in texts for part in text.split(JOINED_BY))
    return JOINED_BY.join(list(parts)[:MOST_JOINED])
