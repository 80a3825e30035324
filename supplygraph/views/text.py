"""Keeping users' text as text, in a terminal, in JSON and in a spreadsheet."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from datetime import date, time
from typing import Any, TextIO

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"^(?='*\s*[=+\-@])")


def printable(text: str) -> str:
    """Control characters would let a description move the cursor or rewrite the screen."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def to_json(value: Any, indent: int | None = None) -> str:
    def plain(other: Any) -> Any:
        if is_dataclass(other) and not isinstance(other, type):
            return asdict(other)
        return other.isoformat() if isinstance(other, date | time) else str(other)

    return json.dumps(value, default=plain, ensure_ascii=False, indent=indent)


def cell(value: Any) -> str | int | float:
    """A value as one cell can hold it."""
    match value:
        case None:
            return ""
        case bool() | list() | tuple() | dict():
            return to_json(value)
        case int() | float():
            return value
        case date() | time():
            return value.isoformat()
    return str(value)


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `load` takes off again."""

    def guarded(value: Any) -> str | int | float:
        content = cell(value)
        return _FORMULA.sub("'", content) if isinstance(content, str) else content

    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(guarded, columns))
    writer.writerows([guarded(row.get(column)) for column in columns] for row in rows)
