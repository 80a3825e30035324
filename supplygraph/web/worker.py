"""The process that runs the workbench's jobs, one after another, so that none of them slows its pages.

It reads orders from standard input and writes reports to standard output, both pickled. Only its parent has those.
"""

from __future__ import annotations

import os
import pickle
import queue
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from supplygraph.dispatch import execute, remote
from supplygraph.session.session import Session
from supplygraph.support.context import Advance, Context
from supplygraph.support.errors import CancelledError, LeaseError, SupplyGraphError

_PROGRESS_SECONDS = 0.2


class Step(NamedTuple):
    operation: str
    given: dict[str, Any]
    optional: bool = False
    """If this is set, the job goes on when the step fails."""
    agreed: str = ""
    """The person has read this text and gone ahead, so any question that is in it has their consent."""


class Order(NamedTuple):
    steps: tuple[Step, ...]
    user: str
    spell: Callable[[str, object], str]
    files: dict[Path, Path]
    """Each uploaded file is copied to its place while the job runs."""
    must_finish: bool
    """If this is set, it is finished even when the server stops, as it would leave a source half written."""


class Failure(NamedTuple):
    message: str
    fields: tuple[str, ...] = ()
    question: str = ""
    """If the operation only lacks consent, this is what it asked."""
    cancelled: bool = False


class _Worker:
    def __init__(self) -> None:
        # Whatever a library prints must not get among the reports.
        self._reports, self._lock = os.fdopen(os.dup(1), "wb"), threading.Lock()
        os.dup2(2, 1)
        self._session = Session(*pickle.load(sys.stdin.buffer))
        self._orders: queue.Queue[tuple[Order, threading.Event] | None] = queue.Queue()

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while entry := self._orders.get():
            self._report("ended", self._carry_out(*entry))
        self._session.close()

    def _listen(self) -> None:
        order, cancelled = None, threading.Event()
        with suppress(EOFError):
            while True:
                if isinstance(message := pickle.load(sys.stdin.buffer), Order):
                    order, cancelled = message, threading.Event()
                    self._orders.put((order, cancelled))
                else:
                    cancelled.set()
        if order and not order.must_finish:
            cancelled.set()
        self._orders.put(None)

    def _carry_out(self, order: Order, cancelled: threading.Event) -> Failure | None:
        try:
            for kept, place in order.files.items():
                shutil.copy2(kept, place)
            for step in order.steps:
                failure = self._take(step, order, cancelled)
                if failure and (failure.cancelled or not step.optional):
                    return failure
            return None
        except Exception:
            traceback.print_exc()
            return Failure("The job failed unexpectedly. The server's log says why.")
        finally:
            for place in order.files.values():
                place.unlink(missing_ok=True)

    def _take(self, step: Step, order: Order, cancelled: threading.Event) -> Failure | None:
        asked: list[str] = []

        def consent(question: str) -> bool:
            asked.append(question)
            return bool(step.given.get("yes")) or question in step.agreed

        while True:
            warnings: list[str] = []
            context = Context(
                user=order.user,
                consent=consent,
                on_warning=warnings.append,
                show_progress=self._progress,
                spell=order.spell,
                cancelled=cancelled,
            )
            try:
                result = execute(self._session, remote.operations()[step.operation], step.given, context)
            except LeaseError:
                self._report("progress", ("Waiting for another job to finish", 0, 0))
            except SupplyGraphError as error:
                return Failure(str(error), error.fields, " ".join(asked), isinstance(error, CancelledError))
            else:
                self._report("result", (step.operation, result, warnings))
                return None

    @contextmanager
    def _progress(self, label: str, total: int, unit: str) -> Iterator[Advance]:
        done, shown_at = 0, 0.0

        def advance(more: int) -> None:
            nonlocal done, shown_at
            done += more
            if time.monotonic() - shown_at > _PROGRESS_SECONDS:
                shown_at = time.monotonic()
                self._report("progress", (f"{label}: {done:,} of {total:,} {unit}", done, total))

        advance(0)
        yield advance
        self._report("progress", ("", 0, 0))

    def _report(self, kind: str, content: object) -> None:
        with self._lock, suppress(BrokenPipeError):  # the server has been killed, and the job goes on
            self._reports.write(pickle.dumps((kind, content)))
            self._reports.flush()


def main() -> None:
    os.nice(10)
    _Worker().run()
