"""This module reads JSON: a list of objects, an object that holds such lists, or one object after another."""

import json
import re
from pathlib import Path
from typing import Any

from supplygraph.loaders import headers
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.formats.records import from_records
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError

_CONTENT = re.compile(r"\S")
_WRAPPERS = ("elements", "graph", "data", "result", "results")


def read(path: Path, text: str, _: ReadOptions, budget: ReadBudget) -> list[TextTable]:
    # Counted before it is parsed, as Python's objects take many times the room of their text.
    values = sum(text.count(mark) for mark in ('":', "},", "],", '",')) // 2
    ReadBudget(cells=budget.cells).spend(path, cells=max(values, text.count(",") // 4))
    documents = _documents(path, text)
    if len(documents) == 1:
        whole = documents[0][1]
        if isinstance(whole, list):
            return [from_records(str(path), enumerate(whole, 1), budget)]
        if lists := _lists(whole):
            _name_by_place(lists)
            return [_list_table(path, key, items, budget) for key, items in lists.items()]
    return [from_records(str(path), documents, budget)]


def _list_table(path: Path, key: str, items: list[Any], budget: ReadBudget) -> TextTable:
    """Make a table of one of a document's lists, which is to the document what a sheet is to a workbook."""
    table = from_records(f"{path}, list {key!r}", enumerate(items, 1), budget)
    table.sheet = key
    return table


def _documents(path: Path, text: str) -> list[tuple[int, Any]]:
    decoder, documents = json.JSONDecoder(), []
    position, line = 0, 1
    try:
        while start := _CONTENT.search(text, position):
            line += text.count("\n", position, start.start())
            document, position = decoder.raw_decode(text, start.start())
            documents.append((line, document))
            line += text.count("\n", start.start(), position)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: {error.msg}. Fix the JSON.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: the JSON is nested too deeply, or has a number too long to read.") from error
    return documents


def _lists(whole: Any) -> dict[str, list[Any]]:
    """Return the lists of objects in a document, unless it is itself one company with its partners."""
    if not isinstance(whole, dict):
        return {}
    lists = {key: v for key, v in whole.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
    is_named = any(headers.key(key) in (*headers.NAME, *headers.ID) and key not in lists for key in whole)
    if "nodes" not in lists and (
        headers.count_known(whole) >= 2 or (is_named and any(map(headers.list_relation, lists)))
    ):
        return {}
    if not lists:
        return next(filter(None, (_lists(whole.get(key)) for key in _WRAPPERS)), {})
    # Cytoscape keeps each item's fields under `data`.
    return {
        key: [item["data"] if isinstance(item, dict) and isinstance(item.get("data"), dict) else item for item in items]
        for key, items in lists.items()
    }


def _name_by_place(lists: dict[str, list[Any]]) -> None:
    """In D3's files, nodes may have no id, and then a link's ends are places in the list of nodes."""
    nodes = lists.get("nodes", [])
    if not nodes or not all(isinstance(node, dict) and "id" not in node and "name" in node for node in nodes):
        return
    for link in (link for link in lists.get("links", []) if isinstance(link, dict)):
        for end in ("source", "target"):
            if type(link.get(end)) is int and 0 <= link[end] < len(nodes):
                link[end] = nodes[link[end]]["name"]
