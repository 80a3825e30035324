"""A matrix has a company for each row and for each column, and a mark where the two are related."""

from supplygraph.loaders import headers
from supplygraph.loaders.columns import numbers
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import Row, TextTable
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

_MARKED, _UNMARKED = {"1", "1.0", "x", "y", "yes", "true", "✓"}, {"", "0", "0.0", "-", "n", "no", "false"}


def as_edge_list(table: TextTable, options: ReadOptions) -> TextTable:
    """Turn a matrix into a row for each mark, from its row to its column. Return any other table as it is."""
    corner, *others = table.columns
    if len(others) < 2 or headers.count_known(others, options.columns):
        return table
    square = len(set(others) & set(table.column(corner))) >= 2
    if not (square or corner == "column_1" or (options.type and headers.count_known([corner]) <= 1)):
        return table
    figures = {cell for column in others for cell in table.column(column) if cell.lower() not in _MARKED | _UNMARKED}
    if numbers.NumberColumn.of(figures, most_others=0).others or (figures and not square and corner != "column_1"):
        return table
    if not options.type:
        raise InputError(
            f"{table.name} is a matrix. Say what a mark means with {spell('type')}: `{spell('type', 'supplies')}` "
            "if the company of the row supplies that of the column."
        )
    rows = [
        Row(row.number, {"source": row.cells[corner], "target": column, "amount": row.cells[column]})
        for row in table.rows
        for column in others
        if row.cells[column].lower() not in _UNMARKED
    ]
    columns = ["source", "target", "amount"] if figures else ["source", "target"]
    edges = TextTable.of_rows(f"{table.name} (a matrix)", columns, rows, table.sheet)
    edges.warnings = [warning for warning in table.warnings if "column_1" not in warning]
    return edges
