"""A small cache in memory that threads can share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class _Entry:
    version: Hashable
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: bool = False
    value: Any = None


class Memo:
    """Keeps the `size` values that were used most recently, each in only its latest version."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], T], version: Hashable = None) -> T:
        """Return the kept value, or make it. Threads that want the same one wait for the first, and no others do."""
        with self._lock:
            entry = self._entries.pop(key, None)
            if entry is None or entry.version != version:
                entry = _Entry(version)
            self._entries[key] = entry
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with entry.lock:
            if not entry.made:
                entry.value, entry.made = make(), True
        value: T = entry.value
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
