"""`find`: who makes or does this?"""

import logging
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from supplygraph.analysis.standing import Standing, standings
from supplygraph.analysis.supplier_search import CLOSE_FIT
from supplygraph.domain import limits
from supplygraph.domain.encoders import BUILT_IN
from supplygraph.domain.leads import lead
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.values import Properties, row_with_properties
from supplygraph.finding.ranking import Finder
from supplygraph.finding.words import Words, count_stems
from supplygraph.graph import bookkeeping, companies
from supplygraph.operations.requests.inference import FindRequest
from supplygraph.scoring.arrays import Array, entries
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session import embed
from supplygraph.session.dealings import dealing_table
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.supplier_search import supplier_search
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, when

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Found(Result):
    """A company that makes or does what was asked. `score` orders one list, and is no probability."""

    id: str
    name: str
    rank: int
    score: float
    quote: str
    """The sentence of its description that matched, word for word. If it has none, this is what it is paid for."""
    known: bool | None = None
    """Whether it is a current supplier of the buyer; None without one."""
    confidence: float | None = None
    """That it supplies the buyer anything today. None if the two have a known link, and 0 if it was judged false."""
    calibration: str | None = None
    properties: Properties | None = None
    """Those that were asked for."""
    former: bool | None = None
    """Whether it has supplied the buyer, but its contract has ended or it was not paid in the buyer's period."""
    last_seen: date | None = None
    """The day of a former supplier's last payment, or of its contract's end."""
    lead: str | None = None
    """The word for `confidence`: `strong`, `fair` or `weak`. None if that is None or only an order."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the properties asked for beside the other fields."""
        return [row_with_properties(self, self.properties)]


class _Hit(NamedTuple):
    row: int
    score: float
    quote: str
    close: bool


def find(session: Session, request: FindRequest, context: Context) -> Rows[Found]:
    phrase, where, top, show = request.phrase.strip(), request.where, request.top, request.show
    if not any(map(str.isalnum, phrase)) or len(phrase) > limits.NAME_LENGTH:
        raise InputError(f"Say what to find in a few words, and at most {limits.NAME_LENGTH:,} characters.")
    database = session.populated()
    check_company_properties(database, show)
    buyer = None if request.for_ is None else companies.find(database, request.for_).id
    snapshot = Snapshot.of(session)
    catalogue = snapshot.catalogue
    allowed = passing(database, snapshot, where) & ~catalogue.placeholders
    if buyer is not None:
        allowed[catalogue.row_of[buyer]] = False
    hits, using = _by_descriptions(session, catalogue, phrase, allowed, top)
    hits += _by_dealings(session, catalogue, phrase, allowed, top, buyer)
    hits = sorted(hits, key=lambda hit: -hit.score)[:top]
    texts = "description" if catalogue.has_description.all() else "description or category"
    left_out = when(using, f" Left out: {count(using, 'company')} that may only use it, or serve its makers.")
    if not hits:
        loosen = when(where, f", or loosen {spell('where')}")
        log.warning("No %s offers %r. Try other words%s.%s", texts, phrase, loosen, left_out)
    elif not (close := sum(hit.close for hit in hits)):
        log.warning("No %s has those words, so these are only the nearest in meaning.%s", texts, left_out)
    elif close < len(hits):
        log.info(
            "Of these %d, %d %s those words. The rest are only near in meaning, so read their quotes.%s",
            len(hits),
            close,
            "has" if close == 1 else "have",
            when(len(hits) < top, left_out),
        )
    elif len(hits) < top:
        log.info("Only %s here %s to offer that.%s", count(close, "company"), "seem" + when(close == 1, "s"), left_out)
    found = [
        Found(catalogue.ids[hit.row], catalogue.names[hit.row], rank, hit.score, hit.quote)
        for rank, hit in enumerate(hits, 1)
    ]
    if show:
        held = companies.read(database, [company.id for company in found])
        found = [replace(company, properties={name: held[company.id].get(name) for name in show}) for company in found]
    return Rows(_as_suppliers(session, snapshot, buyer, found) if buyer is not None and found else found, Found)


def _by_descriptions(
    session: Session, catalogue: Catalogue, phrase: str, allowed: Array, top: int
) -> tuple[list[_Hit], int]:
    """Search the descriptions. Also count the companies that have the phrase, but do not offer the thing."""
    if not catalogue.has_description.any():
        return [], 0
    words = Words(catalogue.by_company("stems", count_stems))
    embedder = embed.graph_embedder(session, bookkeeping.encoder(session.graph()))
    finder = Finder(
        catalogue.companies, catalogue.vectors, words, embedder.embed, use_naics=catalogue.encoder in BUILT_IN
    )
    hits, using = finder.find(phrase, allowed & catalogue.has_description, top)
    return [_Hit(hit.row, hit.score, hit.passage.sentence, hit.has_words) for hit in hits], using


def _by_dealings(
    session: Session, catalogue: Catalogue, phrase: str, allowed: Array, top: int, buyer: str | None
) -> list[_Hit]:
    """Search among the companies that have no description, and say how many have no category either."""
    blank = ~catalogue.has_description & ~catalogue.placeholders
    hits = []
    if blank.any() and (ledger := supplier_search(session)):
        table, search = ledger
        rows = np.array([catalogue.row_of.get(id_, -1) for id_ in table.ids])
        paid = search.find(phrase, (allowed & blank)[rows] & (rows >= 0), top, table.row_of.get(buyer or ""))
        # The nth supplier takes the nth best fit as its score, which is on the scale of a description's.
        scores = sorted((round(supplier.fit, 4) for supplier in paid), reverse=True)
        hits = [
            _Hit(int(rows[s.row]), score, s.quote, s.fit >= CLOSE_FIT) for s, score in zip(paid, scores, strict=True)
        ]
        trading = rows[np.union1d(search.payments.seller, search.payments.buyer)]
        blank[trading[trading >= 0]] = False
    if blank.any():
        log.info("%s with no description cannot be found.", count(int(blank.sum()), "company"))
    return hits


def _as_suppliers(session: Session, snapshot: Snapshot, buyer: str, found: list[Found]) -> list[Found]:
    database = session.graph()
    settings, relation = chosen_settings(database, {"where": ()}), Relation.SUPPLIERS
    inferrer, labels = fitted_inferrer(database, snapshot, relation, settings), snapshot.labels
    catalogue = inferrer.task.catalogue
    targets = np.array([catalogue.row_of[company.id] for company in found])
    buyers = np.full(len(found), catalogue.row_of[buyer])
    raw = inferrer.ranker.score(catalogue.queries(buyers[:1])).lookup(np.zeros_like(targets), targets)
    chances = inferrer.confidence(buyers, np.nan_to_num(raw, neginf=0)).astype(object)
    chances[np.isinf(raw)] = None
    known, rejected = (entries(pairs(relation), buyers, targets) > 0 for pairs in (labels.claims, labels.rejections))
    chances[rejected], chances[known] = 0.0, None
    standing_of = standings(dealing_table(session), buyer) if known.any() else {}
    marked, kind = [], inferrer.calibrator.kind
    for company, chance in zip(found, chances.tolist(), strict=True):
        current, last_seen = standing_of.get(company.id, Standing())
        link = replace(company, known=current, former=last_seen is not None, last_seen=last_seen)
        marked.append(replace(link, confidence=chance, calibration=kind, lead=lead(chance, kind)))
    return marked
