"""The part of the graph that TSR can reach from one query, pulled with Cypher and the vector index."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge, standing
from supplygraph.graph import companies, known, schema, vectors
from supplygraph.graph.database import Database
from supplygraph.jobs.recommend.subject import Subject
from supplygraph.scoring import tsr
from supplygraph.scoring.calibration import ENOUGH_LABELS
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.scoring.search import Pool
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.inferrers import inferrer_over, kept_model
from supplygraph.workspace.models import Refit
from supplygraph.workspace.snapshot import Snapshot, usable

_MOST_RELATED = 1000  # past this many index searches, the whole snapshot is quicker


def nearby_inferrer(workspace: Workspace, relation: Relation, settings: Settings, subject: Subject) -> Inferrer | None:
    """For TSR, an inferrer over just that part."""
    if not isinstance(scorer_named(settings.scorer), tsr.Tsr):
        return None
    database = workspace.graph()
    reach = _Reach(database, relation, settings, subject)
    if (subgraph := reach.pull()) is None:
        return None
    too_few = schema.count_edges(database, *{relation.known, relation.inverse.known}) * 2 < ENOUGH_LABELS
    model = Model() if too_few else kept_model(workspace, relation, settings, subject.hidden, Refit.IF_MISSING)
    # A part of the graph may have another mix of spellings than the whole, so the choice is handed on.
    return inferrer_over(subgraph, relation, replace(settings, inverses=reach.inverses), model, subject.hidden)


class _Reach:
    def __init__(self, database: Database, relation: Relation, settings: Settings, subject: Subject) -> None:
        self.database, self.relation, self.settings, self.subject = database, relation, settings, subject
        if settings.inverses is None and (settings.sources or settings.where_edge or subject.hidden):
            counts = self._labels(known.read_all(database))[0].spellings(relation)
        else:
            counts = schema.count_edges(database, relation.known), schema.count_edges(database, relation.inverse.known)
        self.inverses = tsr.follows_inverses(relation, settings.inverses, *counts)

    def pull(self) -> Snapshot | None:
        """None where a limit is lifted or a hub is met, and so most of the graph is in reach."""
        (l1, l2), vector = tsr.limits(self.settings.l1, self.settings.l2), self.subject.vector
        if not l1 or not l2 or not vector.any():
            return None
        database, own = self.database, {self.subject.company.id} if self.subject.company else set()
        near = sorted(vectors.nearest(database, vector[None], l1, self._labelled_among, self._all_labelled))
        pool = Pool(vectors.read(database, near, len(vector)), np.ones(len(near), dtype=bool))
        similar = {near[row] for row in pool.nearest(vector[None], l1).to}

        edges = known.touching(database, similar | own)
        followed = {(start, end) for start, end in self._followed(edges) if start in similar}
        related = sorted({end for _, end in followed})
        if len(related) > _MOST_RELATED:
            return None
        anchors = vectors.read(database, related, len(vector))
        # Two more than L2, as the related company and the query are both passed over.
        targets = vectors.nearest(
            database, anchors[anchors.any(axis=1)], l2 + 2, self._allowed_among, self._all_allowed
        )

        # The query's own edges say which pairs are settled.
        kept = [e for e in edges if {e.key[:2], e.key[1::-1]} & followed or {e.source, e.target} & own]
        ids = {*similar, *targets, *own, *(end for edge in kept for end in edge.key[:2])}
        found = list(companies.read(database, ids).values())
        found_vectors = vectors.read(database, [company.id for company in found], len(vector))
        return Snapshot(Catalogue(found, found_vectors), kept)

    def _labels(self, edges: list[KnownEdge]) -> tuple[Labels, list[str]]:
        edges = standing(edges)
        ids = list({end for edge in edges for end in edge.key[:2]})
        row_of = {id_: row for row, id_ in enumerate(ids)}
        return usable(Labels.of(edges, row_of), edges, row_of, self.settings, self.subject.hidden), ids

    def _followed(self, edges: list[KnownEdge]) -> list[tuple[str, str]]:
        """The ends of each edge that a route may take, in the order taken."""
        labels, ids = self._labels(edges)
        cells = labels.positives(self.relation, self.inverses).tocoo()
        return [(ids[start], ids[end]) for start, end in zip(cells.row, cells.col, strict=True)]

    def _labelled_among(self, ids: list[str]) -> Collection[str]:
        return {start for start, _ in self._followed(known.touching(self.database, ids))}

    def _all_labelled(self) -> Collection[str]:
        return {start for start, _ in self._followed(known.read_all(self.database))}

    def _allowed_among(self, ids: list[str]) -> Collection[str]:
        if not self.settings.where:
            return set(ids)
        return {id_ for id_, company in companies.read(self.database, ids).items() if self.settings.allows(company)}

    def _all_allowed(self) -> Collection[str]:
        return [company.id for company in companies.read_all(self.database) if self.settings.allows(company)]
