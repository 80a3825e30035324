"""Methods about risk and time."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.days import Day
from supplygraph.domain.limits import INFERRED_PATHS
from supplygraph.domain.settings import Names, many
from supplygraph.operations.requests.risk import (
    DealingsRequest,
    DigestRequest,
    ExposureRequest,
    ImpactRequest,
    SpendRequest,
)

if TYPE_CHECKING:
    from supplygraph.operations.dealings import Dealings
    from supplygraph.operations.digest import Digest
    from supplygraph.operations.exposure import Exposure
    from supplygraph.operations.impact.result import Impact
    from supplygraph.operations.spend import Spend


class RiskMethods(Connection):
    """Spend, risk and time

    `as_of` and `since` choose the period. Each is a date, or an ISO year, month or date, and `since` may be `all`.
    `where_edge` picks dealings, `max_inferred` caps each tier's inferred paths, and `out` is an `.xlsx` or `.html`
    report to write as well.
    """

    def spend(
        self,
        buyer: Names = None,
        *more: str,
        by: Names = "supplier",
        supplier: Names = None,
        where: Names = None,
        where_edge: Names = None,
        top: int | None = None,
        as_of: Day = None,
        since: Day = None,
        compare: bool = False,
        shared: bool = False,
        out: File | None = None,
        yes: Consent = False,
    ) -> Spend:
        """Where the money of these buyers went, or that of all.

        `by` is one or two of `supplier`, `group`, `category`, `buyer`, `month`, `quarter`, `year` or a property.
        `supplier` and `where` pick suppliers, and `shared` keeps those that several buyers pay. `compare` adds the
        period before.
        """
        return self._run(SpendRequest, locals(), buyer=[*many(buyer), *more])

    def dealings(
        self,
        buyer: Names = None,
        *more: str,
        by: Names = "supplier",
        supplier: Names = None,
        key: Names = None,
        where: Names = None,
        where_edge: Names = None,
        top: int | None = None,
        as_of: Day = None,
        since: Day = None,
        until: Day = None,
        shared: bool = False,
        out: File | None = None,
        yes: Consent = False,
    ) -> Dealings:
        """The payments and contracts behind `spend` with the same options, or behind its row whose `ids` are `key`."""
        return self._run(DealingsRequest, locals(), buyer=[*many(buyer), *more])

    def exposure(
        self,
        company: str,
        direction: str = "upstream",
        *,
        tiers: int = 3,
        min_confidence: float = 0.0,
        max_inferred: int = INFERRED_PATHS,
        as_of: Day = None,
        since: Day = None,
        where_edge: Names = None,
        by: str | None = None,
        inferred: bool = True,
        out: File | None = None,
        yes: Consent = False,
    ) -> Exposure:
        """Who a company depends on, `upstream` or `downstream`, tier by tier, how much, and the choke points.

        `by` splits each tier by `group`, or by a property such as `country`.
        """
        return self._run(ExposureRequest, locals())

    def impact(
        self,
        company: Names = None,
        *more: str,
        where: Names = None,
        group: bool = False,
        for_: str | None = None,
        tiers: int = 3,
        as_of: Day = None,
        since: Day = None,
        where_edge: Names = None,
        inferred: bool = False,
        max_inferred: int = INFERRED_PATHS,
        out: File | None = None,
        yes: Consent = False,
    ) -> Impact:
        """Who is hit, and how hard, if these companies and all that pass `where` stop supplying.

        `group` stops each one's whole known group, `for_` keeps only what reaches that company, and
        `inferred` adds likely paths after the known ones.
        """
        return self._run(ImpactRequest, locals(), company=[*many(company), *more])

    def digest(
        self,
        *,
        since: str | date | None = None,
        company: Names = None,
        where: Names = None,
        out: File | None = None,
        yes: Consent = False,
    ) -> Digest:
        """What is new, dropped, confirmed and refuted, and what share of the newly known links had been foreseen.

        `since` is a run, a date or a span such as `7d`; by default, just before the latest run that changed something.
        `company` and `where` make the watch list.
        """
        return self._run(DigestRequest, locals())
