"""The queue of jobs. They take turns in one worker process, and a page or a program asks how each is doing."""

from __future__ import annotations

import pickle
import secrets
import subprocess
import sys
import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any, cast

from supplygraph.session.session import Session
from supplygraph.web.worker import Failure, Order

WAITING, RUNNING, DONE, FAILED, CANCELLED = "waiting", "running", "done", "failed", "cancelled"
_KEPT = 200
_START = "from supplygraph.web.worker import main; main()"


@dataclass(eq=False)
class Job:
    id: str
    title: str
    order: Order
    state: str = WAITING
    progress: tuple[str, int, int] = ("", 0, 0)
    """This is what it is doing, with how many items are done, and of how many."""
    results: dict[str, Any] = field(default_factory=dict)
    """This has the result of each step that has succeeded, by the name of its operation."""
    warnings: list[str] = field(default_factory=list)
    failure: Failure | None = None
    form: dict[str, list[str]] | None = None
    """If it checks files before they are loaded, this is what the person had chosen."""
    ended: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self, session: Session) -> None:
        self._place = session.server.home, session.remote
        self._turns, self._lock = ThreadPoolExecutor(1), threading.RLock()
        self._jobs: OrderedDict[str, Job] = OrderedDict()
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, title: str, order: Order, key: str | None = None) -> Job:
        """Queue a job. A form that is sent twice has one `key`, and so gives one job."""
        with self._lock:
            if (id_ := key or secrets.token_hex(12)) not in self._jobs:
                self._jobs[id_] = Job(id_, title, order)
                self._turns.submit(self._run, self._jobs[id_])
            for old in [job for job in self._jobs.values() if job.ended.is_set()][:-_KEPT]:
                del self._jobs[old.id]
            return self._jobs[id_]

    def get(self, id_: str) -> Job | None:
        return self._jobs.get(id_)

    def latest(self) -> list[Job]:
        with self._lock:
            return list(reversed(self._jobs.values()))

    def cancel(self, job: Job) -> None:
        """A job that must finish can be cancelled only while it waits."""
        with self._lock:
            if job.state == WAITING:
                self._end(job, Failure("It was cancelled.", cancelled=True))
            elif job.state == RUNNING and not job.order.must_finish:
                self._send("cancel")

    def close(self) -> None:
        """Finish the jobs that bring or change data, and cancel the others."""
        for job in self.latest():
            if not job.order.must_finish:
                self.cancel(job)
        self._turns.shutdown()
        if self._process:
            self._process.communicate()

    def _run(self, job: Job) -> None:
        with self._lock:
            if job.ended.is_set():
                return
            if self._process is None or self._process.poll() is not None:
                # In a session of its own, so that Ctrl-C reaches only the server, which then decides.
                command, pipe = [sys.executable, "-c", _START], subprocess.PIPE
                self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
                self._send(self._place)
            job.state, reports = RUNNING, cast(IO[bytes], self._process.stdout)
            self._send(job.order)
        try:
            while (report := pickle.load(reports))[0] != "ended":
                if report[0] == "progress":
                    job.progress = report[1]
                else:
                    operation, result, warnings = report[1]
                    job.results[operation] = result
                    job.warnings = list(dict.fromkeys([*job.warnings, *warnings]))
            self._end(job, report[1])
        except (EOFError, pickle.UnpicklingError):
            self._process.wait()
            self._end(job, Failure("The job was killed, perhaps for lack of memory. Running it again does the rest."))

    def _send(self, message: object) -> None:
        if self._process and self._process.stdin:
            with suppress(BrokenPipeError):  # reading its reports will show that it has died
                self._process.stdin.write(pickle.dumps(message))
                self._process.stdin.flush()

    def _end(self, job: Job, failure: Failure | None) -> None:
        with self._lock:
            job.failure, job.state = failure, DONE if failure is None else CANCELLED if failure.cancelled else FAILED
            job.ended.set()
