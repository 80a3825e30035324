"""Large companies have most of the links, above all as buyers."""

from collections.abc import Iterator

import numpy as np

from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Parameters
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, ScoringContext
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.evidence.sizes import CLUES, clues_of, size_column
from supplygraph.support.wording import some

_MOST_LOG_RATIO = 5


class SizeSignal(Signal):
    name = theme = "size"

    @classmethod
    def learn(cls, context: ScoringContext) -> Parameters:
        column = size_column(context.task)
        clues = clues_of(context.everyone(context.task.relation), column)
        return {"column": np.array(column), "usual": np.nansum(clues, 0) / np.isfinite(clues).sum(0).clip(1)}

    def _above_usual(self, batch: CompanyBatch) -> Array:
        """Return each clue less its mean. The description's clues count only where the column has no number."""

        def make() -> Array:
            clues = clues_of(batch, str(self.learnt["column"])) - self.learnt["usual"]
            clues[np.isfinite(clues[:, -1]), :-1] = 0
            return np.asarray(np.nan_to_num(clues).clip(-_MOST_LOG_RATIO, _MOST_LOG_RATIO))

        return batch.cached(self.name, make)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        if claims.asked.batch.relation.symmetric:
            return
        seller, buyer = claims.seller_and_buyer()
        clues = self._above_usual(buyer.batch)[:, :-1].sum(axis=1)
        yield Term("by description", Prior(1.0, 0, 0.25), clues[buyer.at], buyer, buyer is claims.target)
        if str(self.learnt["column"]):
            for end, mean in ((seller, 0.25), (buyer, 0.4)):
                stated = self._above_usual(end.batch)[end.at, -1]
                yield Term("by column", Prior(mean, 0, 0.15), stated, end, end is claims.target)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        target, found = claims.target, []
        for name, (*clues, stated) in zip(self.names(target), self._above_usual(target.batch)[target.at], strict=True):
            said = [text for text, clue in zip(CLUES, clues, strict=True) if clue > 0.1]
            if stated > 0:
                found.append(f"{name} is large by {self.learnt['column']}, and large companies have many partners")
            else:
                found.append(f"{name} seems to be a large buyer: it {some(said, len(CLUES))}" if said else "")
        return found
