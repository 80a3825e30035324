"""A report as one page that works offline."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supplygraph.domain.outputs import beginning
from supplygraph.views.handover.report import Report, worded
from supplygraph.views.html import template


def write(path: Path, report: Report, about: Mapping[str, str]) -> None:
    path.write_text(template("report.html").render(report=report, about=about, cell=worded), encoding="utf-8")


def is_expendable(path: Path) -> bool:
    return b'<meta name="generator" content="supplygraph">' in beginning(path, 300)
