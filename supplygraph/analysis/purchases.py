"""The categories that a buyer spends most on."""

from typing import NamedTuple

import numpy as np

from supplygraph.analysis.dealing_table import Array, DealingTable
from supplygraph.analysis.payments import NO_CATEGORY, tidy_categories


class Purchase(NamedTuple):
    category: int
    """This is the category's number in `Payments`."""
    share: float
    sellers: Array
    """These are numbered as in the table, and the one that was paid most comes first."""


def largest_purchases(table: DealingTable, rows: Array, most: int) -> list[Purchase]:
    """Return the largest categories among some dealings. If none of them has an amount, each dealing counts as 1.

    A category whose credits exceed its payments counts as nothing, and dealings with no category stay in the whole.
    """
    category, units = tidy_categories(table).codes[rows], table.units[rows]
    weight = np.ones(len(rows)) if np.isnan(units).all() else np.nan_to_num(units)
    codes, totals = _largest_first(category, weight)
    listed = np.flatnonzero((totals > 0) & (codes != NO_CATEGORY))[:most]
    found = []
    for code, total in zip(codes[listed].tolist(), totals[listed].tolist(), strict=True):
        sellers, _ = _largest_first(table.seller[rows][category == code], weight[category == code])
        found.append(Purchase(code, total / float(totals.clip(0).sum()), sellers))
    return found


def _largest_first(keys: Array, weight: Array) -> tuple[Array, Array]:
    distinct, places = np.unique(keys, return_inverse=True)
    totals = np.bincount(places, weight)
    order = np.argsort(-totals, kind="stable")
    return distinct[order], totals[order]
