"""Giving a verdict, and taking it back."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.relations import Ownership, Role, claim
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.values import Company, InferredEdge
from supplygraph.domain.verdicts import DISPUTED, REPLACED, STANDS, Verdict, VerdictLog
from supplygraph.graph import companies, inferred, verdicts
from supplygraph.graph.database import Database
from supplygraph.operations.group import LIKELY, company_group
from supplygraph.operations.requests.review import (
    AcceptGroupRequest,
    AcceptRequest,
    ClaimOptions,
    RejectRequest,
    SignatureOptions,
    UndoRequest,
    UnsureRequest,
)
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some, with_article

log = logging.getLogger(__name__)

_Sign = Callable[[str, str, Role], Verdict]
"""This makes a verdict on whether the second company is among the first one's relation."""


@dataclass(frozen=True)
class Receipt(Result):
    """A saved verdict, with what it displaced."""

    verdict: Verdict
    company: str
    other: str
    """Like `company`, this is a name."""
    earlier: tuple[Verdict, ...]
    """These verdicts on the claim stood before it, whoever gave them."""
    inferences: tuple[InferredEdge, ...]
    state: str = STANDS
    """This is `disputed` if somebody else's verdict differs, and otherwise `stands`."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row: the verdict, and the two names."""
        return [self.verdict.to_rows()[0] | {"company": self.company, "other": self.other, "state": self.state}]


def accept(session: Session, request: AcceptRequest, context: Context) -> Receipt:
    return _give(session, request, _signed(request, context, True, settles=request.settle))


def reject(session: Session, request: RejectRequest, context: Context) -> Receipt:
    return _give(session, request, _signed(request, context, False, settles=request.settle))


def unsure(session: Session, request: UnsureRequest, context: Context) -> Receipt:
    return _give(session, request, _signed(request, context, None))


def accept_group(session: Session, request: AcceptGroupRequest, context: Context) -> Rows[Receipt]:
    database, sign = session.populated(), _signed(request, context, True)
    company = companies.find(database, request.company, whole_name=True)
    left_out = {companies.find(database, typed, whole_name=True).id for typed in request.except_}
    likely = [member for member in company_group(session, company).members if member.basis == LIKELY and member.parent]
    pairs = [(str(member.parent), member.id) for member in likely if left_out.isdisjoint((member.parent, member.id))]
    if not pairs:
        log.warning("%s has no likely owner or subsidiary to accept.", company.name)
    return Rows(_record(session, [sign(*pair, Ownership.SUBSIDIARIES) for pair in pairs]), Receipt)


def undo(session: Session, request: UndoRequest, context: Context) -> None:
    receipt: Receipt = request.receipt
    database, verdict = session.graph(), receipt.verdict
    obstacle, is_open = "", False

    def take_back(given: VerdictLog) -> None:
        nonlocal obstacle, is_open
        key = given.moved(verdict).claim
        history = given.history(key)
        if verdict not in history:
            obstacle = "it has been taken back already"
        elif given.state(verdict) == REPLACED:
            obstacle = f"{history[-1].by} has given another since"
        else:
            given.remove(verdict)
            is_open = given.outcome(key) is None

    verdicts.record(database, [verdict.source], take_back)
    if obstacle:
        pair = f"{receipt.other} as {with_article(verdict.relation.noun)} of {receipt.company}"
        log.warning("The verdict on %s was not undone: %s.", pair, obstacle)
    for edge in receipt.inferences if is_open else ():
        inferred.put_back(database, edge)


def _signed(request: SignatureOptions, context: Context, holds: bool | None, *, settles: bool = False) -> _Sign:
    by, comment = (request.by or "").strip() or context.user, request.comment.strip()
    if len(by) > limits.NAME_LENGTH or len(comment) > limits.COMMENT_LENGTH:
        raise InputError(
            f"{spell('by')} may have {limits.NAME_LENGTH:,} characters, and {spell('comment')} "
            f"{limits.COMMENT_LENGTH:,}. Shorten it."
        )
    return partial(Verdict, holds=holds, by=by, at=datetime.now(UTC), comment=comment, settles=settles)


def _give(session: Session, request: ClaimOptions, sign: _Sign) -> Receipt:
    a, b = (companies.find(session.graph(), typed, whole_name=True) for typed in (request.company, request.other))
    if a.id == b.id:
        raise InputError("Those are the same company. Name two different ones.")
    (receipt,) = _record(session, [sign(a.id, b.id, request.relation)])
    return receipt


def _record(session: Session, given: list[Verdict]) -> list[Receipt]:
    """Save the verdicts, all or none. One that only repeats what its giver has said is not logged twice."""
    database, receipts = session.migrated(), list[Receipt]()
    named = companies.read(database, (end for verdict in given for end in (verdict.source, verdict.target)))
    displaced = {verdict: _inferences(database, verdict) for verdict in given}

    def add(held: VerdictLog) -> None:
        receipts.clear()
        for verdict, inferences in displaced.items():
            earlier = tuple(held.standing(verdict.claim))
            ends_dispute = verdict.settles and any(other.holds == (not verdict.holds) for other in earlier)
            same = [other for other in earlier if _says_the_same(other, verdict) and not ends_dispute]
            # A clock that is behind a colleague's must not make this verdict older than the one that it answers.
            at = max([verdict.moment, *(other.moment + timedelta(microseconds=1) for other in earlier)])
            saved = same[0] if same else replace(verdict, at=at)
            if not same:
                held.add(saved)
            names = (named.get(end, Company(end, end)).name for end in (saved.source, saved.target))
            receipts.append(Receipt(saved, next(names), next(names), earlier, inferences, held.state(saved)))

    if given:
        verdicts.record(database, {verdict.source for verdict in given}, add)
    for receipt in (receipt for receipt in receipts if receipt.state == DISPUTED):
        others = some(other.by for other in receipt.earlier if other.holds == (not receipt.verdict.holds))
        log.warning(
            "%s said otherwise, so the claim is disputed. It counts once you agree, or one of you gives %s.",
            others,
            spell("settle", True),
        )
    return receipts


def _says_the_same(earlier: Verdict, verdict: Verdict) -> bool:
    return (earlier.person, earlier.holds) == (verdict.person, verdict.holds) and verdict.comment in (
        "",
        earlier.comment,
    )


def _inferences(database: Database, verdict: Verdict) -> tuple[InferredEdge, ...]:
    between = inferred.between(database, verdict.source, verdict.target)
    return tuple(edge for edge in between if claim(edge.relation, edge.source, edge.target) == verdict.claim)
