"""Reads the verdicts that a reviewer typed into a report workbook. Nothing else in the workbook is loaded."""

from supplygraph.domain.sheets import ABOUT_REPORT, CLAIM, VERDICT
from supplygraph.loaders import cells
from supplygraph.loaders.table import Row, TextTable
from supplygraph.support.errors import InputError

_COLUMNS = ["source", "type", "target", "verdict"]


def is_report(tables: list[TextTable]) -> bool:
    return any(CLAIM in table.columns or ABOUT_REPORT in table.columns for table in tables)


def verdict_tables(tables: list[TextTable]) -> list[TextTable]:
    """Return a report's shortlists, in the shape of the inferred edges of an export."""
    found = [table for table in tables if CLAIM in table.columns and table.named(VERDICT)]
    if not found:
        raise InputError(
            f"{tables[0].name} is a report with no verdicts to load. Write it again for a company, "
            f"and keep its {VERDICT} column and the hidden one beside it."
        )
    return [TextTable.of_rows(t.name, _COLUMNS, [r for row in t.rows if (r := _row(t, row))], t.sheet) for t in found]


def _row(table: TextTable, row: Row) -> Row | None:
    claim, verdict = cells.text_list(row.cells[CLAIM]) or (), row.cells[table.named(VERDICT) or VERDICT]
    if len(claim) == 3:
        return Row(row.number, dict(zip(_COLUMNS, [*claim, verdict], strict=True)))
    if verdict:
        raise InputError(f"{table.at(row)} was added to the list. Clear its verdict, and use `accept` or `reject`.")
    return None
