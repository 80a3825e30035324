"""Giving a verdict, and taking it back."""

from __future__ import annotations

import getpass
import logging
import os
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from supplygraph.domain.relations import Relation, claim
from supplygraph.domain.results import Result
from supplygraph.domain.values import InferredEdge, Verdict
from supplygraph.graph import companies, inferred, known
from supplygraph.graph.database import Database
from supplygraph.session.session import Session
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Receipt(Result):
    """A saved verdict, with what it displaced."""

    verdict: Verdict
    company: str
    other: str
    """Like `company`, a name."""
    earlier: tuple[Verdict, ...]
    inferences: tuple[InferredEdge, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        """One row: the verdict, and the two names."""
        return [self.verdict.to_rows()[0] | {"company": self.company, "other": self.other}]


def reviewer() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return f"user {os.getuid()}"


def give(session: Session, company: str, other: str, relation: Relation, holds: bool, by: str | None) -> Receipt:
    database = session.graph()
    a, b = (companies.find(database, typed, whole_name=True) for typed in (company, other))
    if a.id == b.id:
        raise InputError("Those are the same company. Name two different ones.")
    verdict = Verdict(a.id, b.id, relation, holds, by or reviewer(), datetime.now(UTC))
    earlier = _standing(database, verdict)
    between = inferred.between(database, a.id, b.id)
    displaced = tuple(e for e in between if claim(e.relation, e.source, e.target) == verdict.claim)
    known.judge(database, [verdict])
    return Receipt(verdict, a.name, b.name, earlier, displaced)


def undo(session: Session, receipt: Receipt) -> None:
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
    """The verdict that the graph has on the same claim, if any."""
    given = filter(None, map(Verdict.of_edge, known.touching(database, [verdict.source])))
    return tuple(other for other in given if other.claim == verdict.claim)
