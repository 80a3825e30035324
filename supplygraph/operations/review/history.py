"""`verdicts`: who said what of which claim."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from supplygraph.domain.relations import Role
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.verdicts import ANSWERS
from supplygraph.graph import companies
from supplygraph.graph import verdicts as stored
from supplygraph.operations.requests.review import VerdictsRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context


@dataclass(frozen=True)
class LoggedVerdict(Result):
    """One person's word on whether `id` is among `company`'s `relation`. Both are ids."""

    company: str
    company_name: str
    id: str
    name: str
    relation: Role
    verdict: str
    """This is `yes`, `no` or `unsure`."""
    by: str
    at: datetime | None
    comment: str
    state: str
    """This is `stands`, `replaced` or `disputed`."""
    settles: bool


def verdicts(session: Session, request: VerdictsRequest, context: Context) -> Rows[LoggedVerdict]:
    database = session.graph()
    about = None if request.company is None else companies.find(database, request.company).id
    log = stored.read(database, None if about is None else [about])
    claims = [key for key in log.claims() if not request.disputed or log.is_disputed(key)]
    named = companies.read(database, (end for _, *ends in claims for end in ends))
    given = [verdict for key in claims if named.keys() >= {*key[1:]} for verdict in log.history(key)]
    rows = []
    for verdict in sorted(given, key=lambda verdict: (verdict.moment, verdict.claim), reverse=True):
        moved = log.moved(verdict)
        company, other, relation = named[moved.source], named[moved.target], moved.relation
        if other.id == about:
            company, other, relation = other, company, relation.inverse
        said = ANSWERS[verdict.holds], verdict.by, verdict.at, verdict.comment, log.state(verdict), verdict.settles
        rows.append(LoggedVerdict(company.id, company.name, other.id, other.name, relation, *said))
    return Rows(rows, LoggedVerdict)
