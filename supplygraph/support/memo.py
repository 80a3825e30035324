"""Lazily computed values that threads can share, in objects that are also pickled for Dask workers."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

T = TypeVar("T")


class PicklableLock(threading.Semaphore):
    def __reduce__(self) -> tuple[Any, ...]:
        return PicklableLock, ()


@dataclass
class _Entry:
    version: Hashable
    made: bool = False
    value: Any = None
    lock: PicklableLock = field(default_factory=PicklableLock)


class Memo:
    """A thread-safe cache of the most recently used keys, with one version of each."""

    def __init__(self, size: int = 256) -> None:
        self._size, self._lock = size, PicklableLock()
        self._entries: dict[Hashable, _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], T], version: Hashable = None) -> T:
        """Return the cached value, or call `make`. Only the threads that want the same value wait for it."""
        with self._lock:
            entry = self._entries.get(key)
            if entry is None or entry.version != version:
                entry = _Entry(version)
            # Replaced, never changed in place, so that `items` needs no lock.
            others = [item for item in self._entries.items() if item[0] != key]
            self._entries = dict([*others, (key, entry)][-self._size :])
        with entry.lock:
            if not entry.made:
                entry.value, entry.made = make(), True
            return cast(T, entry.value)

    def clear(self) -> None:
        with self._lock:
            self._entries = {}

    def items(self) -> list[tuple[Any, Any, Any]]:
        """Return each key with its version and its value, which is None while it is being made."""
        return [(key, entry.version, entry.value) for key, entry in self._entries.items()]
