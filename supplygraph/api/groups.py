"""Methods about who owns whom, and who is on a watch list."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.groups import GroupRequest, ResolveHitRequest, ScreenRequest

if TYPE_CHECKING:
    from supplygraph.operations.group import CompanyGroup
    from supplygraph.operations.screen.result import Hit, Screening


class GroupMethods(Connection):
    """Groups and watch lists"""

    def group(self, company: str, *, out: File | None = None, yes: Consent = False) -> CompanyGroup:
        """A company's owners and subsidiaries, known and likely. An `.xlsx` as `out` has a column for verdicts."""
        return self._run(GroupRequest, locals())

    def screen(
        self,
        *lists: File,
        for_: str | None = None,
        tiers: int = 3,
        as_of: Day = None,
        since: Day = None,
        where_edge: Names = None,
        date: Day = None,
        name_column: str | None = None,
        encoding: str | None = None,
        out: File | None = None,
        yes: Consent = False,
    ) -> Screening:
        """Which companies are on these lists, or are owned by those that are. With none, the earlier lists are used.

        `for_` keeps that company's suppliers, to `tiers` steps, and gives each hit its path and spend. A list that
        lacks most names of the one whose place it takes needs `yes`.
        """
        return self._run(ScreenRequest, locals())

    def resolve_hit(
        self, company: str, verdict: str, *, key: str | None = None, by: str | None = None, comment: str = ""
    ) -> Rows[Hit]:
        """Say `yes` if a company is the listed party, or `no` to clear it. `key` picks one of its hits."""
        return self._run(ResolveHitRequest, locals())
