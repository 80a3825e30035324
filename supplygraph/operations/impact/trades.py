"""Whether two companies are in one trade, by what is stated of them, their labels and their descriptions."""

from enum import IntEnum

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.operations.impact.trade_labels import label_codes
from supplygraph.scoring.arrays import Array, entries
from supplygraph.scoring.trade_likeness import TradeLikeness
from supplygraph.session.snapshot import Snapshot

_ALIKE, _ALIKE_AT_HAND, _RELATED, _ALIKE_DESPITE_LABELS = 0.46, 0.4, 0.35, 0.7
"""These are degrees of likeness. Less is asked of a current supplier, as it was not picked from thousands."""
_FINE_SECTORS, _ALIKE_IN_A_FINE_SECTOR = 15, 0.2
"""A stock market has about a dozen sectors. A column with more than this many comes close to naming trades."""


class Trade(IntEnum):
    UNKNOWN = 0
    """Nothing that is known of one can be compared with the other."""
    DIFFERENT = 1
    PERHAPS_SAME = 2
    """This is too little for a replacement, and too much for a sole source."""
    SAME = 3


class Category(IntEnum):
    """This says how the categories under which two companies are paid agree."""

    DIFFERENT = -1
    UNKNOWN = 0
    SAME_BUT_BROAD = 1
    SAME = 2


class Trades:
    def __init__(self, snapshot: Snapshot, rows: Array) -> None:
        """Only the companies in `rows` of the catalogue can be compared."""
        catalogue, labels, rows = snapshot.catalogue, snapshot.labels, np.unique(rows)
        self._likeness, self._described = TradeLikeness(catalogue, rows), catalogue.described
        self._rivals, self._denied = labels.claims(Relation.COMPETITORS), labels.rejections(Relation.COMPETITORS)
        self._industry, self._sector = label_codes(catalogue).T
        sectors = np.setdiff1d(self._sector, [0])
        self._alike_in_a_sector = _ALIKE_IN_A_FINE_SECTOR if len(sectors) > _FINE_SECTORS else _RELATED

    def same_by_label(self, at: Array, to: Array) -> Array:
        """Mark some of the pairs that `compare` would put in one trade, without reading their descriptions."""
        same: Array = _agreement(self._industry[at], self._industry[to]) > 0
        same[same] = entries(self._denied, at[same], to[same]) == 0
        return same

    def compare(self, at: Array, to: Array, category: Array, at_hand: Array) -> tuple[Array, Array]:
        """Return each pair's `Trade`, and a score that puts known competitors first and then the best supported.

        `category` has each pair's `Category`, and `at_hand` marks the pairs that supply the same buyer.
        """
        likeness, described = self._likeness.between(at, to), self._described[at] & self._described[to]
        industry, sector = (_agreement(codes[at], codes[to]) for codes in (self._industry, self._sector))
        rivals = entries(self._rivals, at, to) > 0
        # A derived text only repeats the categories, so it is no second opinion on them.
        only_categories = self._likeness.derived[at] & self._likeness.derived[to]
        labelled_apart = (industry < 0) | ((industry == 0) & (sector < 0))
        same_category, broad_category = category == Category.SAME, category == Category.SAME_BUT_BROAD
        other_category = category == Category.DIFFERENT
        enough = np.select(
            [
                only_categories & broad_category,
                labelled_apart | (only_categories & other_category),
                sector > 0,
                at_hand,
            ],
            [np.inf, _ALIKE_DESPITE_LABELS, self._alike_in_a_sector, _ALIKE_AT_HAND],
            _ALIKE,
        )
        doubt_from = np.where(labelled_apart | other_category, _ALIKE, _RELATED)
        rules = [
            (rivals, Trade.SAME),
            (entries(self._denied, at, to) > 0, Trade.DIFFERENT),
            ((industry > 0) | (same_category & ~labelled_apart) | (likeness >= enough), Trade.SAME),
            (same_category | broad_category, Trade.PERHAPS_SAME),
            ((likeness >= doubt_from) | ((sector > 0) & (industry == 0)), Trade.PERHAPS_SAME),
            (described | labelled_apart | other_category, Trade.DIFFERENT),
        ]
        trade = np.select([holds for holds, _ in rules], [int(verdict) for _, verdict in rules], int(Trade.UNKNOWN))
        return trade, likeness + 3 * rivals + 0.2 * same_category + 0.1 * (industry > 0)


def _agreement(first: Array, second: Array) -> Array:
    return np.where((first == 0) | (second == 0), 0, np.where(first == second, 1, -1))
