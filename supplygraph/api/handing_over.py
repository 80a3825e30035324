"""The `out` of the methods that can write a report."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.api.calls import Consent, File, asker
from supplygraph.domain.settings import Names, many
from supplygraph.session.session import Session

if TYPE_CHECKING:
    from supplygraph.views.handover.report import Details, Report

log = logging.getLogger(__name__)


class Handover:
    def __init__(self, session: Session, out: File | None, yes: Consent, only_for_it: Names = None) -> None:
        """The file's name is checked now. `only_for_it` are properties that show nowhere but in the file."""
        self._session, self._write = session, None
        if out is not None:
            from supplygraph.views.handover.files import report_writer

            self._write = report_writer(Path(out), asker(yes))
        elif only_for_it:
            log.warning("--show adds columns to the file of --out, so without one it has no effect.")

    def write(
        self, make: Callable[[Details], Report], asked: Mapping[str, object], ids: Iterable[str], show: Names = None
    ) -> None:
        if self._write:
            from supplygraph.operations.background import background

            found = background(self._session, ids, many(show))
            self._write(make(found.details), asked, found.sources)
