"""`explain`: all that is known or inferred for one pair."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from supplygraph.domain.errors import InputError
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.settings import Choices
from supplygraph.domain.values import Inference, InferredEdge, KnownEdge
from supplygraph.graph import companies, inferred, known
from supplygraph.jobs.recommend.link import picture_link
from supplygraph.jobs.recommend.subject import Subject
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.inferrers import whole_inferrer
from supplygraph.workspace.settings import chosen_settings


@dataclass(frozen=True)
class Explanation(Result):
    """What is known and inferred for a pair."""

    company: str | None
    """An id; None for a text."""
    other: str
    names: dict[str, str]
    """The name of every company mentioned, by id."""
    known: list[KnownEdge]
    stored: list[InferredEdge]
    """The inferred edges between the two in the graph."""
    inferences: list[Inference]
    """Scored now, for each relation that can be, with every route. Rank 0 means that it would not be offered."""
    link: str | None

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each of `inferences`."""
        return Rows(self.inferences).to_rows()


def explain(workspace: Workspace, subject: Subject, other: str, choices: Choices) -> Explanation:
    database = workspace.graph()
    settings, target = chosen_settings(database, choices), companies.find(database, other).id
    own = subject.company.id if subject.company else None
    if own == target:
        raise InputError("Those are the same company. Name two different ones.")
    inferences: list[Inference] = []
    for relation in settings.relations:
        inferrer = whole_inferrer(workspace, relation, settings, subject.hidden)
        catalogue = inferrer.task.catalogue
        inferences += filter(None, [inferrer.pair(subject.query(catalogue), catalogue.row_of[target])])
    edges = [edge for edge in known.touching(database, [own]) if target in (edge.source, edge.target)] if own else []
    stored = inferred.between(database, own, target) if own else []
    on_routes = (end for i in inferences for route in i.routes for end in (route.similar, route.related))
    mentioned = companies.read(database, [target, *filter(None, [own]), *on_routes])
    link = picture_link(workspace, own, target) if own and (stored or edges) else None
    return Explanation(own, target, {id_: c.name for id_, c in mentioned.items()}, edges, stored, inferences, link)
