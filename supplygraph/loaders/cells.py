"""Every cell becomes text, and then each column gets one type, so that all formats give the same graph."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from typing import Any

_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)
_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d\d)?", re.ASCII)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,'\s]\d{3})+(\.\d+)?|-?[1-9]\d{0,2}(\.\d{3}){2,}|-?[\d.]+,\d\d?")
_POINT_OR_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_INVISIBLE = "\ufeff\u200b"


def text(value: Any) -> str:
    match value:
        case str():
            clean = value.replace("\r\n", "\n").replace("\r", "\n").strip().strip(_INVISIBLE).strip()
            # JSON can spell half a surrogate pair, which nothing can store.
            return clean if clean.isascii() else unicodedata.normalize("NFC", clean.encode(errors="replace").decode())
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case bool() | list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def text_list(cell: str) -> list[str] | None:
    """The items of a cell such as `["a", "b"]`, or None if it is anything else."""
    try:
        items = json.loads(cell) if cell.startswith("[") else None
    except (ValueError, RecursionError):
        return None
    return items if isinstance(items, list) and all(isinstance(item, str) for item in items) else None


def doubtful_number(cells: Iterable[str]) -> tuple[str, str] | None:
    """A cell whose value depends on the writer's locale, and how it is kept."""
    filled = sorted(set(cells) - {""})
    if grouped := next(filter(_GROUPED.fullmatch, filled), None):
        return grouped, "text, which a condition such as >= never matches"
    fractions = [cell for cell in filled if not _INTEGER.fullmatch(cell)]
    if 0 < len(fractions) < len(filled) and all(map(_POINT_OR_THOUSANDS.fullmatch, fractions)):
        return fractions[0], str(float(fractions[0]))
    return None


def column_type(cells: Iterable[str]) -> Callable[[str], Any]:
    """A column is numbers only if all of it is plainly so: one `007` keeps it all as text."""
    filled = set(cells) - {""}
    if all(map(_INTEGER.fullmatch, filled)):
        return int
    if all(map(_DECIMAL.fullmatch, filled)):
        return float
    if all(cell.lower() in ("true", "false") for cell in filled):
        return lambda cell: cell.lower() == "true"
    if all(text_list(cell) is not None for cell in filled):
        return text_list
    return str
