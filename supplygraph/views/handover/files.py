"""Choosing between a page and a workbook, and not losing the file that had the name."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import some
from supplygraph.domain.outputs import Confirm, ask_before_replacing, replacing
from supplygraph.views.handover import page, workbook
from supplygraph.views.handover.report import Report

log = logging.getLogger(__name__)

Write = Callable[[Report, Mapping[str, object], Sequence[str]], None]
"""Takes the report, the options that it was asked with, and the graph's sources."""


def report_writer(path: Path, confirm: Confirm) -> Write:
    """It asks now, before any work is done."""
    if path.suffix.lower() not in (".xlsx", ".html", ".htm"):
        raise InputError(f"Cannot write {path}. A report's name ends with .xlsx or .html.")
    form = workbook if path.suffix.lower() == ".xlsx" else page
    ask_before_replacing(path, form.is_expendable, confirm)

    def write(report: Report, asked: Mapping[str, object], sources: Sequence[str]) -> None:
        options = [f"{name.replace('_', ' ').strip()}: {_worded(value)}" for name, value in asked.items() if value]
        about = {
            "Asked": "; ".join([report.title, *options]),
            "Made": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}, by supplygraph",
            "Sources": some(sources, 40) or "none named",
        }
        with replacing(path) as draft:
            form.write(draft, replace(report, tables=[table.without_blank_columns() for table in report.tables]), about)
        log.info("Wrote %s.", path)

    return write


def _worded(value: object) -> str:
    return "yes" if value is True else ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
