"""`recommend`: one company's lists."""

import logging
from dataclasses import replace

from supplygraph.domain.documents import READ
from supplygraph.domain.leads import lead
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Inference
from supplygraph.graph import companies
from supplygraph.operations import advice
from supplygraph.operations.recommend.subject import Subject, stands_for_many
from supplygraph.operations.requests.inference import RecommendRequest
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context

log = logging.getLogger(__name__)
_LITTLE = 0.01


def recommend(session: Session, request: RecommendRequest, context: Context) -> Rows[Inference]:
    subject, show = Subject.find(session, request.company, request.text, cold=request.cold), request.show
    database = session.graph()
    settings = chosen_settings(database, request.settings(request.scorer, relations=()))
    check_company_properties(database, show)
    if subject.company and is_placeholder(subject.company.name):
        log.warning("%s", stands_for_many(subject.company))
        return Rows([], Inference)
    snapshot = Snapshot.of(session)
    found: list[Inference] = []
    who = subject.company.name.removesuffix(".") if subject.company else "this text"  # it ends sentences
    for relation in settings.relations:
        inferrer = fitted_inferrer(database, snapshot, relation, settings, subject.hidden)
        offered = inferrer.lists(subject.query(inferrer.task.catalogue), settings.top, settings.min_confidence)
        found += (read := _read_in_documents(snapshot, subject, relation, settings))
        if not offered and not read:
            hint = advice.for_no_inferences(relation, bool(inferrer.warm.any()), inferrer.task)
            log.warning("No %s to offer for %s. %s%s", relation, who, hint, advice.other_ways(relation))
        elif not read and offered[0].calibration == "known" and offered[0].confidence < _LITTLE:
            log.warning(
                "There is little to go on for the %s of %s. A few known ones, its own or those of a company like it, "
                "would help most.%s",
                relation,
                who,
                advice.other_ways(relation),
            )
        advice.warn_of_threshold(settings.min_confidence, [(relation, inferrer.calibrator.kind)])
        found += offered
    targets = companies.read(database, [inference.id for inference in found]) if show else {}
    return Rows(
        [replace(i, properties={name: targets[i.id].get(name) for name in show if i.id in targets}) for i in found],
        Inference,
    )


def _read_in_documents(snapshot: Snapshot, subject: Subject, relation: Relation, settings: Settings) -> list[Inference]:
    """Return the open claims about the company, which come before its scored list."""
    if subject.company is None or subject.cold:
        return []
    catalogue, asked = snapshot.catalogue, subject.company.id
    claims = [
        (catalogue.companies[catalogue.row_of[target]], read)
        for (company, target, kind), read in snapshot.claims.items()
        if (company, kind) == (asked, relation.inferred) and target in catalogue.row_of
    ]
    return [
        Inference(
            *(asked, c.id, c.name, relation, 0, chance, chance, READ, READ, str(quotes[0]), 0, (), (), ()),
            quotes=quotes,
            lead=lead(chance, READ),
        )
        for c, (chance, quotes) in sorted(claims, key=lambda claim: (-claim[1].confidence, claim[0].id))
        if settings.allows(c) and chance >= settings.min_confidence
    ]
