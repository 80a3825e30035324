"""This module reads the table that `match` writes, once its verdicts are filled in."""

from supplygraph.domain.sheets import MATCH_COLUMNS
from supplygraph.loaders.batch import AliasRow, Batch, Origin
from supplygraph.loaders.columns import edge_words
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count


def is_matches(table: TextTable) -> bool:
    return set(MATCH_COLUMNS) <= set(table.columns)


def read_matches(table: TextTable, source: str, origin: Origin, batch: Batch) -> None:
    if "verdict" not in table.columns:
        raise InputError(
            f"{table.name} is a list from `match` with no verdict column. To join two companies, use `merge`."
        )
    rows = []
    for row in table.rows:
        word = row.cells["verdict"]
        column = f"id_{word}" if word in ("2", "3") else "id"
        holds = True if column != "id" else edge_words.verdict(word, table.at(row))
        if holds and not row.cells.get(column):
            raise InputError(
                f"{table.at(row)}: the verdict is {word!r}, but {column} is blank. Fill in the company's id."
            )
        if holds is not None and row.cells[column] and row.cells["typed"]:
            rows.append(AliasRow(table.at(row), str(row.cells["typed"]), str(row.cells[column]), holds, source))
    batch.aliases += [(origin, row) for row in rows]
    batch.notes.append(f"{table.name}: checked matches; {count(sum(row.holds for row in rows), 'name')} confirmed.")
