"""Reads the verdicts that a reviewer typed into a report workbook. Nothing else in the workbook is loaded."""

from supplygraph.domain.sheets import ABOUT_REPORT, ANSWER_COLUMNS, CLAIM, VERDICT
from supplygraph.domain.watch_lists import HIT
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Answer, Batch, Origin
from supplygraph.loaders.columns import edge_words
from supplygraph.loaders.table import Row, TextTable
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

_COLUMNS = ["source", "type", "target", "verdict", *ANSWER_COLUMNS]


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
        beside = (row.cells.get(table.named(name) or "", "") for name in ANSWER_COLUMNS)
        return Row(row.number, dict(zip(_COLUMNS, [*claim, verdict, *beside], strict=True)))
    if verdict:
        raise InputError(f"{table.at(row)} was added to the list. Clear its verdict, and use `accept` or `reject`.")
    return None


def answer_in(table: TextTable, row: Row, column: str) -> Answer | None:
    """Return a row's verdict with its reviewer and comment, or None if it is blank."""
    is_unsure = row.cells[column].lower() in edge_words.UNSURE
    holds = None if is_unsure else edge_words.verdict(row.cells[column], table.at(row))
    reviewer, comment = (row.cells.get(table.find([name]) or "", "") for name in ANSWER_COLUMNS)
    return Answer(holds, cells.one_line(reviewer), str(comment)) if holds is not None or is_unsure else None


def has_hits(table: TextTable) -> bool:
    return table.columns == _COLUMNS and HIT in table.column("type")


def read_hits(table: TextTable, origin: Origin, batch: Batch) -> None:
    answers = [(row, answer) for row in table.rows if (answer := answer_in(table, row, "verdict"))]
    batch.hit_verdicts += [(origin, row.cells["source"], row.cells["target"], answer) for row, answer in answers]
    batch.notes.append(f"{table.name}: {count(len(answers), 'verdict')} on hits.")
