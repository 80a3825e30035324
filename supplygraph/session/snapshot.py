"""The whole graph in memory, and the scoring task that some settings make of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from supplygraph.analysis.groups import Groups
from supplygraph.domain.documents import EdgeKey, ReadClaim
from supplygraph.domain.encoders import DEFAULT_ENCODER, EncoderId
from supplygraph.domain.relations import OWNERSHIP_TYPES, Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge, not_overruled
from supplygraph.graph import bookkeeping, companies, journal, known, vectors
from supplygraph.graph.database import Database
from supplygraph.graph.journal import Touched
from supplygraph.graph.version import Version, touched_since
from supplygraph.scoring.array_cache import ArrayCache
from supplygraph.scoring.arrays import Array, Pairs, Sparse, unit
from supplygraph.scoring.base import NO_GROUP, Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import COLUMNS, Labels
from supplygraph.session import packing
from supplygraph.session.documents import claims_and_pairs, open_claims
from supplygraph.session.patching import with_companies, with_edges
from supplygraph.session.session import Session
from supplygraph.support.memo import Memo

_INFERRERS_KEPT = 12


@dataclass(frozen=True)
class Contents:
    """The companies and known edges without the vectors, which are most of the reading and not always needed."""

    database: Database
    companies: list[Company]
    edges: list[KnownEdge]
    encoder: EncoderId
    claims: Mapping[EdgeKey, ReadClaim]

    @classmethod
    def read(cls, database: Database) -> Contents:
        encoder = bookkeeping.encoder(database) or DEFAULT_ENCODER
        return cls(database, companies.read_all(database), known.read_all(database), encoder, open_claims(database))

    def snapshot(self, cache: ArrayCache, unsaved: Iterable[tuple[Sequence[Company], Array]] = ()) -> Snapshot:
        """Read the vectors too. `unsaved` vectors stand in for the stored ones of their companies."""
        row_of = {company.id: row for row, company in enumerate(self.companies)}
        ids, names = list(row_of), [company.name for company in self.companies]
        found = self._vectors(cache, ids)
        found[[not company.description for company in self.companies]] = 0
        for block, fresh in unsaved:
            found[[row_of[company.id] for company in block]] = unit(fresh)
        snapshot = Snapshot(Catalogue.ready(self.companies, ids, names, found, self.encoder.name, cache), self.edges)
        snapshot.claims = self.claims
        return snapshot

    def _vectors(self, cache: ArrayCache, ids: list[str]) -> Array:
        """Return the vectors, reading only those whose fingerprints differ from the cached ones."""
        database, dimensions, cached = self.database, self.encoder.dimensions, cache.get("catalogue", None)
        if (
            not cached
            or cached["vectors"].shape[1] != dimensions
            or (fingerprints := vectors.fingerprints(database, dimensions)) is None
        ):
            return unit(vectors.read(database, ids, dimensions, every=True))
        row_of = {id_: row for row, id_ in enumerate(packing.unpack_values(cached["ids"]))}
        rows = np.array([row_of.get(id_, -1) for id_ in ids], dtype=np.int64)
        found = np.concatenate([cached.pop("vectors"), np.zeros((1, dimensions), np.float32)])[rows]
        changed = np.flatnonzero(~vectors.have_fingerprints(found, [fingerprints.get(id_) for id_ in ids]))
        found[changed] = unit(vectors.read(database, [ids[row] for row in changed], dimensions))
        return found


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
    def of(cls, session: Session) -> Snapshot:
        """Return the session's snapshot. An operation takes it once, so that its whole answer is from one moment."""

        def read(version: Version, latest: tuple[Snapshot, Touched] | None) -> Snapshot:
            database, cache = session.graph(), session.cache
            earlier = latest or cls._from_cache(database, cache, version)
            snapshot = earlier[0]._changed(database, earlier[1]) if earlier else Contents.read(database).snapshot(cache)
            snapshot.version, snapshot._saved = version, earlier[0]._saved if earlier else None
            if not earlier or earlier[1].companies:
                snapshot.save_catalogue()
            if not earlier or earlier[1].companies or snapshot._is_far_from_saved(version):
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
