"""`recommend`: one company's lists."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from supplygraph.domain.settings import Choices
from supplygraph.domain.values import Inference
from supplygraph.graph import schema
from supplygraph.jobs.recommend.nearby import nearby_inferrer
from supplygraph.jobs.recommend.subject import Subject
from supplygraph.workspace import advice
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.inferrers import whole_inferrer
from supplygraph.workspace.settings import check_company_properties, chosen_settings

log = logging.getLogger(__name__)


def recommend(workspace: Workspace, subject: Subject, show: Sequence[str], choices: Choices) -> list[Inference]:
    database = workspace.graph()
    settings = chosen_settings(database, choices)
    check_company_properties(database, show)
    found: list[Inference] = []
    for relation in settings.relations:
        inferrer = nearby_inferrer(workspace, relation, settings, subject)
        inferrer = inferrer or whole_inferrer(workspace, relation, settings, subject.hidden)
        catalogue = inferrer.task.catalogue
        own = inferrer.lists(subject.query(catalogue), settings.top, settings.min_confidence) if len(catalogue) else []
        if not own:
            has_edges = schema.count_edges(database, relation.known, relation.inverse.known) > 0
            who = subject.company.name if subject.company else "this text"
            log.warning(
                "No %s to offer for %s. %s", relation, who, advice.for_no_inferences(relation, has_edges, inferrer.task)
            )
        advice.warn_of_threshold(settings.min_confidence, [(relation, inferrer.calibrator.kind)])
        for inference in own:
            target = catalogue.companies[catalogue.row_of[inference.id]]
            found.append(replace(inference, properties={name: target.get(name) for name in show}))
    return found
