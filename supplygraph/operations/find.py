"""`find`: who makes or does this?"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Result
from supplygraph.domain.settings import ScorerOptions, check_top
from supplygraph.domain.values import Properties, row_with_properties
from supplygraph.finding.ranking import Finder
from supplygraph.finding.words import Words, count_stems
from supplygraph.graph import bookkeeping, companies
from supplygraph.scoring.arrays import entries
from supplygraph.session import embed
from supplygraph.session.inferrers import whole_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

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


def find(
    session: Session, phrase: str, buyer: str | None, where: Sequence[str], top: int, show: Sequence[str]
) -> list[Found]:
    """`buyer` is an id."""
    if not any(map(str.isalnum, phrase)) or len(phrase) > limits.NAME_LENGTH:
        raise InputError(f"Say what to find in a few words, and at most {limits.NAME_LENGTH:,} characters.")
    check_top(top)
    database = session.populated()
    check_company_properties(database, show)
    catalogue, allowed = Snapshot.of(session).catalogue, passing(session, where)
    if buyer is not None:
        allowed[catalogue.row_of[buyer]] = False
    words = Words(catalogue.by_company("stems", count_stems))
    embedder = embed.graph_embedder(session, bookkeeping.encoder(database))
    hits = Finder(catalogue.companies, catalogue.vectors, words, embedder.embed).find(phrase, allowed, top)
    if not hits:
        log.warning("No description is near %r. Try other words%s.", phrase, ", or loosen --where" * bool(where))
    elif not any(hit.passage.together for hit in hits):
        log.warning("No description has those words, so these are only the nearest in meaning.")
    if blank := sum(not catalogue.companies[row].description for row in np.flatnonzero(~catalogue.described).tolist()):
        log.info("%s with no description cannot be found.", count(blank, "company"))
    found = [
        Found(catalogue.ids[hit.row], catalogue.names[hit.row], rank, hit.score, hit.passage.sentence)
        for rank, hit in enumerate(hits, 1)
    ]
    if show:
        held = companies.read(database, [own.id for own in found])
        found = [replace(own, properties={name: held[own.id].get(name) for name in show}) for own in found]
    return _as_suppliers(session, buyer, found) if buyer is not None and found else found


def _as_suppliers(session: Session, buyer: str, found: list[Found]) -> list[Found]:
    settings, relation = chosen_settings(session.graph(), ScorerOptions(where=())), Relation.SUPPLIERS
    inferrer, labels = whole_inferrer(session, relation, settings), Snapshot.of(session).labels
    catalogue = inferrer.task.catalogue
    targets = np.array([catalogue.row_of[own.id] for own in found])
    buyers = np.full(len(found), catalogue.row_of[buyer])
    raw = inferrer.ranker.score(catalogue.queries(buyers[:1])).lookup(np.zeros_like(targets), targets)
    chances = inferrer.confidence(buyers, np.nan_to_num(raw, neginf=0)).astype(object)
    chances[np.isinf(raw)] = None
    known, rejected = (entries(own(relation), buyers, targets) > 0 for own in (labels.claims, labels.rejections))
    chances[rejected], chances[known] = 0.0, None
    return [
        replace(own, known=is_known, confidence=chance, calibration=inferrer.calibrator.kind)
        for own, is_known, chance in zip(found, known.tolist(), chances.tolist(), strict=True)
    ]
