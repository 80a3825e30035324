"""The status of every claim after a run, and the differences that lead back from there to earlier runs."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from supplygraph.domain.relations import Claim, Relation, claim

Array = NDArray[Any]

# These numbers are stored in checkpoints, so they never change.
_CODES = {Relation.CUSTOMERS: 0, Relation.SUPPLIERS: 1, Relation.COMPETITORS: 2}
_RELATIONS = {code: relation for relation, code in _CODES.items()}
ABSENT, TRUE, FALSE = 0, 1, 2
LISTED = {relation: 4 << code for relation, code in _CODES.items()}
"""An inferred claim's status has a bit for each relation on whose lists it stands."""
INFERRED = sum(LISTED.values())
_ROW_BITS = 28


class ClaimStatus(NamedTuple):
    status: int
    confidence: float
    first_seen: int
    """In seconds since 1970."""


class Claims(NamedTuple):
    """Claims as parallel arrays in order of key. A key packs a relation and two places in `ids`, which is sorted."""

    ids: list[str]
    names: list[str]
    key: Array
    status: Array
    confidence: Array
    first_seen: Array

    @classmethod
    def of(cls, ids: list[str], names: list[str], parts: Sequence[tuple[Array, Any, Any, Any]]) -> Claims:
        """Join parts of (keys, status, confidence, first_seen). True outranks false, and both outrank inferred."""
        columns = zip(*(np.broadcast_arrays(*part) for part in parts), strict=True)
        kinds = np.int64, np.uint8, np.float32, np.int64
        key, status, confidence, seen = (
            np.concatenate(column).astype(k) for column, k in zip(columns, kinds, strict=True)
        )
        order = np.argsort(key, kind="stable")
        starts = np.flatnonzero(np.diff(key[order], prepend=-1))
        status, confidence, seen = (
            how.reduceat(column[order], starts)
            for how, column in ((np.bitwise_or, status), (np.maximum, confidence), (np.minimum, seen))
        )
        status = np.where(status & TRUE, TRUE, np.where(status & FALSE, FALSE, status)).astype(np.uint8)
        return cls(ids, names, key[order][starts], status, confidence, seen)

    def where(self, keep: Array) -> Claims:
        return Claims(self.ids, self.names, *(column[keep] for column in self[2:]))

    def among(self, ids: list[str], names: list[str]) -> Claims:
        """Renumber the keys for another list of companies, dropping the claims of those that it lacks."""
        if ids == self.ids:
            return self._replace(names=names)
        row_of = {id_: row for row, id_ in enumerate(ids)}
        rows = np.array([row_of.get(id_, -1) for id_ in self.ids], dtype=np.int64)
        kind, first, second = _parts(self.key)
        moved = self._replace(ids=ids, names=names, key=_key(kind, rows[first], rows[second]))
        return moved.where((rows[first] >= 0) & (rows[second] >= 0))

    def at(self, key: Array) -> Claims:
        """Return the claims with these keys. One that is missing has the status `ABSENT`."""
        places = np.searchsorted(self.key, key)
        there = np.append(self.key, -1)[places] == key
        return Claims(
            self.ids,
            self.names,
            key,
            *(np.append(column, 0)[places].astype(column.dtype) * there for column in self[3:]),
        )

    def back_from(self, later: Claims) -> tuple[Claims, Claims]:
        """Return the claims that differ later, as they stood and as they stand. A new rank is no difference."""
        name_of = dict(zip(self.ids, self.names, strict=True)) | dict(zip(later.ids, later.names, strict=True))
        ids = sorted(name_of)
        before, after = (side.among(ids, [name_of[id_] for id_ in ids]) for side in (self, later))
        key = np.sort(np.concatenate([before.key, after.key]), kind="stable")
        before, after = (side.at(key[np.diff(key, prepend=-1) > 0]) for side in (before, after))
        changed = (before.status & ~np.uint8(INFERRED)) != (after.status & ~np.uint8(INFERRED))
        changed |= (before.status == ABSENT) != (after.status == ABSENT)
        return before.where(changed).compact(), after.where(changed).compact()

    def compact(self) -> Claims:
        rows = np.unique(np.concatenate(_parts(self.key)[1:])).tolist()
        return self.among([self.ids[row] for row in rows], [self.names[row] for row in rows])

    def touching(self, ids: set[str]) -> Claims:
        chosen, (_, first, second) = np.array([id_ in ids for id_ in self.ids], dtype=bool), _parts(self.key)
        return self.where(chosen[first] | chosen[second])

    def statuses(self, wanted: Sequence[Claim]) -> list[ClaimStatus]:
        row_of = {id_: row for row, id_ in enumerate(self.ids)}
        cells = [(_CODES[Relation(relation)], row_of.get(a, -1), row_of.get(b, -1)) for relation, a, b in wanted]
        kind, first, second = np.array(cells, np.int64).reshape(-1, 3).T
        found = self.at(np.where((first < 0) | (second < 0), -2, _key(kind, first, second)))
        return list(map(ClaimStatus, *(column.tolist() for column in found[3:])))

    def items(self) -> Iterator[tuple[Claim, ClaimStatus]]:
        for kind, first, second, *status in zip(
            *(column.tolist() for column in (*_parts(self.key), *self[3:])), strict=True
        ):
            yield (_RELATIONS[kind], self.ids[first], self.ids[second]), ClaimStatus(*status)

    def to_bytes(self) -> bytes:
        buffer, companies = io.BytesIO(), np.frombuffer(json.dumps([self.ids, self.names]).encode(), np.uint8)
        columns = np.diff(self.key, prepend=0), self.status, self.confidence, self.first_seen
        np.savez_compressed(buffer, companies, *columns, allow_pickle=False)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Claims:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            companies, steps, status, confidence, first_seen = (archive[f"arr_{place}"] for place in range(5))
        ids, names = json.loads(companies.tobytes())
        return cls(ids, names, np.cumsum(steps), status=status, confidence=confidence, first_seen=first_seen)


def keys(relation: Relation, company: Array, target: Array) -> Array:
    """Return keys for pairs of rows. Both spellings of a claim get the same one."""
    spelling, first, _ = claim(relation, "0", "1")
    if relation.symmetric:
        company, target = np.minimum(company, target), np.maximum(company, target)
    return _key(_CODES[Relation(spelling)], *((company, target) if first == "0" else (target, company)))


def _key(kind: Any, first: Array, second: Array) -> Array:
    return np.asarray(((np.int64(kind) << _ROW_BITS | first.astype(np.int64)) << _ROW_BITS) | second)


def _parts(key: Array) -> tuple[Array, Array, Array]:
    rows = (1 << _ROW_BITS) - 1
    return key >> 2 * _ROW_BITS, key >> _ROW_BITS & rows, key & rows
