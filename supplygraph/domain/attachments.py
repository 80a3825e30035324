"""A part of the user's own graph that is taken for companies and known edges."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

_STORED_KEYS = ("label", "id_property", "text_property", "name_property", "id_prefix", "edges")


@dataclass(frozen=True)
class Attachment:
    label: str
    id_property: str
    text_property: str
    name_property: str | None
    id_prefix: str
    edges: dict[str, str]
    """This maps each of the user's edge types to the known type that mirrors it."""

    def stored(self) -> dict[str, Any]:
        """Return the form that the graph keeps, whose keys are part of its format."""
        return dict(zip(_STORED_KEYS, astuple(self), strict=True))

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Attachment:
        return cls(*(stored[key] for key in _STORED_KEYS))

    def clashes(self, node: Mapping[str, Any], *, is_company: bool) -> list[str]:
        """Return the properties of a node whose names a company needs for something else."""
        has_our_id = self.id_property == "id" and isinstance(node.get("id"), str) and not self.id_prefix
        has_our_vector = is_company and "embedding_of" in node
        fine = {
            "id": has_our_id,
            "name": self.name_property in (None, "name"),
            "description": self.text_property == "description",
            "sources": False,
            "embedding": has_our_vector,
            "embedding_of": has_our_vector,
        }
        return [name for name, is_fine in fine.items() if name in node and not is_fine]

    def renaming(self, name: str) -> str:
        """Return the Cypher that moves a property out of the way."""
        label = (
            self.label if self.label.isidentifier() and self.label.isascii() else f"`{self.label.replace('`', '``')}`"
        )
        return f"MATCH (n:{label}) WHERE n.{name} IS NOT NULL SET n.own_{name} = n.{name} REMOVE n.{name}"
