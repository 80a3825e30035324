"""`needs`: what a company buys, by its industry or else by its own dealings, and who in the graph sells it."""

import logging
import re
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

import numpy as np

from supplygraph.analysis.purchases import largest_purchases
from supplygraph.analysis.standing import Standing, default_network, standings
from supplygraph.domain.encoders import BUILT_IN
from supplygraph.domain.names import fold
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.prose import sentences
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result
from supplygraph.domain.values import Company
from supplygraph.graph import bookkeeping
from supplygraph.industries import placement
from supplygraph.industries.codes import Spread, exact_naics_spread, naics_spread, one_industry, sic_spread
from supplygraph.industries.purchases import MIXED, largest_lines
from supplygraph.industries.tables import tables
from supplygraph.operations.recommend.subject import Subject, stands_for_many
from supplygraph.operations.requests.inference import NeedsRequest
from supplygraph.scoring.arrays import Array, entries
from supplygraph.session import embed
from supplygraph.session.dealings import dealing_table
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.supplier_search import supplier_search
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

log = logging.getLogger(__name__)

_MOST_NEEDS, _LEAST_CHANCE, _MOST_OF = 10, 0.3, 0.6
_SYSTEM = re.compile(r"(NAICS|SIC)\W*(\d[\d-]*)", re.IGNORECASE)
_ALTERNATIVE_FIT = 0.65
"""Another supplier is offered for a category only if it is paid for one that fits this well."""


@dataclass(frozen=True)
class Industry(Result):
    """One of the US Bureau of Economic Analysis's, or a code that is spread over several of them."""

    code: str
    name: str
    basis: str
    """How it was chosen: `given`, by a `column` or from the `text`. With `dealings` none was, and it has no code."""
    covers: dict[str, float] = field(default_factory=dict)
    """The codes of the Bureau's industries that are averaged, with the weight of each."""


@dataclass(frozen=True)
class Member(Result):
    """A company that seems to be in an industry, with the sentence that says so."""

    id: str
    name: str
    quote: str
    known: bool | None = None
    """Whether it is a current partner; None for a text."""
    former: bool | None = None
    """Whether it has been a partner, but its contract has ended or it has no dealing in the company's period."""
    last_seen: date | None = None
    """The day of a former partner's last payment, or of its contract's end."""


@dataclass(frozen=True)
class Need(Result):
    """An industry that is bought from or sold to, or else a category of the buyer's ledger, which has no code."""

    code: str
    name: str
    share: float
    """Of all purchases, or of all sales."""
    companies: list[Member]
    purpose: str = "inputs"
    """`inputs`, or else `resale` or `equipment`, whose shares are rough estimates."""


@dataclass(frozen=True)
class Needs(Result):
    """What an industry buys, or whom it sells to, on average in the US in 2017. Or else, what one buyer has bought."""

    industry: Industry
    needs: list[Need]
    alternatives: list[Industry]
    """The next likeliest industries."""
    sells: bool
    company: str | None
    """An id; None for a text."""
    period: dict[str, date] | None = None
    """The days `from` and `to` which the shares run, if they are of the buyer's own dated dealings."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each company, or for an industry that has none."""
        return [
            {"code": need.code, "industry": need.name, "share": need.share, **member}
            for need in self.needs
            for member in list(map(vars, need.companies)) or [{}]
        ]


def needs(session: Session, request: NeedsRequest, context: Context) -> Needs:
    if request.show and not request.out:
        log.warning("%s adds columns to the file of %s, so without one it has no effect.", spell("show"), spell("out"))
    database, nobody = session.populated(), request.company is None and request.text is None
    subject = None if nobody else Subject.find(session, request.company, request.text, cold=False)
    known, snapshot = tables(), Snapshot.of(session)
    catalogue, usable = snapshot.catalogue, snapshot.catalogue.encoder in BUILT_IN
    company = subject.company if subject else None
    if company and is_placeholder(company.name):
        raise InputError(stands_for_many(company))
    allowed = passing(database, snapshot, request.where) & ~catalogue.placeholders
    allowed[[catalogue.row_of[company.id]] if company else []] = False
    if (
        company
        and _only_dealings_tell(company, request)
        and (bought := _bought(session, snapshot, company.id, allowed, request.top))
    ):
        return bought
    (spread, *others), basis = _industries(session, subject, request.industry, usable)
    members = catalogue.by_company("industries", lambda c, v: placement.chances(c, v if usable else None)).tocsc()
    # Of all plastics makers, a car maker wants those that speak of cars.
    nearness = catalogue.vectors @ subject.vector if subject else np.zeros(len(catalogue))
    partners = snapshot.labels.claims(Relation.CUSTOMERS if request.sells else Relation.SUPPLIERS)

    @cache
    def standings_of(id_: str) -> dict[str, Standing]:
        return standings(dealing_table(session), id_, upstream=not request.sells)

    def member(row: int) -> Member:
        other = catalogue.companies[row]
        quote = other.description if other.derived else next(iter(sentences(other.description)), "")
        if not company:
            return Member(other.id, other.name, quote)
        linked = entries(partners, np.array([catalogue.row_of[company.id]]), np.array([row]))[0]
        return _member(other.id, other.name, quote, standings_of(company.id) if linked else {})

    found = []
    for other, share, purpose in largest_lines(spread, _MOST_NEEDS, sells=request.sells):
        chance = members[:, [other]].toarray().ravel()
        rows = np.flatnonzero(allowed & (chance >= _LEAST_CHANCE))
        best = rows[np.argsort(-(chance[rows] + nearness[rows]), kind="stable")[: request.top]].tolist()
        found.append(Need(known.codes[other], known.names[other], share, list(map(member, best)), purpose))
    if request.sells and (direct := known.to_households[list(spread.industries)] @ spread.shares) >= 0.1:
        log.info("%.0f%% of this industry's sales go to households, mostly through shops.", 100 * direct)
    named = [_industry(each, basis) for each in (spread, *others)]
    return Needs(named[0], found, named[1:], request.sells, company.id if company else None)


