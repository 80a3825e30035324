"""The whole graph in memory, and the scoring task that some settings make of it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from supplygraph.analysis.groups import Groups
from supplygraph.domain.documents import EdgeKey, ReadClaim
from supplygraph.domain.relations import OWNERSHIP_TYPES, Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge, not_overruled
from supplygraph.graph import journal, known
from supplygraph.graph.database import Database
from supplygraph.graph.journal import Touched
from supplygraph.graph.version import Version, touched_since
from supplygraph.scoring.array_cache import ArrayCache
from supplygraph.scoring.arrays import Array, Pairs, Sparse
from supplygraph.scoring.base import NO_GROUP, Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import COLUMNS, Labels
from supplygraph.session import packing
from supplygraph.session.contents import Contents
from supplygraph.session.documents import claims_and_pairs
from supplygraph.session.patching import with_companies, with_edges
from supplygraph.session.session import Session
from supplygraph.support.memo import Memo

_INFERRERS_KEPT = 12


class Snapshot:
    def __init__(self, catalogue: Catalogue, edges: Sequence[KnownEdge], labels: Labels | None = None) -> None:
        """If `labels` are given, the edges must be exactly those that they were made of."""
        row_of = catalogue.row_of
        self.ownership: Sequence[KnownEdge] = ()
        """These are kept apart from `edges`, so that no scorer takes them for trade."""
        if labels is None:  # the edges were read a moment apart from the companies
            edges = [edge for edge in not_overruled(edges) if edge.source in row_of and edge.target in row_of]
            self.ownership = [edge for edge in edges if edge.type in OWNERSHIP_TYPES]
            edges = [edge for edge in edges if edge.type not in OWNERSHIP_TYPES]
        self.catalogue, self.edges, self.labels = catalogue, edges, labels or Labels.of(edges, row_of)
        self.version: Hashable = None
        self.claims: Mapping[EdgeKey, ReadClaim] = {}
        """These were read in documents, and are still open."""
        self._named_in_documents: frozenset[tuple[str, str]] | None = None
        self._saved: Version | None = None
        self.inferrers, self.derived = Memo(_INFERRERS_KEPT), Memo()

    def save_catalogue(self) -> None:
        catalogue = self.catalogue
        texts = {"ids": catalogue.ids, "names": catalogue.names, "encoder": [catalogue.encoder]}
        arrays = {name: packing.pack_values(values) for name, values in texts.items()}
        arrays |= packing.pack_companies(catalogue.companies) | {
            "vectors": catalogue.vectors,
            "checksums": catalogue.checksums,
        }
        catalogue.cache.put("catalogue", None, arrays)

    @classmethod
    def of_contents(cls, contents: Contents, catalogue: Catalogue) -> Snapshot:
        snapshot = cls(catalogue, contents.edges)
        snapshot.claims = contents.claims
        return snapshot

    @classmethod
    def of(cls, session: Session) -> Snapshot:
        """Return the session's snapshot. An operation takes it once, so that its whole answer is from one moment."""

        def read(version: Version, latest: Snapshot | None, touched: Touched | None) -> Snapshot:
            database, cache = session.graph(), session.cache
            if not touched:
                latest, touched = cls._from_cache(database, cache, version) or (latest, None)
            if latest and touched:
                snapshot = latest._changed(database, touched)
            else:
                contents = Contents.read(database)
                # With the same catalogue, all that has been worked out from it stays.
                same = latest.catalogue if latest and contents.has_companies_of(latest.catalogue) else None
                snapshot = cls.of_contents(contents, same or contents.catalogue(cache))
            snapshot.version = version
            if not latest or snapshot.catalogue is not latest.catalogue or not cache.saved_at("catalogue"):
                snapshot.save_catalogue()
            elif touched:
                snapshot._saved = latest._saved
            if snapshot._is_far_from_saved(version):
                snapshot._save_edges(version)
            return snapshot

        return session.kept_up("snapshot", read)

    def _changed(self, database: Database, touched: Touched) -> Snapshot:
        """Return the snapshot that a fresh read would give, reading only what has been touched."""
        catalogue, rows = with_companies(self.catalogue, database, touched.companies)
        between = not_overruled(known.between(database, touched.pairs)) if touched.pairs else []
        between = [edge for edge in between if edge.source in catalogue.row_of and edge.target in catalogue.row_of]
        trade = [edge for edge in between if edge.type not in OWNERSHIP_TYPES]
        changed = Snapshot(
            catalogue, *with_edges(self.edges, self.labels, rows, catalogue.row_of, touched.pairs, trade)
        )
        kept = (edge for edge in self.ownership if (min(edge.key[:2]), max(edge.key[:2])) not in touched.pairs)
        changed.ownership = sorted(
            [*kept, *(edge for edge in between if edge.type in OWNERSHIP_TYPES)], key=lambda edge: edge.key
        )
        # A verdict can open or settle only the claims about its own pair.
        named = self._named_in_documents
        stands = touched.only_verdicts and named is not None and named.isdisjoint(touched.pairs)
        changed.claims, changed._named_in_documents = (self.claims, named) if stands else claims_and_pairs(database)
        return changed

    def _is_far_from_saved(self, version: Version) -> bool:
        """Another process catches up from the saved edges through the journal, which is only so long."""
        return self._saved is None or version.own - self._saved.own > journal.LENGTH // 2

    def _save_edges(self, version: Version) -> None:
        about = {"catalogue": np.array(self.catalogue.version), "version": packing.pack_values(version)}
        self.catalogue.cache.put("edges", None, packing.pack_edges(self.edges) | self.labels.columns | about)
        self._saved = version

    @classmethod
    def _from_cache(cls, database: Database, cache: ArrayCache, now: Version) -> tuple[Snapshot, Touched] | None:
        """Return the snapshot that was saved last and what has changed since, if that can be told."""
        if not (edges := cache.get("edges", None)):
            return None
        saved = Version(*packing.unpack_values(edges["version"]))
        if not (touched := touched_since(database, saved, now)) or not (cached := cache.get("catalogue", None)):
            return None
        ids, names, (encoder,) = (packing.unpack_values(cached[name]) for name in ("ids", "names", "encoder"))
        catalogue = Catalogue.ready(packing.unpack_companies(cached), ids, names, cached["vectors"], encoder, cache)
        catalogue.checksums = cached["checksums"]
        if catalogue.version != edges["catalogue"]:
            return None
        snapshot = cls(catalogue, packing.unpack_edges(edges), Labels(len(ids), *(edges[name] for name in COLUMNS)))
        snapshot.ownership, snapshot._saved = not_overruled(known.ownership(database)), saved
        return snapshot, touched

    def task(self, relation: Relation, settings: Settings, seed: int = 0, hidden: str | None = None) -> Task:
        """Return what a scorer needs for one relation. `hidden` is a company whose edges are left out."""
        chosen = settings.sources, settings.where_edge
        labels, row_of = self.derived.get("evidence", lambda: self._evidence(settings), chosen), self.catalogue.row_of
        if hidden is not None and hidden in row_of:
            labels = labels.without(np.array([row_of[hidden]]))
        allowed, placeholders = self.allowed(settings), self.catalogue.placeholders
        if placeholders.any():
            allowed = ~placeholders if allowed is None else allowed & ~placeholders
        task = Task(self.catalogue, labels, relation, settings.l1, settings.l2, settings.inverses, allowed, seed)
        return replace(
            task, signal_columns=settings.signal_columns, ignored_columns=settings.ignore_columns, groups=self.groups
        )

    def _evidence(self, settings: Settings) -> Labels:
        """Return the edges that scorers may use. Two buyers of "REDACTED" do not share a supplier, so not those."""
        labels = self.labels
        if settings.sources or settings.where_edge:
            labels = labels.keep(np.array([settings.uses(edge) for edge in self.edges], dtype=bool))
        return labels.without(np.flatnonzero(self.catalogue.placeholders))

    def read_pairs(self, relation: Relation) -> Pairs:
        """Return the companies and targets of one relation's open claims."""
        row_of = self.catalogue.row_of
        ends = [
            (row_of[a], row_of[b])
            for a, b, kind in self.claims
            if kind == relation.inferred and a in row_of and b in row_of
        ]
        company, target = np.array(ends, np.int64).reshape(-1, 2).T
        return Pairs(company, target, np.ones(len(ends), np.float32))

    def never_scored(self, relation: Relation) -> Sparse:
        """Return the pairs that no list offers: settled ones, those that a document claims, and rivals in one group."""
        size = len(self.catalogue)
        barred = self.labels.settled(relation) + self.read_pairs(relation).matrix((size, size))
        if relation is not Relation.COMPETITORS or not self.ownership:
            return barred
        rows = np.flatnonzero(self.groups != NO_GROUP)
        members = Pairs(rows, self.groups[rows], np.ones(len(rows), np.float32)).matrix((size, size))
        return barred + members @ members.T

    @cached_property
    def groups(self) -> Array:
        """Return for each company the row of its known group's top, or `NO_GROUP`."""
        row_of, found = self.catalogue.row_of, np.full(len(self.catalogue), NO_GROUP)
        for members in Groups(edge for edge in self.ownership if row_of.keys() >= {edge.source, edge.target}).all():
            found[[row_of[id_] for id_ in members]] = row_of[members[0]]
        return found

    def allowed(self, settings: Settings) -> Array | None:
        """Say which companies pass the conditions on targets. Return None if there is no condition."""

        def check() -> Array:
            return np.array([settings.allows(company) for company in self.catalogue.companies], dtype=bool)

        return self.catalogue.derived("allowed", check, settings.where) if settings.where else None
