"""Companies and known edges as arrays for the cache. One is unpacked only when it is looked at."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from itertools import pairwise
from typing import Any, TypeVar, overload

import numpy as np

from supplygraph.domain.values import Company, KnownEdge
from supplygraph.scoring.array_cache import Arrays
from supplygraph.scoring.arrays import Array

T = TypeVar("T")


class _Lazy(Sequence[T]):
    """A sequence that fetches each item when it is asked for."""

    @abstractmethod
    def _item(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> list[T]: ...
    def __getitem__(self, place: int | slice) -> T | list[T]:
        if isinstance(place, slice):
            return [self._item(row) for row in range(len(self))[place]]
        return self._item(place)


class _Packed(_Lazy[T]):
    def __init__(self, arrays: Arrays, make: Callable[..., T]) -> None:
        self._text, self._starts, self._make = arrays["text"], arrays["starts"], make
        self._all: list[T] | None = None

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _item(self, place: int) -> T:
        if self._all is not None:
            return self._all[place]
        start, end = self._starts[place], self._starts[place + 1]
        return self._make(*_DECODER.decode(self._text[start:end].tobytes().decode()))

    def __iter__(self) -> Iterator[T]:
        if self._all is None:
            self._all = self[:]
        return iter(self._all)

    def texts(self) -> list[bytes]:
        whole = self._text.tobytes()
        return [whole[start:end] for start, end in pairwise(self._starts.tolist())]


class Spliced(_Lazy[T]):
    """Items of a long sequence and of a few more, in a given order. None is unpacked until it is looked at."""

    def __init__(self, long: Sequence[T], more: Sequence[T], places: Array) -> None:
        """A place is one in `long` or, counting on from its end, in `more`."""
        if isinstance(long, Spliced):  # so that a series of changes does not nest
            first_new = len(long.long) + len(long.more)
            places = np.concatenate([long.places, first_new + np.arange(len(more))])[places]
            more = [*long.more, *more]
            long = long.long
        self.long: Sequence[T] = long
        self.more: Sequence[T] = more
        self.places: Array = places

    def __len__(self) -> int:
        return len(self.places)

    def _item(self, place: int) -> T:
        found = int(self.places[place])
        return self.long[found] if found < len(self.long) else self.more[found - len(self.long)]

    def __iter__(self) -> Iterator[T]:
        return map([*self.long, *self.more].__getitem__, self.places.tolist())


def pack_companies(companies: Sequence[Company]) -> Arrays:
    return _pack(companies, lambda c: (c.id, c.name, c.description, c.properties, c.sources, c.embedding_of, c.derived))


def unpack_companies(arrays: Arrays) -> Sequence[Company]:
    return _Packed(arrays, _company)


def pack_edges(edges: Sequence[KnownEdge]) -> Arrays:
    return _pack(edges, lambda edge: (*edge.key, edge.sources, edge.properties))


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


def _pack(items: Sequence[T], fields: Callable[[T], tuple[Any, ...]]) -> Arrays:
    """Items that are still packed are copied as they are."""
    texts = _texts(items, fields)
    return {"text": np.frombuffer(b"".join(texts), np.uint8), "starts": np.cumsum([0, *map(len, texts)])}


def _texts(items: Sequence[T], fields: Callable[[T], tuple[Any, ...]]) -> list[bytes]:
    if isinstance(items, Spliced):
        both = _texts(items.long, fields) + _texts(items.more, fields)
        return [both[place] for place in items.places.tolist()]
    return items.texts() if isinstance(items, _Packed) else [_ENCODER.encode(fields(item)).encode() for item in items]


def _tagged(value: object) -> Any:
    """Conditions tell dates from text. Of any other value they see only its text."""
    return {"\0": value.isoformat()} if isinstance(value, date) else [str(value)]


def _untagged(found: dict[str, Any]) -> Any:
    if (text := found.get("\0")) is None:
        return found
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


_ENCODER, _DECODER = json.JSONEncoder(default=_tagged), json.JSONDecoder(object_hook=_untagged)
