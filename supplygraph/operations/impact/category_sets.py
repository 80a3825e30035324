"""The sets of categories under which companies are paid. Each set has a number, so that arrays can hold them."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from supplygraph.analysis.dealing_table import DealingTable
from supplygraph.operations.impact.trade_labels import broad_categories, category_keys, main_categories
from supplygraph.operations.impact.trades import Category
from supplygraph.scoring.arrays import Array


class CategorySets:
    """Companies are rows of the catalogue. The empty set has the number 0."""

    def __init__(self, table: DealingTable, row_of: Mapping[str, int]) -> None:
        self.standings = {row_of[id_]: found for id_, found in main_categories(table).items() if id_ in row_of}
        """This has each seller's main categories, with its standing in each."""
        self.sets = [frozenset[str]()]
        self._numbers = {frozenset[str](): 0}
        self._broad = broad_categories(map(frozenset, self.standings.values()))
        self.main = np.zeros(len(row_of), np.int64)
        self.main[list(self.standings)] = [self._number(frozenset(keys)) for keys in self.standings.values()]
        self.of_link = cache(self._of_link)

    def _of_link(self, stated: frozenset[str], main: int) -> tuple[int, int]:
        """Return what a buyer buys from a supplier with these `main` categories, and all that the supplier is in."""
        keys, usual = category_keys(stated), self.sets[main]
        # A stray invoice under another heading does not put a supplier in that trade.
        return self._number((keys & usual) or keys or usual), self._number(keys | usual)

    def agreement(self, bought: Array, sold: Array) -> Array:
        """Return the `Category` of each pair of sets."""

        def of_pair(first: int, second: int) -> float:
            if not (shared := self.sets[first] & self.sets[second]):
                return Category.DIFFERENT
            return Category.SAME_BUT_BROAD if shared <= self._broad else Category.SAME

        return _for_each_pair(of_pair, bought, sold, (bought > 0) & (sold > 0))

    def standing(self, sellers: Array, bought: Array) -> Array:
        """Return each seller's standing in the categories that are bought."""

        def of_pair(seller: int, wanted: int) -> float:
            return sum(value for key, value in self.standings[seller].items() if key in self.sets[wanted])

        return _for_each_pair(of_pair, sellers, bought, (self.main[sellers] > 0) & (bought > 0))

    def _number(self, keys: frozenset[str]) -> int:
        if keys not in self._numbers:
            self._numbers[keys] = len(self.sets)
            self.sets.append(keys)
        return self._numbers[keys]


def _for_each_pair(function: Callable[[int, int], float], first: Array, second: Array, wanted: Array) -> Array:
    """Call `function` once for each distinct pair of numbers that is `wanted`. The other pairs get 0."""
    found, width = np.zeros(len(first)), int(second.max(initial=0)) + 1
    pairs, places = np.unique(first[wanted] * width + second[wanted], return_inverse=True)
    found[wanted] = np.array([function(*divmod(pair, width)) for pair in pairs.tolist()], float)[places]
    return found
