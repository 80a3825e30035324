"""Methods that take verdicts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.inference import AcceptRequest, QuestionsRequest, RejectRequest, UndoRequest

if TYPE_CHECKING:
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
    ) -> Rows[Question]:
        """What `review` would ask."""
        return self._run(QuestionsRequest, locals())

    def accept(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        """Record that `other` is among `company`'s customers, suppliers or competitors. `by` is your login."""
        return self._run(AcceptRequest, locals())

    def reject(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        """Record that `other` is not among them."""
        return self._run(RejectRequest, locals())

    def undo(self, receipt: Receipt) -> None:
        """Take back a verdict, and restore what it displaced. If a later one has replaced it, that one stands."""
        self._run(UndoRequest, locals())