def _industry(spread: Spread, basis: str) -> Industry:
    """Name the industry that is most of what a code covers, or else the code itself."""
    known, main = tables(), spread.industries[0]
    covers = {known.codes[row]: round(share, 3) for row, share in zip(spread.industries, spread.shares, strict=True)}
    if spread.shares[0] >= _MOST_OF:
        return Industry(known.codes[main], known.names[main], basis, covers)
    several = f"{known.names[main]} and {count(len(covers) - 1, 'other industry')}"
    return Industry(
        spread.code, known.phrases[spread.naics[0]][0] if len(spread.naics) == 1 else several, basis, covers
    )


def _member(id_: str, name: str, quote: str, standing_of: dict[str, Standing]) -> Member:
    current, last_seen = standing_of.get(id_, Standing())
    return Member(id_, name, quote, current, last_seen is not None, last_seen)


def _only_dealings_tell(company: Company, request: NeedsRequest) -> bool:
    """Say whether the question is what a company buys, and nobody has said what its industry is."""
    has_industry = request.industry is not None or placement.by_code(company) is not None or placement.label(company)
    return not (request.sells or has_industry or company.stated_description)


def _bought(session: Session, snapshot: Snapshot, buyer: str, allowed: Array, top: int) -> Needs | None:
    """List the buyer's largest categories, each with its largest supplier, then alternatives, then its other ones."""
    if not (ledger := supplier_search(session)):
        return None
    table, search = ledger
    network = default_network(table, buyer)
    if not (purchases := largest_purchases(table, network.rows([buyer]), _MOST_NEEDS)):
        return None
    rows = np.array([snapshot.catalogue.row_of.get(id_, -1) for id_ in table.ids])
    offered, standing_of, found = allowed[rows] & (rows >= 0), standings(table, buyer), []
    categories = search.payments.categories
    not_current = ~table.companies(id_ for id_, standing in standing_of.items() if standing.current)
    for category, share, sellers in purchases:
        only_this = (np.arange(len(categories)) == category).astype(float)
        paid = [(seller, search.quote(seller, only_this)) for seller in sellers[offered[sellers]][:top].tolist()]
        others = search.find(categories[category], offered & not_current, top, table.row_of[buyer], _ALTERNATIVE_FIT)
        listed = [*paid[:1], *((other.row, other.quote) for other in others), *paid[1:]][:top]
        members = [_member(table.ids[row], table.names[row], quote, standing_of) for row, quote in listed]
        found.append(Need("", categories[category], round(share, 4), members))
    return Needs(Industry("", "Not known", "dealings"), found, [], False, buyer, network.period.bounds)


def _industries(session: Session, subject: Subject | None, given: str | None, usable: bool) -> tuple[list[Spread], str]:
    """Return the likeliest industries, best first, and how they were chosen."""
    if given is not None:
        return _named(session, given.strip(), usable), "given"
    assert subject is not None  # the request has one or the other
    company = subject.company or Company("", "", subject.text)
    if coded := placement.by_code(company):
        return [coded], "column"
    if not (found := _likeliest(company, subject.vector if usable else None)):
        who = company.name or "that text"
        raise InputError(
            f"Cannot tell the industry of {who}. Give a NAICS code or a few words with {spell('industry')}."
        )
    return found, "column" if placement.label(company) else "text"


def _named(session: Session, given: str, usable: bool) -> list[Spread]:
    names = list(map(fold, tables().names))
    if coded := _coded(given):
        return [coded]
    if fold(given) in names:
        return [one_industry(names.index(fold(given)))]
    embedder = embed.graph_embedder(session, bookkeeping.encoder(session.graph()))
    in_words = sum(map(str.isalpha, given)) > 2 and not _SYSTEM.fullmatch(given)
    if in_words and (found := _likeliest(Company("", "", given), embedder.embed([given])[0] if usable else None)):
        return found
    raise InputError(
        f"No industry fits {given!r}. Give {spell('industry')} a NAICS code such as 336111, "
        "a US SIC code such as 'SIC 3711', or a few words."
    )


def _coded(given: str) -> Spread | None:
    """Read a code. Four digits that mean one thing in NAICS and another in SIC are refused."""
    if named := _SYSTEM.fullmatch(given):
        return sic_spread(named[2]) if named[1].upper() == "SIC" else naics_spread(named[2])
    if not re.fullmatch(r"\d{4}", given):
        return naics_spread(given)
    naics, sic = exact_naics_spread(given), sic_spread(given)
    if naics and sic and naics.industries[0] != sic.industries[0]:
        first, second = (_industry(spread, "given").name for spread in (naics, sic))
        raise InputError(
            f"{given} may be a NAICS code ({first}) or a SIC code ({second}). "
            f"Give {spell('industry', f'NAICS {given}')} or {spell('industry', f'SIC {given}')}."
        )
    return naics or sic


def _likeliest(company: Company, vector: Array | None) -> list[Spread]:
    found = placement.place([company], None if vector is None else vector[None])
    industry, chance = placement.in_order_of_sector(found)
    spreads = [one_industry(row) for row in industry[chance >= 0.03].tolist()]
    if spreads and tables().among(MIXED)[main := spreads[0].industries[0]]:
        trade = exact_naics_spread(placement.nearest_code(company, vector, main)) or spreads[0]
        return [trade, *(other for other in spreads if other.industries[0] not in trade.industries)]
    return spreads
