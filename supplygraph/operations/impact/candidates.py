"""The companies worth comparing with an affected supplier, from among those that are free to replace it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.operations.impact.trade_labels import label_codes
from supplygraph.scoring.arrays import Array, row_entries
from supplygraph.scoring.trade_likeness import shortlist
from supplygraph.session.snapshot import Snapshot

_EACH_LABEL = 20


class Candidates:
    def __init__(
        self, snapshot: Snapshot, suppliers: Collection[int], free: Array, categories: Mapping[int, Mapping[str, float]]
    ) -> None:
        """Companies are rows of the catalogue. `categories` has each seller's main ones, with its standing in each."""
        self._catalogue, self._free, rows = snapshot.catalogue, free, np.array(sorted(suppliers), dtype=np.int64)
        stated = row_entries(snapshot.labels.claims(Relation.COMPETITORS), rows)
        self._near: dict[int, list[int]] = defaultdict(list)
        for pairs in (stated._replace(at=rows[stated.at]), shortlist(self._catalogue, rows, free)):
            for supplier, other in zip(pairs.at.tolist(), pairs.to.tolist(), strict=True):
                if free[other]:
                    self._near[supplier].append(other)
        self._industries = label_codes(self._catalogue)[:, 0]
        self._by_industry: dict[int, list[int]] = defaultdict(list)
        labelled = np.flatnonzero(free & (self._industries != 0))
        for row, industry in zip(labelled.tolist(), self._industries[labelled].tolist(), strict=True):
            if len(self._by_industry[industry]) < _EACH_LABEL:
                self._by_industry[industry].append(row)
        sellers: dict[str, list[tuple[float, int]]] = defaultdict(list)
        for row, standings in categories.items():
            for key, standing in standings.items() if free[row] else ():
                sellers[key].append((-standing, row))
        self._by_category = {key: [row for _, row in sorted(found)[:_EACH_LABEL]] for key, found in sellers.items()}

    def of(self, supplier: int, categories: Iterable[str]) -> list[int]:
        """Return its known competitors, those described most like it, and some that share a category or industry."""
        same_industry = self._by_industry.get(int(self._industries[supplier]), [])
        by_category = (self._by_category.get(key, []) for key in sorted(categories))
        return list(dict.fromkeys(chain(self._near[supplier], *by_category, same_industry)))
