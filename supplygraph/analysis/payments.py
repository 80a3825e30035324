"""Who has paid whom for what, month by month. Amounts play no part, as regularity says more than size."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from supplygraph.analysis.dealing_table import Array, CodedColumn, DealingTable
from supplygraph.domain.names import words
from supplygraph.domain.paid_for import paid_for

NO_CATEGORY = -1
_MOST_LISTED, _LEAST_SHARE, _LONGEST = 5, 0.2, 120


@dataclass(frozen=True)
class Payments:
    """Each distinct seller, category, month and buyer is one row, and the rows are in that order.

    Companies are numbered as in the table of dealings. All undated dealings share the month -1.
    """

    ids: Sequence[str]
    categories: Sequence[str]
    seller: Array
    category: Array
    month: Array
    buyer: Array

    @classmethod
    def of(cls, table: DealingTable) -> Payments:
        """Keep the dealings that have a category, are between two companies, and are not denied by a verdict."""
        category, names = tidy_categories(table)
        kept = (category != NO_CATEGORY) & ~table.overruled & (table.seller != table.buyer)
        columns = [column[kept].astype(np.int64) for column in (table.seller, category, table.month, table.buyer)]
        order = np.lexsort(columns[::-1])
        columns = [column[order] for column in columns]
        first = starts_of_runs(*columns)
        return cls(table.ids, names, *(column[first] for column in columns))

    def regularity(self) -> tuple[Array, Array, Array]:
        """Return each seller and category that occur together, in order, and in how many months they do."""
        monthly = starts_of_runs(self.seller, self.category, self.month)
        seller, category = self.seller[monthly], self.category[monthly]
        first = starts_of_runs(seller, category)
        return seller[first], category[first], np.diff(first, append=len(seller))

    def descriptions(self) -> dict[str, str]:
        """Describe each seller by its few most regular categories.

        The text has no figures, so that another month of the same business changes neither it nor its vector.
        """
        seller, category, months = self.regularity()
        order = np.lexsort((category, -months, seller))
        listed: dict[int, list[str]] = defaultdict(list)
        most: dict[int, int] = {}
        for row, code, number in zip(*(column[order].tolist() for column in (seller, category, months)), strict=True):
            if number >= _LEAST_SHARE * most.setdefault(row, number) and len(listed[row]) < _MOST_LISTED:
                listed[row].append(self.categories[code])
        return {self.ids[row]: paid_for(names) for row, names in listed.items()}


def tidy_categories(table: DealingTable) -> CodedColumn:
    """Make one category of those that differ only in case or punctuation, under its commonest spelling.

    They are numbered in alphabetical order, so that nothing depends on the order in which files were loaded.
    """
    codes, values = table.columns["category"]
    keys = [" ".join(words(value or "")) for value in values]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for key, value, number in zip(keys, values, np.bincount(codes, minlength=len(values)).tolist(), strict=True):
        if key:
            spellings[key][" ".join(value.replace(";", ",").split())[:_LONGEST].rstrip("., ")] += number
    place_of = {key: place for place, key in enumerate(sorted(spellings))}
    names = [max((number, name) for name, number in spellings[key].items())[1] for key in place_of]
    return CodedColumn(np.array([place_of.get(key, NO_CATEGORY) for key in keys], dtype=np.int64)[codes], names)


def starts_of_runs(*columns: Array) -> Array:
    """Return the places at which any of some sorted columns takes a new value."""
    new = np.ones(len(columns[0]), dtype=bool)
    new[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(new)
