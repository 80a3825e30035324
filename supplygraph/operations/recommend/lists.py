"""`recommend`: one company's lists."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from supplygraph.domain.settings import ScorerOptions
from supplygraph.domain.values import Inference
from supplygraph.graph import companies
from supplygraph.operations import advice
from supplygraph.operations.recommend.subject import Subject
from supplygraph.session.inferrers import whole_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings

log = logging.getLogger(__name__)
_LITTLE = 0.01


def recommend(session: Session, subject: Subject, show: Sequence[str], choices: ScorerOptions) -> list[Inference]:
    database = session.graph()
    settings = chosen_settings(database, choices)
    check_company_properties(database, show)
    found: list[Inference] = []
    who = subject.company.name.removesuffix(".") if subject.company else "this text"  # it ends sentences
    for relation in settings.relations:
        inferrer = whole_inferrer(session, relation, settings, subject.hidden)
        own = inferrer.lists(subject.query(inferrer.task.catalogue), settings.top, settings.min_confidence)
        if not own:
            hint = advice.for_no_inferences(relation, bool(inferrer.warm.any()), inferrer.task)
            log.warning("No %s to offer for %s. %s%s", relation, who, hint, advice.other_ways(relation))
        elif own[0].calibration == "known" and own[0].confidence < _LITTLE:
            log.warning(
                "There is little to go on for the %s of %s. A few known ones, its own or those of a company like it, "
                "would help most.%s",
                relation,
                who,
                advice.other_ways(relation),
            )
        advice.warn_of_threshold(settings.min_confidence, [(relation, inferrer.calibrator.kind)])
        found += own
    targets = companies.read(database, [inference.id for inference in found]) if show else {}
    return [replace(i, properties={name: targets[i.id].get(name) for name in show if i.id in targets}) for i in found]
