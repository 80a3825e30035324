"""Giving a verdict, and taking it back."""

import logging
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from supplygraph.domain.relations import claim
from supplygraph.domain.results import Result
from supplygraph.domain.values import InferredEdge, Verdict
from supplygraph.graph import companies, inferred, known
from supplygraph.graph.database import Database
from supplygraph.operations.requests.inference import AcceptRequest, RejectRequest, UndoRequest, VerdictOptions
from supplygraph.session.session import Session
from supplygraph.support.context import Context
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Receipt(Result):
    """A saved verdict, with what it displaced."""

    verdict: Verdict
    company: str
    other: str
    """Like `company`, this is a name."""
    earlier: tuple[Verdict, ...]
    inferences: tuple[InferredEdge, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        """One row: the verdict, and the two names."""
        return [self.verdict.to_rows()[0] | {"company": self.company, "other": self.other}]


def accept(session: Session, request: AcceptRequest, context: Context) -> Receipt:
    return _give(session.graph(), request, True, context.user)


def reject(session: Session, request: RejectRequest, context: Context) -> Receipt:
    return _give(session.graph(), request, False, context.user)


def _give(database: Database, request: VerdictOptions, holds: bool, user: str) -> Receipt:
    a, b = (companies.find(database, typed, whole_name=True) for typed in (request.company, request.other))
    if a.id == b.id:
        raise InputError("Those are the same company. Name two different ones.")
    verdict = Verdict(a.id, b.id, request.relation, holds, request.by or user, datetime.now(UTC))
    earlier = _standing(database, verdict)
    between = inferred.between(database, a.id, b.id)
    displaced = tuple(e for e in between if claim(e.relation, e.source, e.target) == verdict.claim)
    known.judge(database, [verdict])
    return Receipt(verdict, a.name, b.name, earlier, displaced)


def undo(session: Session, request: UndoRequest, context: Context) -> None:
    receipt: Receipt = request.receipt
    database, verdict = session.graph(), receipt.verdict
    now = _standing(database, verdict)
    if [(v.holds, v.at) for v in now] != [(verdict.holds, verdict.at)]:
        since = f"{now[0].by} has given another since" if now else "it has been taken back already"
        pair = f"{receipt.other} as a {verdict.relation.noun} of {receipt.company}"
        log.warning("The verdict on %s was not undone: %s.", pair, since)
        return
    known.judge(database, receipt.earlier or [replace(verdict, holds=None)])
    for edge in receipt.inferences:
        inferred.put_back(database, edge)


def _standing(database: Database, verdict: Verdict) -> tuple[Verdict, ...]:
    """Return the verdict that the graph has on the same claim, if any."""
    given = filter(None, map(Verdict.of_edge, known.touching(database, [verdict.source])))
    return tuple(other for other in given if other.claim == verdict.claim)
