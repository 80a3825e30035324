"""Records as JSON, since a property can hold no map. A value that JSON lacks becomes `{"$kind": text}`."""

from __future__ import annotations

import json
from dataclasses import fields
from datetime import date, datetime
from typing import Any

import pytz
from neo4j import spatial, time

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.relations import KEPT
from supplygraph.provenance.records import Former, Record, Statement

_FIELDS = {kind: [field.name for field in fields(kind)] for kind in (Record, Statement, Former)}
_POINTS: dict[str, Any] = {"$cartesian": spatial.CartesianPoint, "$wgs84": spatial.WGS84Point}
_TIMES: dict[str, Any] = {"$moment": time.DateTime, "$time": time.Time, "$duration": time.Duration}


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def load(text: str | None) -> Any:
    return json.loads(text) if text else {}


def packed(record: Record) -> dict[str, Any]:
    """Fields that are empty are left out."""
    own = _filled(record)
    for name in own.keys() & {"statements", "formers"}:
        own[name] = [_filled(part) for part in own[name]]
    return own


def unpacked(stored: dict[str, Any]) -> Record:
    own = _parts(stored)
    own["statements"] = [Statement(**_parts({"source": KEPT} | part)) for part in stored.get("statements", ())]
    own["formers"] = [Former(**_parts(part)) for part in stored.get("formers", ())]
    return Record(**own)


def packed_values(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) is str else _pack(value) for name, value in values.items()}


def unpacked_values(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) is str else _unpack(value) for name, value in values.items()}


def _filled(part: Record | Statement | Former) -> dict[str, Any]:
    own = {}
    for name in _FIELDS[type(part)]:
        if value := getattr(part, name):
            if name == "dealings":
                value = [[amount, *(day and day.isoformat() for day in days)] for amount, *days in value]
            own[name] = packed_values(value) if type(value) is dict else value
    return own


def _parts(stored: dict[str, Any]) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for name, value in stored.items():
        if name == "dealings":
            own[name] = tuple(Dealing(amount, *(d and date.fromisoformat(d) for d in days)) for amount, *days in value)
        else:
            own[name] = (
                unpacked_values(value) if type(value) is dict else tuple(value) if type(value) is list else value
            )
    return own


def _pack(value: Any) -> Any:
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [_pack(item) for item in value]
        case datetime():
            return _pack(time.DateTime.from_native(value))
        case date():
            return {"$date": value.isoformat()}
        case bytes() | bytearray():
            return {"$bytes": value.hex()}
        case time.DateTime() if zone := getattr(value.tzinfo, "zone", None):
            return {"$zoned": [value.iso_format(), zone]}
    for tag, kind in (_POINTS | _TIMES).items():
        if isinstance(value, kind):
            return {tag: list(value) if tag in _POINTS else value.iso_format()}
    raise TypeError(f"a property of type {type(value).__name__} cannot be recorded")


def _unpack(value: Any) -> Any:
    if isinstance(value, list):
        return [_unpack(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((tag, text),) = value.items()
    match tag:
        case "$date":
            return date.fromisoformat(text)
        case "$bytes":
            return bytes.fromhex(text)
        case "$zoned":
            return time.DateTime.from_iso_format(text[0]).as_timezone(pytz.timezone(text[1]))
    return _POINTS[tag](text) if tag in _POINTS else _TIMES[tag].from_iso_format(text)


def comparable(value: Any) -> Any:
    """A property as records hold it: a date is Python's, and all else stays exactly as the driver gave it."""
    if type(value) is list and value and type(value[0]) is time.Date:
        return [comparable(item) for item in value]
    return value.to_native() if type(value) is time.Date and 1 <= value.year <= 9999 else value
