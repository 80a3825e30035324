"""A fitted scorer that is ready for questions, kept until the graph changes."""

from __future__ import annotations

from functools import partial

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.models import Refit, choose_model
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot


def whole_inferrer(session: Session, relation: Relation, settings: Settings, hidden: str | None = None) -> Inferrer:
    def make() -> Inferrer:
        snapshot, scorer = Snapshot.of(session), scorer_named(settings.scorer)
        model = _model(session, scorer.fitted_for(relation, settings.inverses), settings, hidden)
        settled = None if hidden else snapshot.labels.settled(relation)
        return Inferrer(scorer, snapshot.task(relation, settings, hidden=hidden), model, settled)

    # One company's view is not worth keeping.
    return make() if hidden else session.kept(("inferrer", relation, settings.model_key, settings.where), make)


def _model(session: Session, relation: Relation, settings: Settings, hidden: str | None) -> Model:
    def chosen(refit: Refit) -> Model:
        task = partial(Snapshot.of(session).task, settings=settings, hidden=hidden)
        return choose_model(session.graph(), relation, settings, task, refit)

    def cached() -> Model:
        name, version = f"model of {settings.scorer} for {relation}", (session.state, settings.model_key)
        if held := session.cache.get(name, version):
            return Model.from_bytes(held["archive"].tobytes())
        model = chosen(Refit.IF_OUTGROWN)
        session.cache.put(name, version, {"archive": np.frombuffer(model.to_bytes(), np.uint8)})
        return model

    return chosen(Refit.COLD) if hidden else session.kept(("model", relation, settings.model_key), cached)
