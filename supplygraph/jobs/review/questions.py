"""Choosing what `review` asks."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation, claim
from supplygraph.domain.results import Result
from supplygraph.domain.settings import Choices, check_threshold
from supplygraph.domain.values import Company, InferredEdge, strongest
from supplygraph.graph import companies, inferred
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.inferrers import whole_inferrer
from supplygraph.workspace.settings import chosen_settings

_GUESSES = 3


@dataclass(frozen=True)
class Question(Result):
    """Is `other` among `company`'s `relation`?"""

    company: Company
    other: Company
    relation: Relation
    reason: str
    confidence: float
    calibration: str

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the two companies as their ids and names."""
        ends = {"company": self.company.id, "company_name": self.company.name}
        return [vars(self) | ends | {"other": self.other.id, "other_name": self.other.name}]


def questions(
    workspace: Workspace,
    relations: Sequence[Relation],
    company: str | None,
    min_confidence: float,
    count: int,
) -> list[Question]:
    """The relations take turns, and a company comes up again only after the others have."""
    check_threshold(min_confidence)
    if not 0 <= count <= limits.QUESTIONS:
        raise InputError(f"--count must be from 1 to {limits.QUESTIONS:,}.")
    database = workspace.populated()
    about = companies.find(database, company).id if company else None
    queues = []
    for relation in relations:
        if not inferred.count(database, [relation]):
            edges = [e for e in _guesses(workspace, relation, about, count) if e.confidence >= min_confidence]
        elif about:
            own = inferred.touching(database, [about], min_confidence)
            edges = [edge for edge in own if (edge.source, edge.relation) == (about, relation)]
        else:
            # Just enough of the top of every list.
            depth = 2 + 2 * count * companies.count_all(database) // inferred.count(database, [relation]) // 10
            edges = inferred.read_all(database, relation, min_confidence, depth + count // 10)
        queues.append(_spread(strongest(edges), count))
    in_turn = (edge for turn in zip_longest(*queues) for edge in turn if edge)
    chosen = list({claim(e.relation, e.source, e.target): e for e in in_turn}.values())[:count]
    found = companies.read(database, [end for edge in chosen for end in (edge.source, edge.target)])
    return [
        Question(found[e.source], found[e.target], e.relation, e.reason, e.confidence, e.calibration) for e in chosen
    ]


def _spread(edges: list[InferredEdge], count: int) -> list[InferredEdge]:
    """Keep the order, except that pairs whose companies have been asked about least come first."""
    asked: Counter[str] = Counter()
    waiting = [(0, place) for place in range(len(edges))]
    chosen: list[InferredEdge] = []
    while waiting and len(chosen) < count:
        recorded, place = heapq.heappop(waiting)
        edge = edges[place]
        if (now := asked[edge.source] + asked[edge.target]) > recorded:
            heapq.heappush(waiting, (now, place))
        else:
            chosen.append(edge)
            asked.update((edge.source, edge.target))
    return chosen


def _guesses(workspace: Workspace, relation: Relation, about: str | None, count: int) -> list[InferredEdge]:
    """With nothing inferred yet: typical companies of every kind, each with the partners that its text suggests."""
    inferrer = whole_inferrer(workspace, relation, chosen_settings(workspace.graph(), Choices(scorer="evidence")))
    catalogue = inferrer.task.catalogue
    described = np.flatnonzero(catalogue.described)
    rows = (
        np.array([catalogue.row_of[about]])
        if about
        else described[_typical(catalogue.vectors[described], count, relation)]
    )
    return [
        InferredEdge(
            str(i.company),
            i.id,
            relation,
            {
                "confidence": i.confidence,
                "calibration": "none",
                "rank": i.rank,
                "reason": f"A first guess. {i.reason}",
            },
        )
        for block in blocks(rows, inferrer.ranker.block_size)
        for i in inferrer.lists(catalogue.queries(block), 10 if about else _GUESSES, guess=True)
    ]


def _typical(vectors: Array, count: int, relation: Relation) -> Array:
    """The member nearest the centre of each of `count` clusters. A verdict on it speaks for the most others."""
    from sklearn.cluster import MiniBatchKMeans

    if len(vectors) <= count:
        return np.arange(len(vectors))
    clusters = MiniBatchKMeans(count, random_state=list(Relation).index(relation)).fit(vectors)
    return np.unique((clusters.cluster_centers_ @ vectors.T).argmax(axis=1))
