"""The known edges as `evidence` sees them from one end of a relation."""

from functools import cached_property

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Sparse, scaled, unit_rows
from supplygraph.scoring.labels import Labels, degrees, without_self_links
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.support.memo import Memo

_INCIDENTAL = 0.02


class PartnerNetwork:
    """The known edges of one relation. Matrices are [company, target], and arrays have a number per company."""

    def __init__(self, labels: Labels, relation: Relation, inverses: bool | None) -> None:
        self.size, self.relation = labels.size, relation
        self.partners = without_self_links(labels.claims(relation))
        self.count = degrees(self.partners)
        self.listed = without_self_links(labels.listed(relation, inverses or None))
        """These are the partners that a source listed for each company (see `Labels.listed`)."""
        self._searches = Memo(2)

    @classmethod
    def of(cls, labels: Labels, relation: Relation, inverses: bool | None) -> "PartnerNetwork":
        """Return the network that all who have these labels share, such as the scorers of a relation's two ends."""
        return labels.derived.get(("network", relation, inverses), lambda: cls(labels, relation, inverses))

    @cached_property
    def reliability(self) -> Array:
        """Weight each voter. One that only appears on other companies' lists says little about its kind."""
        return np.where(degrees(self.listed) > 0, 1.0, np.where(self.count > 0, _INCIDENTAL, 0))

    @cached_property
    def degree_discount(self) -> Array:
        """Discount each company by its number of partners, as one with many says less about each."""
        return np.asarray(self.count.clip(1) ** -0.5)

    @cached_property
    def votes(self) -> Sparse:
        return scaled(self.partners.astype(np.float64), self.degree_discount)

    @cached_property
    def two_way_votes(self) -> Sparse:
        """Return `votes` with the discount split between both ends, for routes that have a voter at each."""
        return scaled(self.partners.astype(np.float64), self.count.clip(1) ** -0.25, self.in_degree.clip(1) ** -0.25)

    @cached_property
    def in_degree(self) -> Array:
        """Count the companies that have each company as a partner."""
        return np.bincount(self.partners.indices, minlength=self.size)

    def sharing_partners(self, count: int) -> Neighbours:
        """Return the search for the `count` companies that share most partners with each."""
        return self._searches.get(count, lambda: Neighbours(self._partner_profiles(), self.count > 0, count))

    def _partner_profiles(self) -> Sparse:
        """Return unit rows, [company, partner in either direction], in which a rare partner weighs more."""
        sides = [self.partners] if self.relation.symmetric else [self.partners, self.partners.T.tocsr()]
        both = sparse.hstack(sides, format="csr")
        return unit_rows(scaled(both, columns=np.bincount(both.indices, minlength=both.shape[1]).clip(1) ** -0.5))
