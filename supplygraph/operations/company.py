"""`company`: what the graph holds on one company. Nothing is scored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from supplygraph.domain.days import day_of
from supplygraph.domain.documents import READ, Quote
from supplygraph.domain.money import Denomination
from supplygraph.domain.properties import listed
from supplygraph.domain.relations import MANUAL, REVIEW, ROLES, UNRELATED, Claim, Ownership, Relation, Role, claim
from supplygraph.domain.results import Result
from supplygraph.domain.values import KnownEdge, Properties
from supplygraph.domain.verdicts import DISPUTED, VerdictLog
from supplygraph.graph import bookkeeping, companies, known, verdicts
from supplygraph.operations.requests.browsing import CompanyRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context

KNOWN, REJECTED, INFERRED = "known", "rejected", "inferred"
BASES = (KNOWN, DISPUTED, READ, INFERRED, REJECTED)


@dataclass(frozen=True)
class Partner(Result):
    """The claim that `id` is among a company's `relation`, with what speaks for it."""

    id: str
    name: str
    relation: Role
    basis: str
    """This is `known`, `disputed`, `read` in a document, `inferred` or `rejected`."""
    confidence: float | None = None
    calibration: str | None = None
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    sources: tuple[str, ...] = ()
    amount: float | None = None
    """This is the total of all its dealings, in any year."""
    last_seen: date | None = None
    said: tuple[tuple[str, bool | None], ...] = ()
    """These are the standing verdicts: who gave each, and whether they said yes."""


@dataclass(frozen=True)
class Profile(Result):
    """A company and its partners: the known by amount, then the likely by confidence, then the rejected."""

    id: str
    name: str
    description: str
    derived: bool
    """If this is true nobody has described it, and `description` says what it is paid for."""
    properties: Properties
    sources: tuple[str, ...]
    partners: list[Partner]
    counts: dict[str, dict[str, int]]
    """This says for each relation and basis how many there are, of which `partners` has the first few."""
    currency: str | None = None
    """Amounts are in this, such as `GBP` or `USD millions`."""

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `partners`."""
        return [vars(partner) | {"quotes": list(map(str, partner.quotes))} for partner in self.partners]


def company(session: Session, request: CompanyRequest, context: Context) -> Profile:
    database = session.graph()
    found = companies.find(database, request.company)
    only = None if request.other is None else companies.find(database, request.other).id
    log, best = verdicts.read(database, [found.id]), dict[Claim, Partner]()
    every = [
        partner for name, edge in known.around(database, found.id, only) for partner in _read(found.id, name, edge)
    ]
    disputed = [key for key in log.claims() if log.is_disputed(key) and only in (None, *key[1:])]
    others = companies.read(database, (end for _, *ends in disputed for end in ends)) if disputed else {}
    for relation, first, second in disputed:
        role, other = (relation, second) if first == found.id else (relation.inverse, first)
        every += [Partner(other, others[other].name, role, DISPUTED)] if other in others else []
    for partner in sorted(every, key=_precedence):
        held = best.setdefault(key := claim(partner.relation, found.id, partner.id), partner)
        if held is not partner:
            best[key] = _joined(held, partner)
    counts, shown = Counter[tuple[Role, str]](), []
    for key, partner in sorted(best.items(), key=lambda item: _order(item[1])):
        counts[partner.relation, partner.basis] += 1
        if counts[partner.relation, partner.basis] <= request.top:
            shown.append(replace(partner, said=_said(log, key)))
    numbers = {str(role): {basis: counts[role, basis] for basis in BASES} for role in ROLES}
    sources = (MANUAL,) if found.sources is None else found.sources
    money = bookkeeping.denomination(database) or Denomination()
    currency = " ".join(filter(None, [money.currency, money.unit and f"{money.unit}s"])) or None
    return Profile(
        found.id, found.name, found.description, found.derived, found.properties, sources, shown, numbers, currency
    )


def _read(company: str, name: str, edge: KnownEdge) -> Iterator[Partner]:
    """Yield what one edge says of the company. Any property may have been edited in Cypher."""
    leaves, values = edge.source == company, edge.properties
    texts = (listed(values.get(key)) for key in ("quotes", "documents", "pages"))
    quotes = tuple(
        Quote(quote, document, int(page) or None if page.isdigit() else None)
        for quote, document, page in zip(*texts, strict=False)
    )
    for role in Relation if edge.type == UNRELATED else [Role.of_type(edge.type)]:
        partner = Partner(
            edge.target if leaves else edge.source, name, role if leaves else role.inverse, KNOWN, quotes=quotes
        )
        if edge.type == role.inferred:
            calibration, confidence = str(values.get("calibration") or "none"), _number(values.get("confidence"))
            basis = READ if calibration == READ else INFERRED
            yield replace(
                partner,
                basis=basis,
                confidence=confidence,
                calibration=calibration,
                reason=str(values.get("reason") or ""),
            )
        else:
            amount = None if isinstance(role, Ownership) else _number(values.get("amount"))
            basis, seen = KNOWN if edge.positive else REJECTED, day_of(values.get("last_seen"))
            yield replace(partner, basis=basis, sources=edge.sources or (MANUAL,), amount=amount, last_seen=seen)


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _precedence(partner: Partner) -> tuple[bool, int]:
    """A verdict outranks any file, and a file a dispute or an inference."""
    return REVIEW not in partner.sources, (KNOWN, REJECTED, DISPUTED, READ, INFERRED).index(partner.basis)


def _joined(first: Partner, other: Partner) -> Partner:
    """Add what another edge says of the same claim."""
    if first.basis == DISPUTED:
        return replace(other, basis=DISPUTED)
    if other.basis != first.basis:
        return first
    amount = max((found for found in (first.amount, other.amount) if found is not None), default=None)
    seen = max(filter(None, (first.last_seen, other.last_seen)), default=None)
    sources = tuple(dict.fromkeys((*first.sources, *other.sources)))
    return replace(first, sources=sources, amount=amount, last_seen=seen, quotes=first.quotes or other.quotes)


def _order(partner: Partner) -> tuple[object, ...]:
    weight = partner.amount or partner.confidence or 0
    return ROLES.index(partner.relation), BASES.index(partner.basis), -weight, partner.name.casefold(), partner.id


def _said(log: VerdictLog, key: Claim) -> tuple[tuple[str, bool | None], ...]:
    return tuple((verdict.by, verdict.holds) for verdict in log.standing(key))
