"""The inferred lists that the runs so far have left in the graph, as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from supplygraph.domain.values import Inference
from supplygraph.scoring.arrays import Array, Pairs
from supplygraph.scoring.inference import ROUTES_KEPT

NONE, GONE = -1, -2
"""In place of a row: there is no such route; the company is no longer there."""


class Lists(NamedTuple):
    """One relation's inferred edges, in order of company and rank."""

    company: Array
    target: Array
    score: Array
    confidence: Array
    routes: Array
    """This has for each edge and each of its routes the similar company and the related one."""

    @classmethod
    def of(cls, inferences: Sequence[Inference], row_of: Mapping[str, int]) -> Lists:
        routes = [[row_of[end] for r in i.routes for end in (r.similar, r.related)] for i in inferences]
        padded = [ends + [NONE] * (2 * ROUTES_KEPT - len(ends)) for ends in routes]
        return cls(
            np.array([row_of[str(i.company)] for i in inferences], np.int64),
            np.array([row_of[i.id] for i in inferences], np.int64),
            np.array([i.score for i in inferences], np.float32),
            np.array([i.confidence for i in inferences], np.float32),
            np.array(padded, np.int32).reshape(-1, ROUTES_KEPT, 2),
        )

    @classmethod
    def joined(cls, parts: Iterable[Lists]) -> Lists:
        whole = cls(*map(np.concatenate, zip(cls.of([], {}), *parts, strict=True)))
        return whole.where(np.argsort(whole.company, kind="stable"))

    def where(self, keep: Array) -> Lists:
        return Lists(*(column[keep] for column in self))

    def renumbered(self, rows: Array) -> Lists:
        """`rows` has the new row of each old one. The lists of companies that are gone are dropped."""
        new = np.append(rows, NONE)
        moved = self._replace(company=new[self.company], target=new[self.target], routes=new[self.routes].astype("i4"))
        return moved.where(moved.company != GONE)

    @property
    def pairs(self) -> Pairs:
        return Pairs(self.company, self.target, self.score)

    @property
    def hops(self) -> Array:
        """Return the pairs of companies that routes join by likeness."""
        edge, route = np.nonzero(self.routes[:, :, 0] != NONE)
        similar, related = self.routes[edge, route].T
        return np.stack(
            [np.concatenate([self.company[edge], related]), np.concatenate([similar, self.target[edge]])], 1
        )
