"""A report on a terminal."""

from itertools import groupby

from supplygraph.support.context import spell
from supplygraph.support.wording import when
from supplygraph.views.handover.report import Column, Report, Table, worded
from supplygraph.views.terminal import print_table, say


def print_report(report: Report, top: int | None) -> None:
    say(report.title, "bold")
    say(report.answer)
    say(when(report.basis, " ".join([report.basis, *report.limits]) + "\n"), "dim")
    for table in report.tables:
        _print_table(table.without_blank_columns(), top)
    if hints := " ".join(filter(None, report.hints)):
        say(hints, "dim")


def _print_table(table: Table, top: int | None) -> None:
    """Each tier gets `top` rows, or a long first one would hide the rest."""
    tiered = table.columns[0].title == "Tier"
    shown = [row for _, tier in groupby(table.rows, lambda row: tiered and row[0]) for row in list(tier)[:top]]
    rows = [{_heading(c): worded(value, c) for c, value in zip(table.columns, row, strict=True)} for row in shown]
    more = when(len(shown) < len(table.rows), f" ({len(shown):,} of {len(table.rows):,}; {spell('top')} shows more)")
    numbers = [_heading(column) for column in table.columns if column.kind in ("number", "amount", "share")]
    if rows:
        print_table(rows, title=table.title + more, numbers=numbers)
        say(when(table.note, f"{table.note}\n"), "dim")


def _heading(column: Column) -> str:
    return column.title[:1].lower() + column.title[1:]
