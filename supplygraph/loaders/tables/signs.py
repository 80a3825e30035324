"""Some ledgers write purchases as credits or as negative numbers. This module turns their signs round."""

from collections import defaultdict

from supplygraph.loaders.batch import Batch, EdgeTable
from supplygraph.loaders.options import ReadOptions
from supplygraph.support.context import spell
from supplygraph.support.wording import some

_FEWEST_NEGATIVES, _FEWEST_CREDITS = 3, 2
"""A file with fewer of them may as well hold only refunds."""


def make_purchases_positive(batch: Batch, options: ReadOptions) -> None:
    """Files with the same columns are judged together, so that a file of credit notes beside its ledger stays one."""
    alike: dict[object, list[EdgeTable]] = defaultdict(list)
    for table in batch.edges:
        if table.amount_column:
            alike[table.amount_column, table.date_columns, table.columns].append(table)
    for tables in alike.values():
        if options.purchases == "negative" or (options.purchases is None and _look_negative(tables, batch.warnings)):
            for table in tables:
                _turn_round(table)


def _look_negative(tables: list[EdgeTable], warnings: list[str]) -> bool:
    """Say whether most rows and most of the money are negative, and report it."""
    amounts = [dealing.amount for table in tables for row in table.rows for dealing in row.dealings if dealing.amount]
    negatives = sum(amount < 0 for amount in amounts)
    if negatives * 2 <= len(amounts) or sum(amounts) >= 0:
        return False
    for table in tables:
        table.signs_guessed = True
    marked = any(table.credits_marked for table in tables)
    names, what = some(table.name for table in tables), "credits" if marked else "negative amounts"
    if negatives < (_FEWEST_CREDITS if marked else _FEWEST_NEGATIVES):
        warnings.append(
            f"{names}: the total is negative, as {what} were read as refunds. "
            f"If they are purchases, give {spell('purchases', 'negative')}."
        )
        return False
    warnings.append(
        f"{names}: {what} were read as purchases, because {negatives:,} of the {len(amounts):,} amounts are such. "
        f"If they are refunds, give {spell('purchases', 'positive')}."
    )
    return True


def _turn_round(table: EdgeTable) -> None:
    table.negated = True
    for row in table.rows:
        row.dealings = tuple(d._replace(amount=-d.amount) if d.amount else d for d in row.dealings)
    table.left_out = [row._replace(amount=-row.amount) for row in table.left_out]
