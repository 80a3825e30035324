"""Methods that take verdicts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.review import (
    AcceptGroupRequest,
    AcceptRequest,
    QuestionsRequest,
    RejectRequest,
    UndoRequest,
    UnsureRequest,
    VerdictsRequest,
)

if TYPE_CHECKING:
    from supplygraph.operations.review.history import LoggedVerdict
    from supplygraph.operations.review.questions import Question
    from supplygraph.operations.review.verdicts import Receipt


class ReviewMethods(Connection):
    """Review"""

    def questions(
        self,
        relation: Names = None,
        *,
        company: str | None = None,
        min_confidence: float = 0.0,
        count: int = 50,
        by: str | None = None,
    ) -> Rows[Question]:
        """What `review` would ask of the person `by`, who is your login by default."""
        return self._run(QuestionsRequest, locals())

    def accept(
        self, company: str, other: str, relation: str, *, by: str | None = None, comment: str = "", settle: bool = False
    ) -> Receipt:
        """Record that `other` is among `company`'s customers, suppliers, competitors, owners or subsidiaries.

        `by` is your login by default. If somebody else has said no, the claim is disputed, unless you `settle` it.
        """
        return self._run(AcceptRequest, locals())

    def reject(
        self, company: str, other: str, relation: str, *, by: str | None = None, comment: str = "", settle: bool = False
    ) -> Receipt:
        """Record that `other` is not among them."""
        return self._run(RejectRequest, locals())

    def unsure(self, company: str, other: str, relation: str, *, by: str | None = None, comment: str = "") -> Receipt:
        """Record that you cannot tell. It replaces your own earlier verdict, and takes no side."""
        return self._run(UnsureRequest, locals())

    def accept_group(
        self, company: str, *, except_: Names = None, by: str | None = None, comment: str = ""
    ) -> Rows[Receipt]:
        """Accept every likely owner and subsidiary that `group` lists, but for the members in `except_`."""
        return self._run(AcceptGroupRequest, locals())

    def verdicts(
        self, company: str | None = None, *, disputed: bool = False, out: File | None = None, yes: Consent = False
    ) -> Rows[LoggedVerdict]:
        """Who said what of each claim, or of each about one company; the latest first."""
        return self._run(VerdictsRequest, locals())

    def undo(self, receipt: Receipt) -> None:
        """Take back a verdict, and restore what it displaced. If a later one has replaced it, that one stands."""
        self._run(UndoRequest, locals())
