"""Records as JSON text, since a Neo4j property cannot hold a map.

The keys below are part of the graph format. A field may be renamed, but its key may not. Empty fields are left out.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import repeat
from typing import Any

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.relations import KEPT
from supplygraph.graph import property_json
from supplygraph.graph.records import EdgeKey
from supplygraph.provenance.records import ItemRecord, UserEdits
from supplygraph.provenance.statements import LedgerFile, Statement

_SHARED = {"written": "written", "called": "initial_name", "by_hand": "made_in_cypher"}
_FIELD_OF_KEY: dict[type, dict[str, str]] = {
    ItemRecord: {"statements": "statements", **_SHARED, "borrowed": "added_by_attach", "formers": "merged_edits"},
    Statement: {"source": "source", "values": "values", "under": "original_ids", "ledger": "file", "rows": "dealings"}
    | {"in": "valued_in", "default": "default_currency", "added": "added", "superseded": "superseded_by"},
    LedgerFile: {"path": "path", "sheet": "sheet", "columns": "columns", "category": "category_column"}
    | {"amount": "amount_column", "dates": "date_columns", "total_in": "total_in", "format_2": "from_format_2"}
    | {"negated": "negated"},
    UserEdits: {"under": "original_ids", "sources": "sources", "order": "source_order", "edits": "edits"}
    | {**_SHARED, "name": "name"},
}
_PARTS = {"statements": Statement, "formers": UserEdits}
_FORMAT_2_KEYS = ("file", "dealings", "total_in")
_DEALING_KEYS = ("amount", "paid", "start", "end", "currency", "category", "details", "converted")
_DAYS = ("paid", "start", "end")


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


def _encode(part: ItemRecord | Statement | UserEdits | LedgerFile) -> dict[str, Any]:
    stored: dict[str, Any] = {}
    for key, field in _FIELD_OF_KEY[type(part)].items():
        if not (value := getattr(part, field)) or (key == "ledger" and not value.path):
            continue
        if key in _PARTS:
            value = list(map(_encode, value))
        elif key in ("ledger", "rows"):
            stored[key] = _encode(value) if key == "ledger" else _encode_rows(value)
            continue
        stored[key] = property_json.encode_all(value) if type(value) is dict else value
    return stored


def _decode(kind: type, stored: dict[str, Any]) -> Any:
    fields: dict[str, Any] = {"source": KEPT} if kind is Statement else {}
    for key, value in stored.items():
        if kind is Statement and key in _FORMAT_2_KEYS:
            fields.setdefault("format_2", {})[key] = value
            continue
        if key in _PARTS:
            value = [_decode(_PARTS[key], part) for part in value]
        elif key in ("ledger", "rows"):
            value = _decode(LedgerFile, value) if key == "ledger" else _decode_rows(value)
        elif type(value) is list:
            value = tuple(value)
        fields[_FIELD_OF_KEY[kind][key]] = property_json.decode_all(value) if type(value) is dict else value
    return kind(**fields)


def _encode_rows(dealings: Sequence[Dealing]) -> dict[str, Any]:
    """Dealings are stored column by column, and a column that is blank throughout is left out."""
    columns: dict[str, Any] = dict(zip(_DEALING_KEYS, zip(*dealings, strict=True), strict=True))
    stored = {key: cells for key, cells in columns.items() if key == "amount" or any(c or c == 0 for c in cells)}
    stored |= {key: [day and day.isoformat() for day in stored[key]] for key in _DAYS if key in stored}
    if "details" in stored:
        rows = list(map(dict, stored["details"]))
        stored["details"] = {name: [row.get(name) for row in rows] for name in sorted(set().union(*rows))}
    return stored


def _decode_rows(stored: dict[str, Any]) -> tuple[Dealing, ...]:
    columns = stored | {key: [day and date.fromisoformat(day) for day in stored[key]] for key in _DAYS if key in stored}
    if details := stored.get("details"):
        columns["details"] = [
            tuple(
                (name, tuple(c) if type(c) is list else c)
                for name, c in zip(details, row, strict=True)
                if c is not None
            )
            for row in zip(*details.values(), strict=True)
        ]
    blanks = zip(_DEALING_KEYS, Dealing(), strict=True)
    return tuple(map(Dealing, *(columns.get(key) or repeat(blank) for key, blank in blanks)))
