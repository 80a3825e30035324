"""Choosing between a page and a workbook, and not losing the file that had the name."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from supplygraph.support.context import Confirm
from supplygraph.support.errors import InputError
from supplygraph.support.files import ask_before_replacing, replacing
from supplygraph.support.wording import some
from supplygraph.views import html
from supplygraph.views.handover import workbook
from supplygraph.views.handover.report import Report, worded

log = logging.getLogger(__name__)

_WORDS = {"where": "companies with", "where_edge": "dealings with"}
Write = Callable[[Report, Mapping[str, object], Sequence[str]], None]
"""Takes the report, the options that it was asked with, and the graph's sources."""


def report_writer(path: Path, confirm: Confirm) -> Write:
    """It asks now, before any work is done."""
    if path.suffix.lower() not in (".xlsx", ".html", ".htm"):
        raise InputError(f"Cannot write {path}. A report's name ends with .xlsx or .html.")
    is_workbook = path.suffix.lower() == ".xlsx"
    ask_before_replacing(path, workbook.is_expendable if is_workbook else html.is_expendable, confirm)

    def write(report: Report, asked: Mapping[str, object], sources: Sequence[str]) -> None:
        options = [
            f"{_WORDS.get(name, name.replace('_', ' ').strip())}: {_as_typed(value)}"
            for name, value in asked.items()
            if value
        ]
        about = {
            "Asked": "; ".join([report.title, *options]),
            "Made": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}, by supplygraph",
            "Sources": some(sources, 40) or "none named",
        }
        report = replace(report, tables=[table.without_blank_columns() for table in report.tables])
        with replacing(path) as draft:
            if is_workbook:
                workbook.write(draft, report, about)
            else:
                draft.write_text(html.template("report.html").render(report=report, about=about, cell=worded), "utf-8")
        log.info("Wrote %s.", path)

    return write


def _as_typed(value: object) -> str:
    return "yes" if value is True else ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
