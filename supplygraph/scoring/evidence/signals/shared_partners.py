"""Companies that share partners with one end of a claim have the other end as a partner too."""

import numpy as np
from scipy import sparse

from supplygraph.scoring.arrays import Sparse
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch
from supplygraph.scoring.evidence.signals.base import Prior, Weight
from supplygraph.scoring.evidence.signals.routes import LEAST_WEIGHT, RoutesSignal
from supplygraph.support.wording import count

_VOTERS = 30


class SharedPartnersSignal(RoutesSignal):
    name = theme = "shared partners"
    prior, proposals = Prior(0.08, 0.15, 0.1, LEAST_WEIGHT), 40

    def voters(self, batch: CompanyBatch) -> Sparse:
        def make() -> Sparse:
            shape = len(batch), len(self.context.catalogue)
            if batch.texts is not None:
                return sparse.csr_array(shape, dtype=np.float32)
            near = batch.network.sharing_partners(min(self.context.voter_count, _VOTERS)).of(batch.rows)
            return near._replace(value=near.value / (np.bincount(near.at, near.value)[near.at] + 1)).matrix(shape)

        return batch.cached(self.name, make)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        verb, noun = claims.asked.batch.relation.verb, claims.asked.batch.relation.noun
        counts = [np.bincount(hops.pair, minlength=len(claims)).tolist() for hops in self.routes(claims)]
        return [
            f"{name} is a {noun} of {count(ahead, 'company')} sharing partners with this one"
            if ahead >= behind
            else f"{name} shares partners with {count(behind, 'company')} that it already {verb}"
            for name, ahead, behind in zip(self.names(claims.target), counts[0], counts[-1], strict=True)
        ]
