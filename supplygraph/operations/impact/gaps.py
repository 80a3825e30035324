"""The gaps that an outage leaves. A gap is one buyer's loss of one supplier."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from supplygraph.analysis.links import SupplyNetwork
from supplygraph.operations.impact.category_sets import CategorySets
from supplygraph.scoring.arrays import Array, Pairs, Sparse, positions
from supplygraph.scoring.catalogue import Catalogue

_SUPPLIERS_REPLACED = 10


class Gaps(NamedTuple):
    """These are parallel arrays, with each buyer's largest supplier first. Companies are rows of the catalogue."""

    buyer: Array
    supplier: Array
    bought: Array
    """This numbers the set of categories that the buyer bought from the supplier."""
    to_replace: Array
    """Replacements are sought only for a buyer's largest few."""

    def where(self, keep: Array) -> Gaps:
        return Gaps(*(column[keep] for column in self))


def find_gaps(
    catalogue: Catalogue, network: SupplyNetwork, categories: CategorySets, buyers: Iterable[str], lost: Array
) -> tuple[Gaps, Sparse]:
    """Return the gaps that the companies marked `lost` leave, and all the buyers' current suppliers.

    Those are a matrix [buyer, supplier] that holds one more than the number of the supplier's set of categories.
    """
    row_of, size = catalogue.row_of, len(catalogue)
    links = [link for buyer in buyers if buyer in row_of for link in network.links(buyer) if link.far in row_of]
    buyer = np.array([row_of[link.near] for link in links], np.int64)
    supplier = np.array([row_of[link.far] for link in links], np.int64)
    sets = map(categories.of_link, (link.categories for link in links), categories.main[supplier].tolist())
    bought, sold = np.array(list(sets), np.int64).reshape(-1, 2).T
    is_gap = lost[supplier]
    gaps = Gaps(buyer[is_gap], supplier[is_gap], bought[is_gap], positions(buyer[is_gap]) < _SUPPLIERS_REPLACED)
    return gaps, Pairs(buyer, supplier, sold + 1).matrix((size, size))
