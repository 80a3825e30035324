"""Giving a verdict, and taking it back."""

from __future__ import annotations

import getpass
import os
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import REVIEW, Relation, claim
from supplygraph.domain.values import InferredEdge, Verdict
from supplygraph.graph import companies, inferred, known
from supplygraph.jobs.workspace import Workspace


@dataclass(frozen=True)
class Receipt:
    """A saved verdict, with what it displaced."""

    verdict: Verdict
    company: str
    other: str
    """Like `company`, a name."""
    earlier: tuple[Verdict, ...]
    inferences: tuple[InferredEdge, ...]


def reviewer() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return f"user {os.getuid()}"


def give(workspace: Workspace, company: str, other: str, relation: Relation, holds: bool, by: str | None) -> Receipt:
    database = workspace.graph()
    a, b = (companies.find(database, typed, whole_name=True) for typed in (company, other))
    if a.id == b.id:
        raise InputError("Those are the same company. Name two different ones.")
    verdict = Verdict(a.id, b.id, relation, holds, by or reviewer(), datetime.now(UTC))
    earlier = tuple(
        Verdict(
            e.source,
            e.target,
            Relation.of_type(e.type),
            e.positive,
            e.get("reviewed_by"),
            e.get("reviewed_at"),
        )
        for e in known.touching(database, [a.id])
        if REVIEW in e.sources and e.claims() == [verdict.claim]
    )
    between = inferred.between(database, a.id, b.id)
    displaced = tuple(e for e in between if claim(e.relation, e.source, e.target) == verdict.claim)
    known.judge(database, [verdict])
    return Receipt(verdict, a.name, b.name, earlier, displaced)


def undo(workspace: Workspace, receipt: Receipt) -> None:
    database = workspace.graph()
    known.judge(database, receipt.earlier or [replace(receipt.verdict, holds=None)])
    for edge in receipt.inferences:
        inferred.put_back(database, edge)
