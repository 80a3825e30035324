"""Transitive Semantic Relationships (Ralph, Li, Wills and Green 2020): one route finder for every formula."""

from functools import cached_property, partial

import numpy as np

from supplygraph.domain.relations import Relation, mostly_inverse
from supplygraph.scoring.arrays import BLOCK_CELLS, Array, Pairs, dots, positions, row_entries, spans
from supplygraph.scoring.base import Parameters, Ranker, Routes, Scorer, Scores, Task
from supplygraph.scoring.catalogue import Queries
from supplygraph.scoring.labels import degrees
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.scoring.search import Pool
from supplygraph.scoring.tsr_formulas import TERMS


def limits(l1: int | None, l2: int | None) -> tuple[int, int]:
    return 5 if l1 is None else l1, 10 if l2 is None else l2


def follows_inverses(relation: Relation, asked: bool | None, stated: int, inverse: int) -> bool:
    """Decide whether TSR uses inverse edges. They crowd L1 with barely linked companies, so they are a last resort."""
    if asked is not None:
        return asked
    return relation.symmetric or mostly_inverse(stated, inverse)


class Tsr(Scorer):
    reads_allowed = True
    scores_are_bounded = True

    def __init__(self, formula: str) -> None:
        self.formula = formula
        self.name = f"tsr-{formula}"

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return RouteFinder(task, self.formula)

    def log_odds(self, raw: Array) -> Array:
        return np.asarray(np.log(np.maximum(raw, 1e-9)))


class RouteFinder(Ranker):
    def __init__(self, task: Task, formula: str) -> None:
        super().__init__(task)
        catalogue, labels, relation = task.catalogue, task.labels, task.relation
        self.formula = formula
        self.l1, self.l2 = limits(task.l1, task.l2)
        self.edges = labels.positives(relation, follows_inverses(relation, task.inverses, *labels.spellings(relation)))
        self.labelled = degrees(self.edges) > 0
        self.voters = Pool(catalogue.vectors, self.labelled & catalogue.described, bulk=task.bulk)
        self.allowed = np.ones(len(catalogue), dtype=bool) if task.allowed is None else task.allowed

        members = self.allowed & catalogue.described
        # One spare, as the query may be among them.
        search = partial(Neighbours, catalogue.vectors, members, self.l2 and self.l2 + 1, bulk=task.bulk)
        self.neighbours = catalogue.neighbours("tsr", search, self.l2, members) if task.allowed is None else search()
        share_voting = min(1.0, self.l1 / max(len(self.voters.rows), 1)) if self.l1 else 1.0
        routes_per_query = self.edges.nnz * share_voting * (self.l2 or len(catalogue))
        self.block_size = max(1, min(self.block_size, int(BLOCK_CELLS / 10 / max(routes_per_query, 1))))

    def score(self, queries: Queries) -> Scores:
        similar = self._similar(queries)
        edges = row_entries(self.edges, similar.to)
        edges = edges.where(edges.to != queries.rows[similar.at[edges.at]])
        query = similar.at[edges.at]

        near = self.neighbours.of(edges.to)
        near = near.where(near.to != queries.rows[query[near.at]])
        if self.l2:
            near = near.where(positions(near.at) < self.l2)
        direct = np.flatnonzero(self.allowed[edges.to])
        edge = np.concatenate([direct, near.at])
        target = np.concatenate([edges.to[direct], near.to])
        voter = edges.at[edge]
        routes = Routes(
            pair=query[edge] * len(self.allowed) + target,
            similar=similar.to[voter],
            related=edges.to[edge],
            company_similarity=similar.value[voter],
            target_similarity=np.concatenate([np.ones(len(direct), np.float32), near.value]),
        )
        return TsrScores(routes.ordered(), self.formula, (len(queries), len(self.allowed)))

    def _similar(self, queries: Queries) -> Pairs:
        """Return the L1 labelled companies most like each query. One with no description is like itself alone."""
        known = self._among_neighbours(queries)
        rest = np.setdiff1d(np.arange(len(queries)), known.at)
        found = self.voters.nearest(queries.vectors[rest], self.l1)
        found = Pairs.joined([known, found._replace(at=rest[found.at])])
        blank = queries.members[~self.task.catalogue.described[queries.rows[queries.members]]]
        at, to = np.concatenate([found.at, blank]), np.concatenate([found.to, queries.rows[blank]])
        value = np.concatenate([found.value, np.ones(len(blank), np.float32)])
        return Pairs(at, to, np.where(to == queries.rows[at], np.float32(1), value))

    def _among_neighbours(self, queries: Queries) -> Pairs:
        """Answer `_similar` from the cached neighbours where they suffice, which saves a second all-pairs search."""
        task = self.task
        mostly_labelled = len(self.voters.rows) > 0.6 * len(task.catalogue)
        if not (task.bulk and task.allowed is None and mostly_labelled and 0 < self.l1 <= self.l2):
            return Pairs.joined([])
        near = self.neighbours.of(queries.rows)
        near = near.where(self.labelled[near.to])
        enough = np.bincount(near.at, minlength=len(queries)) >= self.l1
        voting = np.flatnonzero(self.labelled[queries.rows])
        itself = Pairs(voting, queries.rows[voting], dots(queries.vectors, voting, queries.vectors, voting))
        found = Pairs.joined([near, itself])
        return found.where(enough[found.at]).top(self.l1)


class TsrScores(Scores):
    signals = ("routes",)

    def __init__(self, routes: Routes, formula: str, shape: tuple[int, int]) -> None:
        self._routes, self._shape, self._scaled = routes, shape, formula != "a"
        self._starts = np.flatnonzero(np.diff(routes.pair, prepend=-1))
        self._cells = routes.pair[self._starts]
        self._counts = np.diff(self._starts, append=len(routes.pair))
        cell = np.repeat(np.arange(len(self._cells)), self._counts)
        place = np.arange(1.0, len(cell) + 1) - self._starts[cell]
        terms = TERMS[formula](routes.distance, place, self._counts[cell])
        self._raw = np.bincount(cell, terms, minlength=len(self._cells)).astype(np.float64)

    def table(self) -> Array:
        table = np.full(self._shape, -np.inf, dtype=np.float32)
        table.flat[self._cells] = self._raw
        return table

    def raw(self, at: Array, to: Array) -> Array:
        return self._raw[self._find(at, to)]

    def contributions(self, at: Array, to: Array) -> Array:
        raw = self.raw(at, to)
        if not self._scaled:
            return raw[:, None]
        low, high = (bound[at] for bound in self._bounds)
        return np.asarray(np.divide(raw - low, high - low, out=np.ones_like(raw), where=high > low)[:, None])

    def routes(self, at: Array, to: Array) -> Routes:
        found = self._find(at, to)
        pair, index = spans(self._starts[found], self._counts[found])
        return self._routes.where(index)._replace(pair=pair)

    def _find(self, at: Array, to: Array) -> Array:
        return np.asarray(np.searchsorted(self._cells, at * self._shape[1] + to))

    @cached_property
    def _bounds(self) -> tuple[Array, Array]:
        low, high = np.full(self._shape[0], np.inf), np.full(self._shape[0], -np.inf)
        query = self._cells // self._shape[1]
        np.minimum.at(low, query, self._raw)
        np.maximum.at(high, query, self._raw)
        return low, high
