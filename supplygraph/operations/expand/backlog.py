"""Writing lists on a thread of its own, while others are scored."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_WAITING = 16


class Backlog:
    """Writes run in turn. None runs after one that failed, or after the backlog is closed."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[Future[Any]] = deque()

    def add(self, write: Callable[[], T]) -> Future[T]:
        """Queue a write. This waits while the backlog is full, and raises what an earlier write raised."""
        waiting = self._waiting
        while waiting and (waiting[0].done() or len(waiting) >= _MOST_WAITING):
            waiting[0].result()
            waiting.popleft()
        before = waiting[-1] if waiting else None

        def in_turn() -> T:
            if before:
                before.result()
            return write()

        waiting.append(self._thread.submit(copy_context().run, in_turn))
        return waiting[-1]

    def drain(self) -> None:
        while self._waiting:
            self._waiting.popleft().result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
