"""A fitted scorer that is ready for questions, kept until the graph changes."""

from __future__ import annotations

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.scoring.base import Task
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.models import Refit, choose_model
from supplygraph.workspace.snapshot import Snapshot


def whole_inferrer(workspace: Workspace, relation: Relation, settings: Settings, hidden: str | None = None) -> Inferrer:
    def make() -> Inferrer:
        model = kept_model(workspace, relation, settings, hidden)
        return inferrer_over(Snapshot.of(workspace), relation, settings, model, hidden)

    # One company's view is not worth keeping.
    return make() if hidden else workspace.kept(("inferrer", relation, settings.model_key, settings.where), make)


def kept_model(
    workspace: Workspace, relation: Relation, settings: Settings, hidden: str | None, refit: Refit = Refit.IF_OUTGROWN
) -> Model:
    relation = scorer_named(settings.scorer).fitted_for(relation, settings.inverses)

    def task(fitted: Relation) -> Task:
        return Snapshot.of(workspace).task(fitted, settings, hidden=hidden)

    def make() -> Model:
        return choose_model(workspace.graph(), relation, settings, task, Refit.COLD if hidden else refit)

    return make() if hidden else workspace.kept(("model", relation, settings.model_key, refit), make)


def inferrer_over(
    snapshot: Snapshot, relation: Relation, settings: Settings, model: Model, hidden: str | None
) -> Inferrer:
    settled = None if hidden else snapshot.labels.settled(relation)
    return Inferrer(scorer_named(settings.scorer), snapshot.task(relation, settings, hidden=hidden), model, settled)
