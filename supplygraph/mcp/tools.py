"""Which operations are tools, and how their answers are kept short enough for an assistant to read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from supplygraph.dispatch import execute, remote
from supplygraph.operations.requests.base import OperationKind, Request
from supplygraph.session.session import Session
from supplygraph.support.context import Context, as_json_field
from supplygraph.support.errors import UsageError
from supplygraph.views.text import as_json, to_json

MOST_CHARACTERS = 40_000
_MOST_ITEMS, _LONGEST_TEXT = 50, 2000
_ABOUT_FILES = {"export", "match", "preview"}


def tools() -> dict[str, type[Request[Any]]]:
    reading = {
        name: request for name, request in remote.operations().items() if request.operation_kind is OperationKind.READ
    }
    return {name: request for name, request in reading.items() if name not in _ABOUT_FILES}


def answer(session: Session, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Run a tool. `left_out` says which lists were cut, so that nobody takes their sums for the totals."""
    if name not in tools():
        raise UsageError(f"There is no tool named {name!r}.")
    warnings: list[str] = []
    given = remote.checked(tools()[name], arguments, files=False)
    result = as_json(execute(session, tools()[name], given, Context(on_warning=warnings.append, spell=as_json_field)))
    most = _MOST_ITEMS
    while True:
        left_out: dict[str, int] = {}
        short = _cut(result, most, "result", left_out)
        if most == 1 or len(to_json(short)) <= MOST_CHARACTERS:
            return {"result": short, "left_out": left_out, "warnings": list(dict.fromkeys(warnings))[:10]}
        most //= 2


def _cut(value: Any, most: int, path: str, left_out: dict[str, int]) -> Any:
    """Keep the first items of each list, which are the weightiest, and count the rest under the list's path."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return value[:_LONGEST_TEXT] + "…"
    kept = most if isinstance(value, list) else _MOST_ITEMS + 4 * most
    if isinstance(value, list | dict) and len(value) > kept:
        left_out[path] = left_out.get(path, 0) + len(value) - kept
    if isinstance(value, dict):
        return {key: _cut(item, most, f"{path}.{key}", left_out) for key, item in list(value.items())[:kept]}
    return [_cut(item, most, f"{path}[]", left_out) for item in value[:kept]] if isinstance(value, list) else value
