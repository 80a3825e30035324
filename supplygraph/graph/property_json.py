"""Property values as JSON. A value of a type that JSON lacks becomes an object such as `{"$date": "2025-06-30"}`."""

import json
from datetime import date, datetime
from typing import Any
from uuid import UUID

import pytz
from neo4j import spatial, time
from neo4j.vector import Vector

_POINTS: dict[str, Any] = {"$cartesian": spatial.CartesianPoint, "$wgs84": spatial.WGS84Point}
_TIMES: dict[str, Any] = {"$moment": time.DateTime, "$time": time.Time, "$duration": time.Duration}


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def encode_all(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) is str else encode(value) for name, value in values.items()}


def decode_all(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) is str else decode(value) for name, value in values.items()}


def encode(value: Any) -> Any:
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [encode(item) for item in value]
        case datetime():
            return encode(time.DateTime.from_native(value))
        case date():
            return {"$date": value.isoformat()}
        case bytes() | bytearray():
            return {"$bytes": value.hex()}
        case UUID():
            return {"$uuid": str(value)}
        case Vector():
            return {"$vector": [value.raw().hex(), value.dtype.value]}
        case time.DateTime() if zone := getattr(value.tzinfo, "zone", None):
            return {"$zoned": [value.iso_format(), zone]}
    for tag, kind in (_POINTS | _TIMES).items():
        if isinstance(value, kind):
            return {tag: list(value) if tag in _POINTS else value.iso_format()}
    return str(value)  # a type from a later Neo4j, or a date outside Python's years


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((tag, text),) = value.items()
    match tag:
        case "$date":
            return date.fromisoformat(text)
        case "$bytes":
            return bytes.fromhex(text)
        case "$uuid":
            return UUID(text)
        case "$vector":
            return Vector(bytes.fromhex(text[0]), text[1])
        case "$zoned":
            return time.DateTime.from_iso_format(text[0]).as_timezone(pytz.timezone(text[1]))
    return _POINTS[tag](text) if tag in _POINTS else _TIMES[tag].from_iso_format(text)


def comparable(value: Any) -> Any:
    """Return a property as records hold it: a date becomes Python's, and all else stays as the driver gave it."""
    if type(value) is list and value and type(value[0]) is time.Date:
        return [comparable(item) for item in value]
    return value.to_native() if type(value) is time.Date and 1 <= value.year <= 9999 else value
