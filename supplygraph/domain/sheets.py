"""A table on its way to a file, and the columns that exports begin with."""

from dataclasses import dataclass
from typing import Any

COMPANY_COLUMNS = ("id", "name", "description", "sources")
EDGE_COLUMNS = ("source", "source_name", "type", "target", "target_name")
INFERRED_COLUMNS = ("confidence", "calibration", "rank", "reason")
MATCH_COLUMNS = ("typed", "status", "id", "name", "score")
ANSWER_COLUMNS = ("reviewer", "comment")
"""These stand beside a verdict."""
VERDICT, CLAIM, ABOUT_REPORT = "Verdict", "For supplygraph", "A supplygraph report"
"""The headers by which a report's workbook is known again."""


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: list[dict[str, Any]]
