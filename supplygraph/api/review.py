"""Methods that take verdicts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, call
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names, many

if TYPE_CHECKING:
    from supplygraph.operations.review.questions import Question
    from supplygraph.operations.review.verdicts import Receipt


class ReviewMethods(Connection):
    """Review"""

    @call
    def questions(
        self,
        relation: Names = None,
        *,
        company: str | None = None,
        min_confidence: float = 0.0,
        count: int = 50,
    ) -> Rows[Question]:
        """What `review` would ask."""
        from supplygraph.operations.review.questions import questions

        in_turn = list(dict.fromkeys(map(Relation.parse, many(relation)))) or list(Relation)
        return Rows(questions(self._session, in_turn, company, min_confidence, count))

    @call
    def accept(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        """Record that `other` is among `company`'s customers, suppliers or competitors. `by` is your login."""
        from supplygraph.operations.review.verdicts import give

        return give(self._session, company, other, Relation.parse(relation), True, by)

    @call
    def reject(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        """Record that `other` is not among them."""
        from supplygraph.operations.review.verdicts import give

        return give(self._session, company, other, Relation.parse(relation), False, by)

    @call
    def undo(self, receipt: Receipt) -> None:
        """Take back a verdict, and restore what it displaced. If a later one has replaced it, that one stands."""
        from supplygraph.operations.review.verdicts import undo

        undo(self._session, receipt)
