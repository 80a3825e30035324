"""`recommend` and `explain`: scoring now, for one company or text, and writing nothing."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, Inference, InferredEdge, KnownEdge
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, inferred, known, schema, vectors
from supplygraph.jobs import embed
from supplygraph.jobs.browser import picture_link
from supplygraph.jobs.candidates import Candidates
from supplygraph.jobs.snapshot import Snapshot, advice, check_properties, chosen_settings
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.base import Task
from supplygraph.scoring.calibration import ENOUGH_LABELS
from supplygraph.scoring.catalogue import Catalogue, Queries
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.scoring.tsr import Tsr

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Explanation:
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


@dataclass(frozen=True)
class Subject:
    """The company or text that is asked about."""

    company: Company | None
    text: str
    vector: Vectors
    cold: bool

    @classmethod
    def find(cls, workspace: Workspace, company: str | None, text: str | None, *, cold: bool) -> Subject:
        if (company is None) == (text is None):
            raise InputError("Give either a company or --text.")
        database = workspace.graph()
        encoder = bookkeeping.encoder(database) or DEFAULT_ENCODER
        if company is None:
            text = (text or "").strip()
            if not 0 < len(text) <= limits.DESCRIPTION_LENGTH:
                raise InputError(f"--text needs a description of 1 to {limits.DESCRIPTION_LENGTH:,} characters.")
            return cls(None, text, embed.embed(encoder, [text])[0], cold=False)
        found = companies.find(database, company)
        if embed.stale([found], encoder):
            log.warning("%s's description has changed in Cypher, and counts from the next `expand`.", found.name)
        return cls(found, found.description, vectors.read(database, [found.id], encoder.dimensions)[0], cold)

    def query(self, catalogue: Catalogue) -> Queries:
        if self.company is None:
            return Queries.of_text(self.text, self.vector)
        return catalogue.queries(np.array([catalogue.row_of[self.company.id]]))

    @property
    def hidden(self) -> str | None:
        return self.company.id if self.company and self.cold else None


def recommend(workspace: Workspace, subject: Subject, show: Sequence[str], options: dict[str, Any]) -> list[Inference]:
    database = workspace.graph()
    settings = chosen_settings(database, options)
    check_properties(database, show)
    found: list[Inference] = []
    for relation in settings.relations:
        inferrer = _nearby_inferrer(workspace, relation, settings, subject)
        inferrer = inferrer or whole_inferrer(workspace, relation, settings, subject.hidden)
        catalogue = inferrer.task.catalogue
        own = inferrer.lists(subject.query(catalogue), settings.top, settings.min_confidence) if len(catalogue) else []
        if not own:
            has_edges = schema.count_edges(database, relation.known, relation.inverse.known) > 0
            who = subject.company.name if subject.company else "this text"
            log.warning("No %s to offer for %s. %s", relation, who, advice(relation, has_edges))
        warn_of_threshold(settings, relation, inferrer.calibrator.kind)
        for inference in own:
            target = catalogue.companies[catalogue.row_of[inference.id]]
            found.append(replace(inference, properties={name: target.get(name) for name in show}))
    return found


def explain(workspace: Workspace, subject: Subject, other: str, options: dict[str, Any]) -> Explanation:
    database = workspace.graph()
    settings, target = chosen_settings(database, options), companies.find(database, other).id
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
    names = _names(workspace, [target, *filter(None, [own]), *on_routes])
    link = picture_link(workspace, own, target) if own and (stored or edges) else None
    return Explanation(own, target, names, edges, stored, inferences, link)


def _names(workspace: Workspace, ids: Iterable[str]) -> dict[str, str]:
    return {id_: company.name for id_, company in companies.read(workspace.graph(), ids).items()}


def warn_of_threshold(settings: Settings, relation: Relation, calibration: str) -> None:
    if settings.min_confidence and calibration == "none":
        log.warning(
            "With so few labels, confidence for %s is only an order, so --min-confidence cuts blindly.",
            relation,
        )


def whole_inferrer(workspace: Workspace, relation: Relation, settings: Settings, hidden: str | None = None) -> Inferrer:
    def make() -> Inferrer:
        snapshot = Snapshot.of(workspace)
        return _inferrer(snapshot, relation, settings, _model(workspace, relation, settings, hidden), hidden)

    # One company's view is not worth keeping.
    return make() if hidden else workspace.kept(("inferrer", relation, settings.model_key, settings.where), make)


def _nearby_inferrer(workspace: Workspace, relation: Relation, settings: Settings, subject: Subject) -> Inferrer | None:
    """For TSR, an inferrer over just the candidate subgraph."""
    if not isinstance(scorer_named(settings.scorer), Tsr):
        return None
    database = workspace.graph()
    candidates = Candidates(database, relation, settings, subject.company, cold=subject.cold)
    if (subgraph := candidates.pull(subject.vector)) is None:
        return None
    too_few = schema.count_edges(database, *{relation.known, relation.inverse.known}) * 2 < ENOUGH_LABELS
    model = Model() if too_few else _model(workspace, relation, settings, subject.hidden)
    return _inferrer(subgraph, relation, candidates.settings, model, subject.hidden)


def _model(workspace: Workspace, relation: Relation, settings: Settings, hidden: str | None) -> Model:
    """The stored model where it applies, or else one fitted in memory."""

    def make() -> Model:
        if not hidden and (stored := bookkeeping.model(workspace.graph(), relation, settings)):
            return Model.from_bytes(stored)
        task = _task(Snapshot.of(workspace), relation, settings, hidden)
        return Model.fit(scorer_named(settings.scorer), task, warm=not hidden)

    return make() if hidden else workspace.kept(("model", relation, settings.model_key), make)


def _task(snapshot: Snapshot, relation: Relation, settings: Settings, hidden: str | None) -> Task:
    task = snapshot.task(relation, settings)
    return task.seeing(task.labels.without(np.array([snapshot.catalogue.row_of[hidden]]))) if hidden else task


def _inferrer(snapshot: Snapshot, relation: Relation, settings: Settings, model: Model, hidden: str | None) -> Inferrer:
    settled = None if hidden else snapshot.labels.settled(relation)
    return Inferrer(scorer_named(settings.scorer), _task(snapshot, relation, settings, hidden), model, settled)
