"""Keeping users' text as text, in a terminal, in JSON and in a spreadsheet."""

import csv
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from datetime import date, datetime, time
from typing import Any, TextIO

from supplygraph.domain.results import Result

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"^(?='*\s*[=+\-@])")


def printable(text: str) -> str:
    """Control characters would let a description move the cursor or rewrite the screen."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def to_json(value: Any, indent: int | None = None, *, ascii_only: bool = False) -> str:
    """Control characters are escaped, as JSON is read on terminals too."""
    text = json.dumps(_plain(value), ensure_ascii=ascii_only, indent=indent)
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def as_json(result: Any) -> Any:
    """Return a result in the shape in which a command prints it, made of JSON's own types."""
    return _plain(result.to_rows() if isinstance(result, Result) and isinstance(result, list) else result)


def _plain(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return None  # JSON has no word for it
        case str() | int() | float() | None:
            return value
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case date() | time():
            return value.isoformat()
    return _plain(asdict(value)) if is_dataclass(value) and not isinstance(value, type) else str(value)


def shown(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3g}" if abs(value) < 1 else str(round(value, 3))
        case datetime():
            return f"{value.astimezone():%Y-%m-%d %H:%M:%S}"
        case list() | tuple():
            return ", ".join(map(shown, value))
        case dict():
            return to_json(value)
    return printable(str(value))


def amount(value: float, decimals: int | None = None) -> str:
    """Without `decimals`, an amount is given to the penny only where it is small."""
    if decimals is None:
        decimals = 0 if abs(value) >= 1000 or value == int(value) else 2
    least = 10**-decimals
    return f"<{least:.{decimals}f}" if 0 < value < least / 2 else f"{value:z,.{decimals}f}"


def percent(share: float | None) -> str:
    if share is None:
        return ""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:z.1%}" if 0 < abs(share) < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def cell(value: Any) -> str | int | float:
    """A value as one cell can hold it."""
    match value:
        case None:
            return ""
        case bool() | list() | tuple() | dict():
            return to_json(value)
        case float() if not math.isfinite(value):
            return "" if math.isnan(value) else str(value)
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
