"""Methods that find suppliers before any edge is known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.inference import FindRequest, NeedsRequest

if TYPE_CHECKING:
    from supplygraph.operations.find import Found
    from supplygraph.operations.needs import Needs


class SourcingMethods(Connection):
    """Sourcing

    `out` is an `.xlsx` or `.html` shortlist to write as well. Replacing a file that is no earlier report, or that
    holds verdicts, needs `yes`.
    """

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
        return self._run(FindRequest, locals())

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
        return self._run(NeedsRequest, locals())
