"""A report as a workbook: a sheet for each table, and then one about them."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from supplygraph.domain.sheets import ABOUT_REPORT, ANSWER_COLUMNS, CLAIM, VERDICT
from supplygraph.domain.verdicts import ANSWERS
from supplygraph.loaders.formats import read_tables
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.tables import shortlists
from supplygraph.support.errors import InputError
from supplygraph.views.handover.report import Report, Table
from supplygraph.views.text import cell, shown
from supplygraph.views.workbooks import LONGEST_CELL, new_workbook

_NUMBERS = {"amount": "#,##0.00", "share": "0.0%"}
_WIDEST = {"name": 40, "prose": 70}


def write(path: Path, report: Report, about: Mapping[str, str]) -> None:
    """A report with charts opens on its summary. Any other opens on its first table, which is its answer."""
    with new_workbook(path) as book:
        if report.charts:
            _add_about(book, "Summary", report, about)
        for table in report.tables:
            _add_table(book, table)
        if not report.charts:
            _add_about(book, "About", report, about)


def _add_about(book: Any, name: str, report: Report, about: Mapping[str, str]) -> None:
    lines = [(ABOUT_REPORT, report.title), ("Answer", report.answer), ("Basis", report.basis)]
    lines += [("What is known", " ".join(report.limits)), *((what, number) for number, what in report.figures)]
    lines += [*about.items(), *((table.title, table.note) for table in report.tables)]
    lines = [line for line in (*lines, *(("Note", note) for note in report.notes)) if line[1]]
    sheet = book.add_worksheet(name)
    looks = [book.add_format({"text_wrap": True, "valign": "top", "bold": bold}) for bold in (True, False)]
    for place, width in enumerate((30, 70 if report.charts else 110)):
        sheet.set_column(place, place, width, looks[place])
    for number, line in enumerate(lines):
        for place, text in enumerate(line):
            sheet.write_string(number, place, text[:LONGEST_CELL])
    number, money = len(lines), book.add_format({"num_format": _NUMBERS["amount"], "align": "left"})
    for place, chart in enumerate(report.charts):
        sheet.write_string(number + 1, 0, chart.title)
        first = number + 2
        for number, bar in enumerate(chart.bars, first):
            sheet.write_string(number, 0, bar.label[:LONGEST_CELL], looks[1])
            sheet.write_number(number, 1, bar.value, money)
        drawn = book.add_chart({"type": "column" if chart.upright else "bar"})
        drawn.add_series({"categories": [name, first, 0, number, 0], "values": [name, first, 1, number, 1]})
        drawn.set_title({"name": chart.title, "name_font": {"size": 12}})
        drawn.set_legend({"none": True})
        drawn.set_y_axis({"reverse": not chart.upright})
        sheet.insert_chart(
            0, 2, drawn, {"x_offset": 10 + 490 * (place % 2), "y_offset": 295 * (place // 2), "object_position": 3}
        )
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def is_expendable(path: Path) -> bool:
    try:
        tables = read_tables(path, ReadOptions())
    except (InputError, ValueError):
        return False
    return shortlists.is_report(tables) and not any(row.cells.get(VERDICT) for table in tables for row in table.rows)


def _add_table(book: Any, table: Table) -> None:
    sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", table.title)[:31])
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#e4ebf3"})
    looks = [
        book.add_format({"text_wrap": True, "valign": "top", "num_format": _NUMBERS.get(column.kind, "General")})
        for column in table.columns
    ]
    # A company's own column may be called Verdict too, and must not be read as one.
    to_fill = [VERDICT, *map(str.capitalize, ANSWER_COLUMNS)]
    titles = [f"Its {c.title}" if c.title.capitalize() in to_fill else c.title for c in table.columns]
    for place, column in enumerate(table.columns):
        longest = max([len(column.title) + 2, *(len(shown(row[place])) + 2 for row in table.rows)])
        sheet.set_column(place, place, min(longest + 2, _WIDEST.get(column.kind, 26)))
    if table.claims:
        _add_verdicts(sheet, len(titles), table)
        titles += [*to_fill, CLAIM]
    for place, title in enumerate(titles):
        sheet.write_string(0, place, title, heading)
    for number, row in enumerate(table.rows, 1):
        for place, value in enumerate(row):
            value = table.columns[place].unknown if value is None else value
            content = shown(value) if isinstance(value, bool | list | tuple) else cell(value)
            if not isinstance(content, str):
                sheet.write_number(number, place, content, looks[place])
            elif content:
                sheet.write_string(number, place, content[:LONGEST_CELL], looks[place])  # never a formula or a link
        if table.claims:
            sheet.write_string(number, len(titles) - 1, json.dumps(table.claims[number - 1]))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.rows), len(titles) - 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)


def _add_verdicts(sheet: Any, place: int, table: Table) -> None:
    """The claims are ids, for `load` alone. They lie inside the filter, so that they are sorted with their rows."""
    sheet.set_column(place, place + 1, 14)
    sheet.set_column(place + 2, place + 2, 30)
    sheet.set_column(place + 3, place + 3, None, None, {"hidden": True})
    choices = {"validate": "list", "source": list(ANSWERS.values()), "input_message": table.yes_means}
    sheet.data_validation(1, place, len(table.rows), place, choices)
