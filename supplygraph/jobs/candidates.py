"""The part of the graph that TSR can reach from one query, pulled with Cypher and the vector index."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge, standing
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import companies, known, schema, vectors
from supplygraph.graph.database import Database
from supplygraph.jobs.snapshot import Snapshot
from supplygraph.scoring import tsr
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.search import Pool

_MOST_RELATED = 1000  # past this many index searches, the whole snapshot is quicker


class Candidates:
    def __init__(
        self,
        database: Database,
        relation: Relation,
        settings: Settings,
        company: Company | None,
        *,
        cold: bool,
    ) -> None:
        self.database, self.relation, self.settings, self.company = database, relation, settings, company
        self.hidden = company.id if company and cold else None
        self.settings = replace(settings, inverses=self._follows_inverses())

    def pull(self, vector: Vectors) -> Snapshot | None:
        """None where a limit is lifted or a hub is met, and so most of the graph is in reach."""
        l1, l2 = tsr.limits(self.settings.l1, self.settings.l2)
        if not l1 or not l2 or not vector.any():
            return None
        database, own = self.database, [self.company.id] if self.company else []
        near = sorted(vectors.nearest(database, vector[None], l1, self._labelled_among, self._all_labelled))
        pool = Pool(vectors.read(database, near, len(vector)), np.ones(len(near), dtype=bool))
        similar = {near[row] for row in pool.nearest(vector[None], l1).to}

        edges = standing(known.touching(database, [*similar, *own]))
        followed = [(start, end, edge) for start, end, edge in self._followed(edges) if start in similar]
        related = sorted({end for _, end, _ in followed})
        if len(related) > _MOST_RELATED:
            return None
        anchors = vectors.read(database, related, len(vector))
        # Two more than L2, as the related company and the query are both passed over.
        targets = vectors.nearest(
            database, anchors[anchors.any(axis=1)], l2 + 2, self._allowed_among, self._all_allowed
        )

        # The query's own edges say which pairs are settled.
        kept = {edge.key: edge for _, _, edge in followed} | {e.key: e for e in edges if {e.source, e.target} & {*own}}
        ids = {*similar, *related, *targets, *own, *(end for key in kept for end in key[:2])}
        found = list(companies.read(database, ids).values())
        found_vectors = vectors.read(database, [company.id for company in found], len(vector))
        return Snapshot(Catalogue(found, found_vectors), list(kept.values()))

    def _usable(self, edges: list[KnownEdge]) -> list[KnownEdge]:
        return [edge for edge in edges if self.hidden not in (edge.source, edge.target) and self.settings.uses(edge)]

    def _follows_inverses(self) -> bool:
        types = self.relation.known, self.relation.inverse.known
        settings = self.settings
        if settings.inverses is None and (settings.sources or settings.where_edge or self.hidden):
            usable = [edge.type for edge in self._usable(standing(known.read_all(self.database)))]
            counts = [usable.count(edge_type) for edge_type in types]
        else:
            counts = [schema.count_edges(self.database, edge_type) for edge_type in types]
        return tsr.follows_inverses(self.relation, settings.inverses, *counts)

    def _followed(self, edges: list[KnownEdge]) -> list[tuple[str, str, KnownEdge]]:
        """Each edge that a route may take, with its ends in the order taken."""
        usable = self._usable(edges)
        forward = [(e.source, e.target, e) for e in usable if e.type == self.relation.known]
        inverse = self.relation.inverse.known if self.settings.inverses else None
        return forward + [(e.target, e.source, e) for e in usable if e.type == inverse]

    def _labelled_among(self, ids: list[str]) -> Collection[str]:
        return {start for start, _, _ in self._followed(standing(known.touching(self.database, ids)))}

    def _all_labelled(self) -> Collection[str]:
        return {start for start, _, _ in self._followed(standing(known.read_all(self.database)))}

    def _allowed_among(self, ids: list[str]) -> Collection[str]:
        if not self.settings.where:
            return set(ids)
        return {id_ for id_, company in companies.read(self.database, ids).items() if self.settings.allows(company)}

    def _all_allowed(self) -> Collection[str]:
        return [company.id for company in companies.read_all(self.database) if self.settings.allows(company)]
