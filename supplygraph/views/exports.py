"""Writing exported rows in the format that a file's extension names."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from supplygraph.domain.sheets import COMPANY_COLUMNS, EDGE_COLUMNS, Sheet
from supplygraph.domain.verdicts import ANSWERS
from supplygraph.loaders.formats import read_tables
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.tables import exported
from supplygraph.loaders.tables.checked_matches import is_matches
from supplygraph.support.context import Confirm
from supplygraph.support.errors import InputError
from supplygraph.support.files import ask_before_replacing, beginning, replacing
from supplygraph.views.text import cell, to_json, write_csv
from supplygraph.views.workbooks import LONGEST_CELL, MOST_ROWS, new_workbook

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def writer_for(path: Path, confirm: Confirm) -> Callable[[Sheet], None]:
    writers = {
        ".csv": _csv,
        ".xlsx": _xlsx,
        ".jsonl": _json_lines,
        ".ndjson": _json_lines,
        ".graphml": _graphml,
    }
    if path.suffix.lower() not in writers:
        raise InputError(f"Cannot tell the format of {path}. End its name with .csv, .xlsx, .jsonl or .graphml.")
    ask_before_replacing(path, _is_unjudged_export, confirm)

    def write(sheet: Sheet) -> None:
        with replacing(path) as draft:
            suffix = path.suffix.lower()
            typed = sheet if suffix == ".graphml" else exported.with_types(sheet, partial(_as_read, suffix))
            writers[suffix](draft, typed)

    return write


def _as_read(suffix: str, value: Any) -> str:
    """A workbook does not tell 1.0 from 1."""
    content = cell(value)
    return str(int(content) if suffix == ".xlsx" and isinstance(content, float) and content.is_integer() else content)


def _is_unjudged_export(path: Path) -> bool:
    if path.suffix.lower() == ".graphml":
        keys = set(re.findall(rb'<key id="d\d+" for="\w+" attr.name="(\w+)"', beginning(path)))
        return bool(keys & {b"sources", b"calibration"}) and b"verdict" not in keys
    try:
        (table,) = read_tables(path, ReadOptions())
    except (InputError, ValueError):  # unreadable, or somebody has added a sheet
        return False
    begins_alike = any(tuple(table.columns[: len(first)]) == first for first in (COMPANY_COLUMNS, EDGE_COLUMNS))
    is_ours = (begins_alike and exported.is_export(table)) or (begins_alike and not table.rows) or is_matches(table)
    return is_ours and not any(row.cells.get("verdict") for row in table.rows)


def _csv(path: Path, sheet: Sheet) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # the mark tells Excel that it is UTF-8
        write_csv(file, sheet.columns, sheet.rows)


def _json_lines(path: Path, sheet: Sheet) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(to_json({column: row.get(column) for column in sheet.columns}) + "\n" for row in sheet.rows)


def _xlsx(path: Path, sheet: Sheet) -> None:
    if len(sheet.rows) >= MOST_ROWS:
        raise InputError(f"{len(sheet.rows):,} rows are more than Excel holds. Filter them, or export to .csv.")
    with new_workbook(path) as book:
        page, bold = book.add_worksheet("supplygraph"), book.add_format({"bold": True})
        answers = ["yes", "no", "2", "3"] if "id_2" in sheet.columns else list(ANSWERS.values())
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
        for place, column in enumerate(sheet.columns):
            page.set_column(
                place,
                place,
                60 if column in ("reason", "description") else 28 if "name" in column or column == "typed" else 18,
            )
            page.write_string(0, place, column, bold)
            if column == "verdict":
                page.data_validation(1, place, len(sheet.rows), place, {"validate": "list", "source": answers})
        for number, row in enumerate(sheet.rows, 1):
            for place, column in enumerate(sheet.columns):
                content = cell(row.get(column))
                if not isinstance(content, str):
                    page.write_number(number, place, content)
                elif len(content) > LONGEST_CELL:
                    raise InputError(f"The {column} in row {number + 1} is longer than Excel holds. Export to .csv.")
                elif content:
                    page.write_string(number, place, content)  # never a formula, a link or a number


def _graphml(path: Path, sheet: Sheet) -> None:
    import networkx as nx

    graph = nx.MultiDiGraph()
    for number, row in enumerate(sheet.rows):
        data = {_xml(key): _xml(cell(value)) for key, value in row.items() if value is not None}
        if "source_name" not in sheet.columns:
            graph.add_nodes_from([(data.pop("id"), data)])
            continue
        ends = data.pop("source"), data.pop("target")
        graph.add_node(ends[0], name=data.pop("source_name"))
        graph.add_node(ends[1], name=data.pop("target_name"))
        graph.add_edges_from([(*ends, f"e{number}", data)])
    nx.write_graphml(graph, path, infer_numeric_types=True)


def _xml(value: Any) -> Any:
    return _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value
