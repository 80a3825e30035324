"""Review: one claim at a time beside its evidence, and verdicts from any page."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from supplygraph.domain.relations import Claim, Role, claim
from supplygraph.support.context import Context
from supplygraph.support.errors import InputError
from supplygraph.views.questions import together
from supplygraph.web.visit import AVisit, Visit, address

router = APIRouter()

_OPERATIONS = {"yes": "accept", "no": "reject", "unsure": "unsure"}
_AT_ONCE = 60


class Queue:
    """The questions that are waiting for one person. Choosing them is slow, so it is done for many at a time."""

    def __init__(self) -> None:
        self.turns: list[list[Any]] = []
        self.passed: set[Claim] = set()
        """These have been answered or skipped."""

    def next(self, visit: Visit) -> list[Any]:
        if not self._waiting():
            asked = visit.options("questions", count=_AT_ONCE + len(self.passed), by=visit.user or None)
            self.turns = together(visit.run("questions", **asked))
        return next(iter(self._waiting()), [])

    def _waiting(self) -> list[list[Any]]:
        turns = (
            [q for q in turn if claim(q.relation, q.company.id, q.other.id) not in self.passed] for turn in self.turns
        )
        return list(filter(None, turns))


def _queue(visit: Visit) -> Queue:
    # Another job's end may have changed every list.
    ended = next((job.id for job in visit.bench.jobs.latest() if job.ended.is_set()), None)
    return visit.bench.queues.get((visit.user, visit.get("company"), visit.get("relation")), Queue, ended)


def _pass(visit: Visit, claims: set[Claim], *, everybody: bool, undone: bool = False) -> None:
    """Once one person has answered a claim, it is put to nobody else."""
    for (user, *_), _, queue in visit.bench.queues.items():
        if queue and (everybody or user == visit.user):
            queue.passed = queue.passed - claims if undone else queue.passed | claims


@router.get("/review")
def review(visit: AVisit) -> Response:
    done = visit.receipts()
    turn = _queue(visit).next(visit)
    if len(turn) != 1:
        return visit.page("family.html", family=turn, paid=_paid(visit, turn), done=done)
    return _claim_page(visit, turn[0].company.id, turn[0].other.id, turn[0].relation, turn[0], done)


def _paid(visit: Visit, family: list[Any]) -> dict[str, list[tuple[str, float]]]:
    """Return who has paid each of a family and its likely owner, and how much in all years, the most first."""
    paid: dict[str, list[tuple[str, float]]] = {}
    if ids := list({party.id for question in family for party in (question.company, question.other)}):
        # That some have no dealings is no cause for a warning here, nor for failing.
        with suppress(InputError):
            asked = {"supplier": ids, "by": ["supplier", "buyer"], "since": "all"}
            for row in visit.bench.run("spend", asked, Context()).rows:
                if row.amount and row.ids:
                    paid.setdefault(row.ids[0], []).append((row.key[1], row.amount))
    return {id_: sorted(buyers, key=lambda buyer: -buyer[1]) for id_, buyers in paid.items()}


@router.get("/claim")
def one_claim(visit: AVisit) -> Response:
    done = visit.receipts()
    return _claim_page(visit, visit.get("company"), visit.get("other"), Role.parse(visit.get("relation")), None, done)


def _claim_page(visit: Visit, company: str, other: str, relation: Role, question: Any, done: Any) -> Response:
    first, second = (visit.run("company", company=a, other=b) for a, b in ((company, other), (other, company)))
    partner = next((found for found in first.partners if found.relation is relation), None)
    history = [v for v in visit.run("verdicts", company=first.id) if (v.id, v.relation) == (second.id, relation)]
    values = {"first": first, "second": second, "relation": relation, "partner": partner, "history": history}
    return visit.page("claim.html", **values, question=question, done=done)


@router.get("/parts/routes")
def routes(visit: AVisit) -> Response:
    return visit.page("parts/routes.html", explanation=visit.run("explain", **visit.options("explain")))


@router.post("/verdict")
def verdict(visit: AVisit) -> Response:
    """Answer one claim, or several about one company. Those of a family that were not ticked are left open."""
    company, others, relation = visit.get("company"), visit.all("other"), Role.parse(visit.get("relation"))
    answer, receipts = visit.get("answer"), []
    if answer == "skip":
        _pass(visit, {claim(relation, company, other) for other in visit.all("offered") or others}, everybody=False)
        return visit.redirect(visit.get("next"))
    visit.need_a_name()
    if answer not in _OPERATIONS or not others:
        raise InputError("Tick at least one company, and answer yes, no or unsure.")
    said = {"comment": visit.get("comment"), "settle": bool(visit.get("settle"))}
    for other in others:
        receipts.append(visit.run(_OPERATIONS[answer], company=company, other=other, relation=relation, **said))
    _pass(visit, {receipt.verdict.claim for receipt in receipts}, everybody=answer != "unsure")
    return _after(visit, company, others[0], relation, visit.bench.keep(receipts))


@router.post("/undo")
def undo(visit: AVisit) -> Response:
    receipts = visit.bench.undo(visit.get("done"), visit.user, visit.context)
    if visit.warnings and "already" not in visit.warnings[0]:
        raise InputError(visit.warnings[0])
    _pass(visit, {receipt.verdict.claim for receipt in receipts}, everybody=True, undone=True)
    undone = receipts[0].verdict
    return _after(visit, undone.source, undone.target, undone.relation, "")


@router.post("/accept-group")
def accept_group(visit: AVisit) -> Response:
    visit.need_a_name()
    left_out = set(visit.all("offered")) - set(visit.all("member"))
    receipts = visit.run("accept_group", company=visit.get("company"), except_=sorted(left_out))
    _pass(visit, {receipt.verdict.claim for receipt in receipts}, everybody=True)
    return visit.redirect(address("/company", id=visit.get("company")) + "#group")


def _after(visit: Visit, company: str, other: str, relation: Role, done: str) -> Response:
    """A page's script asks for just the partner's row. Without it, go on to the next page."""
    if "x-part" not in visit.request.headers:
        to = visit.get("next") or address("/claim", company=company, other=other, relation=relation)
        return visit.redirect(f"{to}{'&' if '?' in to else '?'}done={done}" if done else to)
    profile = visit.run("company", company=company, other=other)
    partner = next((found for found in profile.partners if found.relation is relation), None)
    return visit.page("parts/partner.html", profile=profile, partner=partner, done=done)


@router.get("/disputes")
def disputes(visit: AVisit) -> Response:
    claims: dict[Claim, list[Any]] = {}
    for given in visit.run("verdicts", disputed=True):
        claims.setdefault(claim(given.relation, given.company, given.id), []).append(given)
    return visit.page("disputes.html", claims=list(claims.values()))
