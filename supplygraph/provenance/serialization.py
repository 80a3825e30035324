"""Records as JSON text, since a Neo4j property cannot hold a map.

The keys below are part of the graph format. A field may be renamed, but its key may not. Empty fields are left out.
"""

import json
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import Any

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.relations import KEPT
from supplygraph.graph import property_json
from supplygraph.graph.records import EdgeKey
from supplygraph.provenance.records import ItemRecord, Statement, UserEdits

_SHARED = {"written": "written", "called": "initial_name", "by_hand": "made_in_cypher"}
_FIELD_OF_KEY: dict[type, dict[str, str]] = {
    ItemRecord: {"statements": "statements", **_SHARED, "borrowed": "added_by_attach", "formers": "merged_edits"},
    Statement: {"source": "source", "values": "values", "file": "file", "dealings": "dealings"}
    | {"total_in": "total_in", "under": "original_ids"},
    UserEdits: {"under": "original_ids", "sources": "sources", "order": "source_order", "edits": "edits"}
    | {**_SHARED, "name": "name"},
}
_PARTS = {"statements": Statement, "formers": UserEdits}


class CompanyRecords:
    """The stored records of one company and of the edges that leave it. They are parsed only when needed."""

    def __init__(self, company_text: str | None = None, edges_text: str | None = None) -> None:
        self.company_text, self.edges_text = company_text, edges_text

    def company(self) -> ItemRecord | None:
        return _decode(ItemRecord, json.loads(self.company_text)) if self.company_text else None

    def edge(self, key: EdgeKey) -> ItemRecord | None:
        stored = self._edges.get(_edge_name(key))
        return None if stored is None else _decode(ItemRecord, stored)

    def edges_text_with(self, records: Mapping[EdgeKey, ItemRecord | None]) -> str | None:
        """Return the text of the edges' records, with these in place of the old ones. None removes one."""
        every = self._edges | {_edge_name(key): record and _encode(record) for key, record in records.items()}
        kept = {name: every[name] for name in sorted(every) if every[name] is not None}
        return property_json.dump(kept) if kept else None

    @cached_property
    def _edges(self) -> dict[str, Any]:
        return json.loads(self.edges_text) if self.edges_text else {}


def to_text(record: ItemRecord | None) -> str | None:
    return None if record is None else property_json.dump(_encode(record))


def _edge_name(key: EdgeKey) -> str:
    return f"{key[2]} {key[1]}"


def _encode(part: ItemRecord | Statement | UserEdits) -> dict[str, Any]:
    stored: dict[str, Any] = {}
    for key, field in _FIELD_OF_KEY[type(part)].items():
        if not (value := getattr(part, field)):
            continue
        if key in _PARTS:
            value = list(map(_encode, value))
        elif key == "dealings":
            value = [[amount, *(day and day.isoformat() for day in days)] for amount, *days in value]
        stored[key] = property_json.encode_all(value) if type(value) is dict else value
    return stored


def _decode(kind: type, stored: dict[str, Any]) -> Any:
    fields: dict[str, Any] = {"source": KEPT} if kind is Statement else {}
    for key, value in stored.items():
        if key in _PARTS:
            value = [_decode(_PARTS[key], part) for part in value]
        elif key == "dealings":
            value = tuple(Dealing(amount, *(d and date.fromisoformat(d) for d in days)) for amount, *days in value)
        elif type(value) is list:
            value = tuple(value)
        fields[_FIELD_OF_KEY[kind][key]] = property_json.decode_all(value) if type(value) is dict else value
    return kind(**fields)
