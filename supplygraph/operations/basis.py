"""What the figures of `spend`, `exposure` and `impact` rest on, which each result states."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from supplygraph.analysis.dealing_table import NO_DAY, Array, DealingTable, Period
from supplygraph.domain.results import Result


@dataclass(frozen=True, kw_only=True)
class Basis(Result):
    """The period, currency and unit of a result's amounts."""

    period: dict[str, date] | None = None
    """Payments count `from` its first day `to` its last. It is None if no payment has a date."""
    as_of: date | None = None
    """Contracts count if they are running on this day."""
    currency: str | None = None
    """This is an ISO code, or None if no source states one."""
    unit: str | None = None
    """This is `thousand`, `million` or `billion` if amounts are counted in those."""
    conditions: tuple[str, ...] = ()
    """Only the dealings that pass all of these are counted."""
    dated_by_year: bool = False
    """This is true if every payment is dated 1 January, as when the files give only years."""
    contracts: int = 0
    """This many of the dealings are running contracts, which count in full."""
    undated: float | None = None
    """This much has no date, and so counts in any period."""
    later_payments_until: date | None = None
    """If the period ends a year or more before the graph's own default period does, this is that one's last day."""
    edited: int = 0
    """This many links have an `amount` that was edited in Cypher. The figures come from their dealings instead."""


def basis_of(table: DealingTable, period: Period, rows: Array, conditions: Iterable[str]) -> dict[str, Any]:
    """Return the fields of a `Basis` for the rows, by number, that an answer is made of."""
    unpaid, edited = rows[table.paid[rows] == NO_DAY], rows[table.edited[rows]]
    is_contract = (table.start[unpaid] != NO_DAY) | (table.end[unpaid] != NO_DAY)
    latest = table.period(period.as_of, None).last
    return {
        "later_payments_until": latest if (latest - period.last).days >= 365 else None,
        "period": period.bounds,
        "as_of": period.as_of,
        "currency": table.denomination.currency or None,
        "unit": table.denomination.unit,
        "conditions": tuple(conditions),
        "dated_by_year": table.dated_by_year,
        "contracts": int(is_contract.sum()),
        "undated": table.total(unpaid[~is_contract]),
        "edited": len(np.unique(table.seller[edited].astype(np.int64) * len(table.ids) + table.buyer[edited])),
    }
