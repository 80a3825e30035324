"""Methods that tell which names are one company."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supplygraph.api.calls import Connection, Consent, File, asker, call
from supplygraph.domain.results import Rows
from supplygraph.support.errors import InputError

if TYPE_CHECKING:
    from supplygraph.loaders.formats.records import Records
    from supplygraph.operations.match import Match
    from supplygraph.operations.merge import MergeResult

log = logging.getLogger(__name__)


class NameMethods(Connection):
    """Names"""

    @call
    def match(
        self,
        file: File | Records | Sequence[str] | None = None,
        *,
        name_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        out: File | None = None,
        yes: Consent = False,
    ) -> Rows[Match]:
        """The company that each row of a file, table or list of names means. With none, the probable duplicates.

        `out` is a workbook or CSV to write, with a `verdict` column to fill in. Loading it makes aliases.
        """
        from supplygraph.loaders.options import ReadOptions
        from supplygraph.operations.match import Match, match
        from supplygraph.views import matches
        from supplygraph.views.exports import writer_for

        if out and Path(out).suffix.lower() not in (".xlsx", ".csv"):
            raise InputError(f"Cannot write {out}. --out needs a name that ends with .xlsx or .csv.")
        write = writer_for(Path(out), asker(yes)) if out else None
        given: Any = file
        found = match(self._session, given, ReadOptions(name_column=name_column, sheet=sheet, encoding=encoding))
        if write:
            write(matches.sheet(found, duplicates=file is None))
            then = " Fill in `verdict` with yes or no, or 2 or 3 for another candidate, and load it."
            log.info("Wrote %s.%s", out, then * (file is not None))
        return Rows(found, Match)

    @call
    def merge(self, keep: str, other: str, *, yes: Consent = False) -> MergeResult:
        """Move all of `other` to `keep`, whose own values win, and make its id and name aliases. It needs `yes`."""
        from supplygraph.operations.merge import merge

        return merge(self._session, keep, other, asker(yes))

    @call
    def unmerge(self, other: str) -> MergeResult:
        """Bring back the company that had this id, with all that has been stated under it."""
        from supplygraph.operations.merge import unmerge

        return unmerge(self._session, other)
