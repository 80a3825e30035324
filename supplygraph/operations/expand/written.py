"""What the runs so far have left in the graph, as arrays: the lists, and the companies that they were made from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from supplygraph.domain.values import Company, Inference
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array, Pairs, places_in
from supplygraph.scoring.base import Task
from supplygraph.scoring.inference import ROUTES_KEPT
from supplygraph.scoring.labels import Labels
from supplygraph.support.hashing import stable_hash

NONE, GONE = -1, -2
"""In place of a row: there is no such route; the company is no longer there."""


class Lists(NamedTuple):
    """One relation's inferred edges, in order of company and rank."""

    company: Array
    target: Array
    score: Array
    confidence: Array
    routes: Array
    """[edge, route, similar or related]"""

    @classmethod
    def of(cls, inferences: Sequence[Inference], row_of: Mapping[str, int]) -> Lists:
        routes = [[row_of[end] for r in i.routes for end in (r.similar, r.related)] for i in inferences]
        padded = [own + [NONE] * (2 * ROUTES_KEPT - len(own)) for own in routes]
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
        """[hop, 2]: the companies that routes join by likeness."""
        edge, route = np.nonzero(self.routes[:, :, 0] != NONE)
        similar, related = self.routes[edge, route].T
        return np.stack(
            [np.concatenate([self.company[edge], related]), np.concatenate([similar, self.target[edge]])], 1
        )


class Changes(NamedTuple):
    rows: Array
    """The row now of each company then, or `GONE`."""
    edited: Array
    """For each company now: whether it is new, or anything but its edges has changed."""
    relinked: Array


class Inputs(NamedTuple):
    """Checksums for each company."""

    ids: Array
    own: Array
    edges: Array

    @classmethod
    def of(cls, task: Task, every: Labels) -> Inputs:
        """`every` has the edges that settings hide from the scorer too, since they still settle their pairs."""
        ids, edges = task.catalogue.by_company("ids", _ids), np.zeros(every.size, np.int64)
        for labels in (task.labels, every):
            kinds = labels.kind * 4 + labels.verdict * 2
            np.add.at(edges, labels.source, ids[labels.target] * (kinds * 2 + 1))
            np.add.at(edges, labels.target, ids[labels.source] * (kinds * 2 + 3))
        return cls(ids, task.catalogue.checksums, edges)

    def since(self, then: Arrays) -> Changes:
        rows, places = places_in(self.ids, then["ids"]), places_in(then["ids"], self.ids)
        edited, relinked = ((places < 0) | (then[name][places] != getattr(self, name)) for name in ("own", "edges"))
        return Changes(np.where(rows < 0, GONE, rows), edited, relinked)


def _ids(companies: Sequence[Company], _: Array) -> Array:
    return np.array([stable_hash(company.id) for company in companies], np.int64)
