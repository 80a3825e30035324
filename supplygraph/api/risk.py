"""Methods about risk and time."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File, call
from supplygraph.api.handing_over import Handover
from supplygraph.domain.days import Day, window
from supplygraph.domain.limits import INFERRED_PATHS
from supplygraph.domain.settings import Names, many

if TYPE_CHECKING:
    from supplygraph.operations.digest import Digest
    from supplygraph.operations.exposure import Exposure
    from supplygraph.operations.impact import Impact


class RiskMethods(Connection):
    """Risk and time

    `as_of`, today by default, leaves out dealings that had not begun or had ended. Like `since`, it is a date, or an
    ISO year, month or date. `max_inferred` caps each tier's inferred paths, and `out` is an `.xlsx` or `.html` report
    to write as well.
    """

    @call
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
        out: File | None = None,
        yes: Consent = False,
    ) -> Exposure:
        """Who a company depends on, `upstream` or `downstream`, tier by tier, how much, and the choke points.

        `by` is a property to split the first tier by, such as `country`.
        """
        from supplygraph.operations.exposure import ExposureOptions, exposure
        from supplygraph.views.handover.exposures import of_exposure

        handover, days = Handover(self._session, out, yes), window(as_of, since)
        options = ExposureOptions(direction, tiers, min_confidence, max_inferred, days, many(where_edge), by)
        result = exposure(self._session, company, options)
        asked = {"as_of": days.as_of, "since": since, "tiers": tiers, "where_edge": where_edge}
        ids = [own.id for own in (*result.known, *result.inferred)]
        handover.write(lambda details: of_exposure(result, details), asked | {"min_confidence": min_confidence}, ids)
        return result

    @call
    def impact(
        self,
        company: Names = None,
        *more: str,
        where: Names = None,
        for_: str | None = None,
        tiers: int = 3,
        as_of: Day = None,
        since: Day = None,
        inferred: bool = False,
        max_inferred: int = INFERRED_PATHS,
        out: File | None = None,
        yes: Consent = False,
    ) -> Impact:
        """Who is hit, and how hard, if these companies and all that pass `where` stop supplying.

        `for_` keeps only what reaches that company, and `inferred` adds likely paths after the known ones.
        """
        from supplygraph.operations.impact import ImpactOptions, impact
        from supplygraph.views.handover.impacts import of_impact

        handover, days = Handover(self._session, out, yes), window(as_of, since)
        options = ImpactOptions(many(where), for_, tiers, days, inferred, max_inferred)
        result = impact(self._session, [*many(company), *more], options)
        asked = {"where": where, "as_of": days.as_of, "since": since, "tiers": tiers, "inferred": inferred}
        handover.write(lambda details: of_impact(result, details), asked, [own.id for own in result.affected])
        return result

    @call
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

        `since` is a run, a date or a span such as `7d`; by default, the run before the latest. `company` and `where`
        make the watch list.
        """
        from supplygraph.operations.digest import digest
        from supplygraph.views.handover.digests import of_digest

        handover = Handover(self._session, out, yes)
        result = digest(self._session, None if since is None else str(since), many(company), many(where))
        handover.write(lambda _: of_digest(result), {"since": since, "company": company, "where": where}, [])
        return result
