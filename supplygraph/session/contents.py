"""Reading the whole graph, with as few of its vectors as possible."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from supplygraph.domain.documents import EdgeKey, ReadClaim
from supplygraph.domain.encoders import DEFAULT_ENCODER, EncoderId
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.graph import bookkeeping, companies, known, vectors
from supplygraph.graph.database import Database
from supplygraph.scoring.array_cache import ArrayCache
from supplygraph.scoring.arrays import Array, unit
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session import packing
from supplygraph.session.documents import open_claims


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

    def catalogue(self, cache: ArrayCache, unsaved: Iterable[tuple[Sequence[Company], Array]] = ()) -> Catalogue:
        """Read the vectors too. `unsaved` vectors stand in for the stored ones of their companies."""
        row_of = {company.id: row for row, company in enumerate(self.companies)}
        ids, names = list(row_of), [company.name for company in self.companies]
        found = self._vectors(cache, ids)
        found[[not company.description for company in self.companies]] = 0
        for block, fresh in unsaved:
            found[[row_of[company.id] for company in block]] = unit(fresh)
        return Catalogue.ready(self.companies, ids, names, found, self.encoder.name, cache)

    def has_companies_of(self, earlier: Catalogue) -> bool:
        """Say whether the companies and their vectors are just as they were, as after an edit to edges alone."""
        same_vector_space = (earlier.encoder, earlier.vectors.shape[1]) == (self.encoder.name, self.encoder.dimensions)
        if not same_vector_space or len(earlier) != len(self.companies):
            return False
        pairs = zip(earlier.companies, self.companies, strict=True)
        # Equality alone would take 1, 1.0 and true for the same value.
        if any(then != now or repr(then.properties) != repr(now.properties) for then, now in pairs):
            return False
        if (found := self._fingerprints) is None:
            return False
        expected = [found.get(company.id) if company.description else None for company in self.companies]
        return bool(vectors.have_fingerprints(earlier.vectors, expected).all())

    @cached_property
    def _fingerprints(self) -> dict[str, float] | None:
        return vectors.fingerprints(self.database, self.encoder.dimensions)

    def _vectors(self, cache: ArrayCache, ids: list[str]) -> Array:
        """Return the vectors, reading only those whose fingerprints differ from the cached ones."""
        database, dimensions, cached = self.database, self.encoder.dimensions, cache.get("catalogue", None)
        if not cached or cached["vectors"].shape[1] != dimensions or (fingerprints := self._fingerprints) is None:
            return unit(vectors.read(database, ids, dimensions, every=True))
        row_of = {id_: row for row, id_ in enumerate(packing.unpack_values(cached["ids"]))}
        rows = np.array([row_of.get(id_, -1) for id_ in ids], dtype=np.int64)
        found = np.concatenate([cached.pop("vectors"), np.zeros((1, dimensions), np.float32)])[rows]
        changed = np.flatnonzero(~vectors.have_fingerprints(found, [fingerprints.get(id_) for id_ in ids]))
        found[changed] = unit(vectors.read(database, [ids[row] for row in changed], dimensions))
        return found
