"""A part of the user's own graph that is taken for companies and known edges."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Attachment:
    label: str
    id_property: str
    text_property: str
    name_property: str | None
    id_prefix: str
    edges: dict[str, str]
    """For each of the user's types, the known type that mirrors it."""

    def clashes(self, own: Mapping[str, Any], *, is_company: bool) -> list[str]:
        """The properties of a node whose names a company needs for something else."""
        has_our_id = self.id_property == "id" and isinstance(own.get("id"), str) and not self.id_prefix
        has_our_vector = is_company and "embedding_of" in own
        fine = {
            "id": has_our_id,
            "name": self.name_property in (None, "name"),
            "description": self.text_property == "description",
            "sources": False,
            "embedding": has_our_vector,
            "embedding_of": has_our_vector,
        }
        return [name for name, is_fine in fine.items() if name in own and not is_fine]

    def renaming(self, name: str) -> str:
        """The Cypher that moves a property out of the way."""
        label = (
            self.label if self.label.isidentifier() and self.label.isascii() else f"`{self.label.replace('`', '``')}`"
        )
        return f"MATCH (n:{label}) WHERE n.{name} IS NOT NULL SET n.own_{name} = n.{name} REMOVE n.{name}"
