"""What all requests share: the session, the jobs, the uploads, and the verdicts that can still be undone."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from starlette.requests import Request

from supplygraph.dispatch import execute, remote
from supplygraph.domain import limits
from supplygraph.domain.names import fold
from supplygraph.session.session import Session
from supplygraph.support.context import Context
from supplygraph.support.errors import InputError
from supplygraph.support.memo import Memo
from supplygraph.web.jobs import Job, Jobs
from supplygraph.web.uploads import Uploads
from supplygraph.web.worker import Order, Step

NAME_COOKIE = "supplygraph_name"
_RECEIPTS_KEPT = 2000
_CANCELLABLE = ("expand", "screen", "evaluate", "preview", "match")


class Workbench:
    def __init__(self, session: Session, user_header: str | None = None) -> None:
        self.session, self.user_header = session, user_header
        self.jobs, self.uploads, self.queues = Jobs(session), Uploads(session.server.home), Memo(200)
        self._receipts: dict[str, Sequence[Any]] = {}
        self._lock = threading.Lock()

    def user(self, request: Request) -> str:
        """Return who asks, or "" if they have not said. A proxy's word, where there is one, is the only one taken."""
        name = (
            request.headers.get(self.user_header, "")
            if self.user_header
            else unquote(request.cookies.get(NAME_COOKIE, ""))
        )
        return " ".join(name.split())[: limits.NAME_LENGTH]

    def run(self, operation: str, given: Mapping[str, Any], context: Context) -> Any:
        """Run an operation that reads, or gives a verdict. It needs no turn."""
        return execute(self.session, remote.operations()[operation], given, context)

    def queue(
        self, title: str, steps: Sequence[Step], user: str, spell: Callable[[str, object], str], key: str | None = None
    ) -> Job:
        """Queue operations that are long, read uploads or need the lease. Their files are given as ids of uploads."""
        files, placed = dict[Path, Path](), []
        for step in steps:
            given = dict(step.given)
            for name in given.keys() & remote.UPLOADED:
                files |= (places := self.uploads.places([given[name]] if name == "file" else given[name]))
                given[name] = next(iter(places.values())) if name == "file" else list(places.values())
            placed.append(step._replace(given=given))
        must_finish = any(step.operation not in _CANCELLABLE and not step.given.get("dry_run") for step in steps)
        return self.jobs.submit(title, Order(tuple(placed), user, spell, files, must_finish), key)

    def keep(self, receipts: Sequence[Any]) -> str:
        """Return a key by which these verdicts can be undone."""
        with self._lock:
            self._receipts[key := secrets.token_hex(12)] = receipts
            if len(self._receipts) > _RECEIPTS_KEPT:
                del self._receipts[next(iter(self._receipts))]
        return key

    def receipts(self, key: str, by: str | None) -> Sequence[Any]:
        """Return the verdicts of a key. If `by` names a person, return them only if that person gave them."""
        found = self._receipts.get(key, ())
        return found if by is None or all(fold(receipt.verdict.by) == fold(by) for receipt in found) else ()

    def undo(self, key: str, by: str | None, context: Context) -> Sequence[Any]:
        if not (receipts := self.receipts(key, by)):
            raise InputError("That can no longer be undone, or is somebody else's. Give another verdict instead.")
        for receipt in receipts:
            self.run("undo", {"receipt": receipt}, context)
        return receipts

    def close(self) -> None:
        self.jobs.close()
        self.uploads.close()
