"""The companies that can be scored, and the only mapping between their ids and row numbers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.values import Company
from supplygraph.scoring.array_cache import ArrayCache, Arrays, flattened, table_of
from supplygraph.scoring.arrays import Array, places_in, stacked_blocks, unit
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.support.hashing import stable_hash
from supplygraph.support.memo import Memo

T = TypeVar("T")
NO_ROW = -1
Describe = Callable[[Sequence[Company], Array], Any]
"""This function maps companies and their raw vectors to an array or matrix with a row for each."""


@dataclass(frozen=True)
class Queries:
    """A block of companies to find targets for. A text from outside the catalogue has row `NO_ROW`."""

    rows: Array
    vectors: Array
    texts: Sequence[str]

    @classmethod
    def of_text(cls, text: str, vector: Array) -> Queries:
        return cls(np.array([NO_ROW]), unit(vector[None, :]), [text])

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def members(self) -> Array:
        """Return the positions in this block of the queries that are in the catalogue."""
        return np.flatnonzero(self.rows != NO_ROW)


class Catalogue:
    """Companies are sorted by id, so ties by row are ties by id. One with no description has a zero vector."""

    def __init__(self, companies: Sequence[Company], vectors: Array, encoder: str = "") -> None:
        order = sorted(range(len(companies)), key=lambda row: companies[row].id)
        ordered = [companies[row] for row in order]
        ids, names = [c.id for c in ordered], [c.name for c in ordered]
        self._set_contents(ordered, ids, names, unit(vectors[order]), encoder, ArrayCache())

    @classmethod
    def ready(
        cls,
        companies: Sequence[Company],
        ids: list[str],
        names: list[str],
        vectors: Array,
        encoder: str,
        cache: ArrayCache,
    ) -> Catalogue:
        """Wrap companies that are already sorted and have unit vectors, without unpacking any of them."""
        catalogue = cls.__new__(cls)
        catalogue._set_contents(companies, ids, names, vectors, encoder, cache)
        return catalogue

    def _set_contents(
        self,
        companies: Sequence[Company],
        ids: list[str],
        names: list[str],
        vectors: Array,
        encoder: str,
        cache: ArrayCache,
    ) -> None:
        self.companies, self.ids, self.names, self.vectors = companies, ids, names, vectors
        self.encoder, self.cache = encoder, cache
        self.row_of = {id_: row for row, id_ in enumerate(ids)}
        self.described: Array = np.any(vectors, axis=1)
        self._derived = Memo()

    def __len__(self) -> int:
        return len(self.ids)

    def text(self, row: int) -> str:
        return f"{self.names[row]} {self.companies[row].description}"

    def queries(self, rows: Array) -> Queries:
        return Queries(rows, self.vectors[rows], [self.text(row) for row in rows])

    @cached_property
    def placeholders(self) -> Array:
        """Say for each company whether its name, such as "REDACTED", only stands in for others."""
        return self._marked("placeholders", lambda company: is_placeholder(company.name))

    @cached_property
    def has_description(self) -> Array:
        """Say for each company whether somebody has described it."""
        return self._marked("has description", lambda company: bool(company.stated_description))

    def _marked(self, name: str, test: Callable[[Company], bool]) -> Array:
        return np.asarray(self.by_company(name, lambda companies, _: np.array(list(map(test, companies)), dtype=bool)))

    @cached_property
    def checksums(self) -> Array:
        """Return a number for each company that changes with anything a scorer can see of it."""
        texts = (
            repr((c.id, c.name, c.description, sorted(c.properties.items()), c.sources, self.encoder))
            for c in self.companies
        )
        both = zip(texts, self.vectors, strict=True)
        return np.array([stable_hash(text.encode() + vector.tobytes()) for text, vector in both], dtype=np.int64)

    @cached_property
    def version(self) -> int:
        return stable_hash(self.checksums.tobytes())

    def mean_vector(self) -> Array:
        """Return the mean of the companies' vectors, shrunk towards zero where there are few of them."""
        return np.asarray(self.vectors.sum(axis=0, dtype=np.float64) / (self.described.sum() + 20), np.float32)

    def derived(self, name: str, make: Callable[[], T], version: Hashable = None) -> T:
        """Cache a value that relations, folds and threads share. Only its latest `version` is kept."""
        return self._derived.get(name, make, version)

    def by_company(self, name: str, describe: Describe, version: Hashable = None) -> Any:
        """Cache a table with one independent row per company, also on disk. Only changed rows are recomputed."""

        def make() -> Any:
            cached = self.cache.get(name, version)
            if cached and np.array_equal(cached["checksums"], self.checksums):
                return table_of(cached)
            table = (
                self._updated_table(cached, describe)
                if cached
                else _describe_all(describe, self.companies, self.vectors)
            )
            self.cache.put(name, version, flattened(table) | {"checksums": self.checksums})
            return table

        return self.derived(name, make, version)

    def has_table(self, name: str) -> bool:
        """Say whether `by_company` has this table at hand."""
        return any(key == name and table is not None for key, _, table in self._derived.items())

    def _updated_table(self, cached: Arrays, describe: Describe) -> Any:
        places, table = places_in(cached["checksums"], self.checksums), table_of(cached)
        if len(new := np.flatnonzero(places < 0)):
            places[new] = table.shape[0] + np.arange(len(new))
            parts = [table, _describe_all(describe, [self.companies[row] for row in new.tolist()], self.vectors[new])]
            table = np.concatenate(parts) if isinstance(table, np.ndarray) else sparse.vstack(parts, format="csr")
        return table[places]

    def neighbours(self, name: str, make: Callable[[], Neighbours], version: Hashable, members: Array) -> Neighbours:
        """Cache a neighbour search among `members`, resuming from what `save_searches` wrote."""

        def resumed() -> Neighbours:
            search = make()
            # Between questions the saved lists stay in memory, as each verdict can change the members.
            read, saved = partial(self.cache.get, name, version), (version, self.cache.saved_at(name))
            if found := read() if search.bulk else self.derived(f"saved {name}", read, saved):
                search.resume(found, found["checksums"], self.checksums)
            return search

        return self.derived(name, resumed, (version, stable_hash(members.tobytes())))

    def save_searches(self) -> None:
        for name, version, search in self._derived.items():
            if isinstance(search, Neighbours) and (found := search.unsaved()):
                self.cache.put(name, version[0], found | {"checksums": self.checksums})


def _describe_all(describe: Describe, companies: Sequence[Company], vectors: Array) -> Any:
    unpacked = list(companies)
    return stacked_blocks(np.arange(len(unpacked)), lambda rows: describe([unpacked[r] for r in rows], vectors[rows]))
