"""Companies and known edges as arrays for the cache. One is unpacked only when it is looked at."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, TypeVar, overload

import numpy as np

from supplygraph.domain.values import Company, KnownEdge
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array

T = TypeVar("T")


class _Packed(Sequence[T]):
    def __init__(self, arrays: Arrays, make: Callable[..., T]) -> None:
        self._text, self._starts, self._make = arrays["text"], arrays["starts"], make
        self._all: list[T] | None = None

    def __len__(self) -> int:
        return len(self._starts) - 1

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> list[T]: ...
    def __getitem__(self, place: int | slice) -> T | list[T]:
        if isinstance(place, slice):
            return [self[row] for row in range(len(self))[place]]
        if self._all is not None:
            return self._all[place]
        start, end = self._starts[place], self._starts[place + 1]
        return self._make(*_DECODER.decode(self._text[start:end].tobytes().decode()))

    def __iter__(self) -> Iterator[T]:
        if self._all is None:
            self._all = self[:]
        return iter(self._all)


def pack_companies(companies: Iterable[Company]) -> Arrays:
    return _pack((c.id, c.name, c.description, c.properties, c.sources, c.embedding_of, c.derived) for c in companies)


def unpack_companies(arrays: Arrays) -> Sequence[Company]:
    return _Packed(arrays, _company)


def pack_edges(edges: Iterable[KnownEdge]) -> Arrays:
    return _pack((*edge.key, edge.sources, edge.properties) for edge in edges)


def unpack_edges(arrays: Arrays) -> Sequence[KnownEdge]:
    return _Packed(arrays, _edge)


def pack_values(values: Sequence[Any]) -> Array:
    return np.frombuffer(_ENCODER.encode(values).encode(), np.uint8)


def unpack_values(array: Array) -> list[Any]:
    return list(_DECODER.decode(array.tobytes().decode()))


def _company(
    id_: str, name: str, text: str, properties: Any, sources: list[str] | None, stamp: str | None, derived: bool
) -> Company:
    return Company(id_, name, text, properties, None if sources is None else tuple(sources), stamp, derived)


def _edge(source: str, target: str, kind: str, sources: list[str], properties: Any) -> KnownEdge:
    return KnownEdge(source, target, kind, tuple(sources), properties)


def _pack(rows: Iterable[tuple[Any, ...]]) -> Arrays:
    text, starts = bytearray(), [0]
    for row in rows:
        text += _ENCODER.encode(row).encode()
        starts.append(len(text))
    return {"text": np.frombuffer(text, np.uint8), "starts": np.array(starts)}


def _tagged(value: object) -> Any:
    """Conditions tell dates from text. Of any other value they see only its text."""
    return {"\0": value.isoformat()} if isinstance(value, date) else [str(value)]


def _untagged(found: dict[str, Any]) -> Any:
    if (text := found.get("\0")) is None:
        return found
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


_ENCODER, _DECODER = json.JSONEncoder(default=_tagged), json.JSONDecoder(object_hook=_untagged)
