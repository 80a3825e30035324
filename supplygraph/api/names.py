"""Methods that tell which names are one company."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.results import Rows
from supplygraph.operations.requests.data import MatchRequest, MergeRequest, UnmergeRequest

if TYPE_CHECKING:
    from supplygraph.loaders.formats.records import Records
    from supplygraph.operations.match import Match
    from supplygraph.operations.merge import MergeResult


class NameMethods(Connection):
    """Names"""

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
        return self._run(MatchRequest, locals())

    def merge(self, keep: str, other: str, *, yes: Consent = False) -> MergeResult:
        """Move all of `other` to `keep`, whose own values win, and make its id and name aliases. It needs `yes`."""
        return self._run(MergeRequest, locals())

    def unmerge(self, other: str) -> MergeResult:
        """Bring back the company that had this id, with all that has been stated under it."""
        return self._run(UnmergeRequest, locals())
