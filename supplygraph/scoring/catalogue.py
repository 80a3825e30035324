"""The companies that can be scored, and the only mapping between their ids and row numbers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array, unit

T = TypeVar("T")
NO_ROW = -1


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
        """The places in this block of the queries that are in the catalogue."""
        return np.flatnonzero(self.rows != NO_ROW)


class Catalogue:
    """Companies in order of id, so that ties by row are ties by id. No description means a zero vector."""

    def __init__(self, companies: Sequence[Company], vectors: Array, encoder: str = "") -> None:
        self.encoder = encoder
        order = sorted(range(len(companies)), key=lambda row: companies[row].id)
        self.companies = [companies[row] for row in order]
        self.ids = [company.id for company in self.companies]
        self.names = [company.name for company in self.companies]
        self.row_of = {id_: row for row, id_ in enumerate(self.ids)}
        self.vectors = unit(vectors[order])
        self.described: Array = np.any(self.vectors, axis=1)
        self._derived: dict[Hashable, tuple[Hashable, Any]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def text(self, row: int) -> str:
        return f"{self.names[row]} {self.companies[row].description}"

    def queries(self, rows: Array) -> Queries:
        return Queries(rows, self.vectors[rows], [self.text(row) for row in rows])

    def derived(self, key: Hashable, make: Callable[[], T], version: Hashable = None) -> T:
        """Keep what every relation and fold can share. Only its latest `version` is kept."""
        if key not in self._derived or self._derived[key][0] != version:
            self._derived[key] = version, make()
        kept: T = self._derived[key][1]
        return kept
