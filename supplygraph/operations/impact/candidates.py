"""The companies worth comparing with an affected supplier, from among those that are free to replace it."""

from collections import defaultdict

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.operations.impact.category_sets import CategorySets
from supplygraph.operations.impact.gaps import Gaps
from supplygraph.operations.impact.trade_labels import label_codes
from supplygraph.scoring.arrays import Array, Pairs, Sparse, distinct, join, positions, row_entries
from supplygraph.scoring.trade_likeness import shortlist
from supplygraph.session.snapshot import Snapshot

_EACH_LABEL = 20


class Candidates:
    def __init__(self, snapshot: Snapshot, categories: CategorySets, gaps: Gaps, free: Array) -> None:
        """Companies are rows of the catalogue. Only the `gaps` that are to be replaced get any candidates."""
        catalogue, wanted = snapshot.catalogue, gaps.where(gaps.to_replace)
        rows, size = distinct(wanted.supplier), len(catalogue)
        rivals = row_entries(snapshot.labels.claims(Relation.COMPETITORS), rows)
        same_industry = _of_same_industry(label_codes(catalogue)[:, 0], rows, free)
        found = Pairs.joined([rivals._replace(at=rows[rivals.at]), shortlist(catalogue, rows, free), same_industry])
        self._by_supplier = found.where(free[found.to]).matrix((size, size))
        self._by_categories = _best_sellers(categories, distinct(wanted.bought), free)
        self.rows = np.concatenate([self._by_supplier.indices, self._by_categories.indices])

    def of(self, gaps: Gaps) -> Pairs:
        """Return known competitors, those described most alike, and some that share a category or an industry."""
        found = Pairs.joined(
            [row_entries(self._by_supplier, gaps.supplier), row_entries(self._by_categories, gaps.bought)]
        )
        return found.where(gaps.to_replace[found.at])


def _of_same_industry(industries: Array, rows: Array, free: Array) -> Pairs:
    """Pair each of `rows` with the first few free companies of its industry."""
    others = np.flatnonzero(free & np.isin(industries, industries[rows]) & (industries != 0))
    others = others[np.argsort(industries[others], kind="stable")]
    others = others[positions(industries[others]) < _EACH_LABEL]
    at, to = join(industries[rows], industries[others])
    return Pairs(rows[at], others[to], np.ones(len(at), np.float32))


def _best_sellers(categories: CategorySets, wanted: Array, free: Array) -> Sparse:
    """Return the matrix [set of categories, company] of the free sellers that stand highest in any of the set."""
    sellers: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for row, standings in categories.standings.items():
        for key, standing in standings.items() if free[row] else ():
            sellers[key].append((-standing, row))
    best = {key: [row for _, row in sorted(found)[:_EACH_LABEL]] for key, found in sellers.items()}
    cells = [
        (number, row) for number in wanted.tolist() for key in categories.sets[number] for row in best.get(key, ())
    ]
    at, to = np.array(cells, np.int64).reshape(-1, 2).T
    return Pairs(at, to, np.ones(len(at))).matrix((len(categories.sets), len(free)))
