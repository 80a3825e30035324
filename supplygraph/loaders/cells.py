"""Every cell becomes text, so that all formats give the same graph."""

import json
import re
import unicodedata
from datetime import date, datetime, time
from typing import Any

from supplygraph.loaders import headers

PLAIN_SIGNS = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | {0x2212: ord("-")}
"""This translates full-width digits and signs, and the typesetter's minus, to ASCII."""
_INVISIBLE = "\ufeff\u200b"
ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#SPILL!", "#CALC!", "#ERROR!"}
_DASHES = {"-", "--", "\u2013", "\u2014", "?", "n/a", "n.a.", "n.a"}
_NO_VALUE = {*_DASHES, "na", "nan", "nat", "none", "null", "nil", "tbc", "tbd", "unknown", "not available", "\\n"}
_WHOLE = re.compile(r"(0|-?[1-9]\d*)\.0", re.ASCII)


class Number(str):
    """This is the text of a cell that its file stores as a number, so no locale applies to it."""

    __slots__ = ()


class Repeated(str):
    """This cell is merged with the one above it. It names the same company, but is no second payment."""

    __slots__ = ()


def text(value: Any) -> str:
    match value:
        case str():
            clean = value.replace("\r\n", "\n").replace("\r", "\n").strip().strip(_INVISIBLE).strip()
            # JSON can spell half a surrogate pair, which nothing can store.
            return clean if clean.isascii() else unicodedata.normalize("NFC", clean.encode(errors="replace").decode())
        case None:
            return ""
        case datetime() if value.time() == time() and not value.tzinfo:
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case bool() | list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
        case int() | float():
            return Number(value)
    return str(value)


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def identifier(cell: str) -> str:
    """Return the id in a cell. pandas writes the id 102 as 102.0 once its column has a blank."""
    return cell[:-2] if cell.endswith(".0") and _WHOLE.fullmatch(cell) else str(cell)


def is_no_value(cell: str) -> bool:
    """Say whether a cell means "blank" among numbers or dates. Elsewhere `NA` is Namibia."""
    return cell.lower() in _NO_VALUE


def is_no_name(cell: str) -> bool:
    return not cell or cell.lower() in _DASHES


def parsed(cell: str) -> Any:
    """Return the JSON list or object in a cell, or None."""
    try:
        return json.loads(cell) if cell[:1] in ("[", "{") else None
    except (ValueError, RecursionError):
        return None


def text_list(cell: str) -> list[str] | None:
    """Return the items of a cell such as `["a", "b"]`, or None if it is anything else."""
    items = parsed(cell)
    return items if isinstance(items, list) and all(isinstance(item, str) for item in items) else None


def several_names(cell: str) -> list[str]:
    """Split a JSON list, or text at semicolons, bars and line breaks. A comma may be part of a name."""
    items = parsed(cell)
    if not isinstance(items, list | dict):
        items = re.split(r"[;|\n]", cell)
    names = (_name_of(item) for item in ([items] if isinstance(items, dict) else items))
    return [one_line(name) for name in names if not is_no_name(name.strip())]


def _name_of(item: Any) -> str:
    if isinstance(item, dict):
        named = {headers.key(str(key)): value for key, value in item.items()}
        item = next((named[key] for key in (*headers.NAME, *headers.ID) if named.get(key)), item)
    return identifier(text(item))
