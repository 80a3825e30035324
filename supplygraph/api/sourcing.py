"""Methods that find suppliers before any edge is known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File, call
from supplygraph.api.handing_over import Handover
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names, many

if TYPE_CHECKING:
    from supplygraph.operations.find import Found
    from supplygraph.operations.needs import Needs


class SourcingMethods(Connection):
    """Sourcing

    `out` is an `.xlsx` or `.html` shortlist to write as well. Replacing a file that is no earlier report, or that
    holds verdicts, needs `yes`.
    """

    @call
    def find(
        self,
        phrase: str,
        *,
        for_: str | None = None,
        where: Names = None,
        top: int = 10,
        show: Names = None,
        out: File | None = None,
        yes: Consent = False,
    ) -> Rows[Found]:
        """Who makes or does this? `for_` is the buyer, whose known suppliers are marked."""
        from supplygraph.operations.background import company_named
        from supplygraph.operations.find import Found, find
        from supplygraph.views.handover.shortlists import of_found

        handover, buyer = Handover(self._session, out, yes), company_named(self._session, for_)
        found = find(self._session, phrase.strip(), buyer.id if buyer else None, many(where), top, many(show))
        asked = {"for": buyer and buyer.name, "where": where}
        handover.write(lambda details: of_found(found, phrase, buyer, details), asked, [f.id for f in found], show)
        return Rows(found, Found)

    @call
    def needs(
        self,
        company: str | None = None,
        *,
        text: str | None = None,
        sells: bool = False,
        industry: str | None = None,
        where: Names = None,
        top: int = 3,
        out: File | None = None,
        show: Names = None,
        yes: Consent = False,
    ) -> Needs:
        """What a company of this industry buys, and `top` companies in each of those industries.

        `sells` looks downstream, `industry` is a code or a few words that correct the guess, and `show` names
        properties for the shortlist.
        """
        from supplygraph.operations.needs import NeedsOptions, needs
        from supplygraph.operations.recommend import Subject
        from supplygraph.views.handover.shortlists import of_needs

        handover = Handover(self._session, out, yes, only_for_it=show)
        nobody = company is None and text is None
        subject = None if nobody else Subject.find(self._session, company, text, cold=False)
        result = needs(self._session, subject, NeedsOptions(sells, industry, many(where), top))
        ids = [member.id for need in result.needs for member in need.companies]
        own, asked = subject.company if subject else None, {"industry": industry, "where": where}
        handover.write(lambda details: of_needs(result, own, text, details), asked, ids, show)
        return result
