"""`find`: who makes or does this?"""

import logging
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.values import Properties, row_with_properties
from supplygraph.finding.ranking import Finder
from supplygraph.finding.words import Words, count_stems
from supplygraph.graph import bookkeeping, companies
from supplygraph.graph.database import Database
from supplygraph.operations.requests.inference import FindRequest
from supplygraph.scoring.arrays import entries
from supplygraph.session import embed
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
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
    """The sentence of its description that matched, word for word."""
    known: bool | None = None
    """Whether it is known to supply the buyer; None without one."""
    confidence: float | None = None
    """That it supplies the buyer anything today. None if that is known, and 0 if it was judged false."""
    calibration: str | None = None
    properties: Properties | None = None
    """Those that were asked for."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the properties asked for beside the other fields."""
        return [row_with_properties(self, self.properties)]


def find(session: Session, request: FindRequest, context: Context) -> Rows[Found]:
    phrase, where, top, show = request.phrase.strip(), request.where, request.top, request.show
    if not any(map(str.isalnum, phrase)) or len(phrase) > limits.NAME_LENGTH:
        raise InputError(f"Say what to find in a few words, and at most {limits.NAME_LENGTH:,} characters.")
    database = session.populated()
    check_company_properties(database, show)
    buyer = None if request.for_ is None else companies.find(database, request.for_).id
    snapshot = Snapshot.of(session)
    catalogue, allowed = snapshot.catalogue, passing(database, snapshot, where)
    if buyer is not None:
        allowed[catalogue.row_of[buyer]] = False
    words = Words(catalogue.by_company("stems", count_stems))
    embedder = embed.graph_embedder(session, bookkeeping.encoder(database))
    hits = Finder(catalogue.companies, catalogue.vectors, words, embedder.embed).find(phrase, allowed, top)
    if not hits:
        log.warning(
            "No description is near %r. Try other words%s.", phrase, when(where, f", or loosen {spell('where')}")
        )
    elif not any(hit.passage.together for hit in hits):
        log.warning("No description has those words, so these are only the nearest in meaning.")
    if blank := sum(not catalogue.companies[row].description for row in np.flatnonzero(~catalogue.described).tolist()):
        log.info("%s with no description cannot be found.", count(blank, "company"))
    found = [
        Found(catalogue.ids[hit.row], catalogue.names[hit.row], rank, hit.score, hit.passage.sentence)
        for rank, hit in enumerate(hits, 1)
    ]
    if show:
        held = companies.read(database, [company.id for company in found])
        found = [replace(company, properties={name: held[company.id].get(name) for name in show}) for company in found]
    return Rows(_as_suppliers(database, snapshot, buyer, found) if buyer is not None and found else found, Found)


def _as_suppliers(database: Database, snapshot: Snapshot, buyer: str, found: list[Found]) -> list[Found]:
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
    return [
        replace(company, known=is_known, confidence=chance, calibration=inferrer.calibrator.kind)
        for company, is_known, chance in zip(found, known.tolist(), chances.tolist(), strict=True)
    ]
