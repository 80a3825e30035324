"""Known edges as arrays, and the matrices that each relation reads from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from supplygraph.domain.relations import KNOWN_TYPES, POSITIVE_TYPES, REVIEW, UNRELATED, Relation, mostly_inverse
from supplygraph.domain.values import KnownEdge
from supplygraph.scoring.arrays import Array, Pairs, Sparse
from supplygraph.support.memo import Memo

COLUMNS = ("source", "target", "kind", "origin", "verdict")
_CODE = {name: code for code, name in enumerate(KNOWN_TYPES)}


@dataclass(frozen=True)
class Labels:
    """Known edges, as parallel arrays. Each matrix made from them has a 1 at `[company, target]`.

    A claim has two spellings: "a SUPPLIES b" and its inverse, "b CONSUMES a".
    """

    size: int
    source: Array
    target: Array
    kind: Array
    origin: Array
    """This numbers the first source of each edge."""
    verdict: Array
    """This marks the edges that a person gave as a verdict."""

    @classmethod
    def of(cls, edges: Iterable[KnownEdge], row_of: Mapping[str, int]) -> Labels:
        origins: dict[tuple[str, ...], int] = {}
        table = np.array(
            [
                (
                    row_of[e.source],
                    row_of[e.target],
                    _CODE[e.type],
                    origins.setdefault(e.sources[:1], len(origins)),
                    REVIEW in e.sources,
                )
                for e in edges
            ],
            dtype=np.int64,
        ).reshape(-1, 5)
        return cls(len(row_of), *table.T.copy())

    @property
    def columns(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in COLUMNS}

    @cached_property
    def derived(self) -> Memo:
        """This holds what has been worked out from these edges alone."""
        return Memo()

    def keep(self, mask: Array) -> Labels:
        return Labels(self.size, *(column[mask] for column in self.columns.values()))

    def touching(self, rows: Array) -> Array:
        chosen = np.zeros(self.size, dtype=bool)
        chosen[rows] = True
        return np.asarray(chosen[self.source] | chosen[self.target])

    def pair_keys(self) -> Array:
        """Return a number for each edge that identifies its two companies, in either order."""
        return np.asarray(np.minimum(self.source, self.target) * self.size + np.maximum(self.source, self.target))

    def of_same_pairs(self, mask: Array) -> Array:
        """Mark all edges between the companies that the edges in `mask` join."""
        return np.isin(keys := self.pair_keys(), keys[mask])

    def without(self, rows: Array) -> Labels:
        """Hide every edge that touches these companies."""
        return self.keep(~self.touching(rows))

    def of_type(self, *types: str) -> Array:
        return np.asarray(np.array([name in types for name in KNOWN_TYPES])[self.kind])

    def matrix(self, forward: Array, backward: Array | None = None) -> Sparse:
        """Build a matrix of the edges in the mask `forward` as stated, and those in `backward` reversed."""
        at, to = self.source[forward], self.target[forward]
        if backward is not None:
            at, to = np.concatenate([at, self.target[backward]]), np.concatenate([to, self.source[backward]])
        matrix = Pairs(at, to, np.ones(len(at))).matrix((self.size, self.size))
        matrix.data[:] = 1
        return matrix

    def claims(self, relation: Relation) -> Sparse:
        """Return the known partners, in both spellings. The matrix is shared, so it must not be changed."""

        def make() -> Sparse:
            return self.matrix(self.of_type(relation.known), self.of_type(relation.inverse.known))

        return self.derived.get(("claims", relation), make)

    def rejections(self, relation: Relation) -> Sparse:
        """Return the pairs judged false, in both spellings."""
        return self.matrix(
            self.of_type(relation.negative, UNRELATED), self.of_type(relation.inverse.negative, UNRELATED)
        )

    def settled(self, relation: Relation) -> Sparse:
        """Return the pairs that are known to be true or false, and so are never inferred."""
        return self.claims(relation) + self.rejections(relation)

    def spellings(self, relation: Relation) -> tuple[int, int]:
        """Count the claims stated with the relation's edge type, and those stated with its inverse's."""
        return int(self.of_type(relation.known).sum()), int(self.of_type(relation.inverse.known).sum())

    def needs_inverses(self, relation: Relation) -> bool:
        return mostly_inverse(*self.spellings(relation))

    def positives(self, relation: Relation, inverses: bool) -> Sparse:
        return self.claims(relation) if inverses else self.matrix(self.of_type(relation.known))

    def negatives(self, relation: Relation, inverses: bool) -> Sparse:
        if inverses:
            return self.rejections(relation)
        return self.matrix(self.of_type(relation.negative, UNRELATED))

    def listed(self, relation: Relation, inverses: bool | None = None) -> Sparse:
        """Return the partners that a source listed for each company, leaving out incidental inverses.

        A source that uses both spellings lists partners for chosen companies, so its inverses only show who was chosen.
        A source with one spelling is a table of pairs, and counts in both directions.
        """
        stated, inverse = self.of_type(relation.known), self.of_type(relation.inverse.known)
        if inverses is not None:
            return self.matrix(stated, inverse if inverses else None)
        origins = int(self.origin.max(initial=0)) + 1
        counts = zip(*(np.bincount(self.origin[mask], minlength=origins) for mask in (stated, inverse)), strict=True)
        table_of_pairs = np.array([mostly_inverse(*pair) for pair in counts])
        return self.matrix(stated, inverse & table_of_pairs[self.origin])

    def judged(self, relation: Relation, least: int) -> Labels:
        """Keep the verdicts, and the edges of sources that have at least `least` true and `least` false edges.

        A file of true links beside a handful of rejections is not a fair sample of judgements.
        """
        true = self.of_type(relation.known, relation.inverse.known)
        false = self.of_type(relation.negative, relation.inverse.negative, UNRELATED)
        origins = int(self.origin.max(initial=0)) + 1
        counts = (np.bincount(self.origin[mask & (self.verdict == 0)], minlength=origins) for mask in (true, false))
        return self.keep((np.minimum(*counts) >= least)[self.origin] | (self.verdict > 0))

    def any_positive(self) -> Array:
        return self.of_type(*POSITIVE_TYPES)


def without_self_links(matrix: Sparse) -> Sparse:
    if not matrix.diagonal().any():
        return matrix
    cells = matrix.tocoo()
    return Pairs(cells.row, cells.col, cells.data).where(cells.row != cells.col).matrix(matrix.shape)


def degrees(matrix: Sparse) -> Array:
    return np.asarray(np.diff(matrix.indptr))
