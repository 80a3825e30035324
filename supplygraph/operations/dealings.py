"""`dealings`: the payments and contracts behind a total."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from supplygraph.analysis.dealing_table import NO_DAY, DealingTable
from supplygraph.domain.days import last_day
from supplygraph.domain.names import fold
from supplygraph.domain.results import Result
from supplygraph.operations.basis import Basis, basis_of
from supplygraph.operations.requests.risk import DealingsRequest
from supplygraph.operations.spend import grouping, selection
from supplygraph.session.session import Session
from supplygraph.support.context import Context


@dataclass(frozen=True)
class DealingRow(Result):
    """A payment, which was `paid` on a day, or a contract or a bare link, which may have a `start` and an `end`."""

    buyer: str
    buyer_name: str
    supplier: str
    supplier_name: str
    paid: date | None
    start: date | None
    end: date | None
    category: str
    amount: float | None
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Dealings(Basis):
    """There are `count` dealings, whose amounts add up to `total`. `rows` has the largest of them."""

    count: int
    total: float | None
    rows: list[DealingRow]

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `rows`."""
        return list(map(vars, self.rows))


def dealings(session: Session, request: DealingsRequest, context: Context) -> Dealings:
    table, picked, period, _, conditions = selection(session, request)
    if request.until is not None:
        period = period._replace(last=min(period.last, last_day("until", request.until)))
    rows = every = np.flatnonzero(picked & table.within(period))
    wanted = [request.key] if len(request.by) == 1 else [(key,) for key in request.key]
    for by, keys in zip(request.by, wanted, strict=False) if request.key else ():
        found = grouping(session, table, by, every, table.month[every])
        texts, asked = (found.ids, set(keys)) if found.ids else (map(fold, found.labels), set(map(fold, keys)))
        rows = np.intersect1d(rows, every[np.array([text in asked for text in texts], dtype=bool)[found.codes]])
    largest = rows[np.argsort(-np.nan_to_num(np.abs(table.units[rows]), nan=-1), kind="stable")[: request.top]]
    basis = basis_of(table, period, rows, conditions)
    return Dealings(
        len(rows), table.total(rows) if len(rows) else 0, [_row(table, row) for row in largest.tolist()], **basis
    )


def _row(table: DealingTable, row: int) -> DealingRow:
    buyer, seller = table.buyer[row], table.seller[row]
    paid, start, end = (
        None if days[row] == NO_DAY else date.fromordinal(days[row]) for days in (table.paid, table.start, table.end)
    )
    category, sources = (
        column.values[column.codes[row]] for column in map(table.columns.__getitem__, ("category", "sources"))
    )
    ends = table.ids[buyer], table.names[buyer], table.ids[seller], table.names[seller]
    amount = None if np.isnan(table.units[row]) else table.amount(table.units[row])
    return DealingRow(*ends, paid, start, end, category or "", amount, tuple(sources))
