"""Recognising a load that has been done already, so that it need not be worked out again.

Loading the same files in the same way changes nothing. That is certain only while nothing else has changed since, so
the cache remembers each load with the version of the graph that it left.
"""

from __future__ import annotations

import hashlib
import logging
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

from supplygraph.domain.dealings import total
from supplygraph.domain.money import Reconciliation
from supplygraph.graph import schema
from supplygraph.graph.version import Version, content_version, touched_since
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.requests.data import LoadRequest
from supplygraph.session import packing
from supplygraph.session.session import Session

log = logging.getLogger(__name__)

LEAST_BYTES = 1_000_000
"""Smaller files are quick to load in full, which also repeats their warnings."""
_NOTE = "These files were loaded in just this way before, and nothing has changed since."
_NOTHING_NEW = (
    "companies_added",
    "companies_changed",
    "companies_removed",
    "companies_kept",
    "edges_added",
    "edges_removed",
    "embedded",
)


class RememberedLoad:
    def __init__(self, session: Session, request: LoadRequest) -> None:
        """The files are hashed before they are read, so that one which changes meanwhile is not taken as loaded."""
        self._session, self._name, self._hashes = session, f"load {request.files}", None
        given = [*request.files, *filter(None, (request.vectors, request.rates))]
        paths = [Path(file).resolve() for file in given if isinstance(file, str | PathLike) and Path(file).is_file()]
        does_more = request.add or request.re_embed or request.dry_run or request.keep_existing or session.encoder
        if len(paths) == len(given) and not does_more and sum(path.stat().st_size for path in paths) >= LEAST_BYTES:
            self._name, self._hashes = f"load {paths}", (request.given(), list(map(_hash, paths)))

    def repeated(self) -> LoadResult | None:
        """Return what loading again would report, if this load was the last to change any company or edge."""
        session = self._session
        if not self._hashes or not session.exists or not (cached := session.cache.get(self._name, self._hashes)):
            return None
        then, values = packing.unpack_values(cached["load"])
        if schema.format_version(database := session.connect()) != schema.FORMAT:
            return None
        touched = touched_since(database, Version(*then), content_version(database))
        if not touched or not touched.only_verdicts:
            return None
        first = LoadResult(
            **values | dict.fromkeys(_NOTHING_NEW, 0) | {"money": Reconciliation(**values["money"]), "replaced": {}}
        )
        log.info("%s", _NOTE)
        read, left_out = first.money.read, first.money.left_out
        money = Reconciliation(read, 0, total([read, -left_out]) or 0, 0, left_out)
        return replace(first, money=money, notes=[_NOTE], warnings=[])

    def remember(self, result: LoadResult, left: Version) -> None:
        if self._hashes:
            self._session.cache.put(self._name, self._hashes, {"load": packing.pack_values([left, asdict(result)])})


def _hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:  # reading it will report this
        return ""
