"""A fitted scorer that is ready for questions, kept until the graph changes."""

from functools import partial

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph import bookkeeping
from supplygraph.graph.database import Database
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.models import Refit, choose_model
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.hashing import stable_hash


def fitted_inferrer(
    database: Database, snapshot: Snapshot, relation: Relation, settings: Settings, hidden: str | None = None
) -> Inferrer:
    """Return an inferrer for one relation. `hidden` is a company whose known edges it must not see or learn from."""
    scorer, task = scorer_named(settings.scorer), partial(snapshot.task, settings=settings, hidden=hidden)
    fitted = scorer.fitted_for(relation, settings.inverses)
    if hidden:  # one company's view is not worth keeping
        return Inferrer(scorer, task(relation), choose_model(database, fitted, settings, task, Refit.COLD), None)
    # An `expand` may store a new model without replacing the snapshot.
    stored = stable_hash(bookkeeping.model(database, fitted, settings) or b"")

    def model() -> Model:
        cache = snapshot.catalogue.cache
        name, version = f"model of {settings.scorer} for {fitted}", (snapshot.version, settings.model_key, stored)
        if cached := cache.get(name, version):
            return Model.from_bytes(cached["archive"].tobytes())
        chosen = choose_model(database, fitted, settings, task, Refit.FOR_A_QUESTION)
        cache.put(name, version, {"archive": np.frombuffer(chosen.to_bytes(), np.uint8)})
        return chosen

    def inferrer() -> Inferrer:
        shared = snapshot.inferrers.get((fitted, settings.model_key), model, stored)
        return Inferrer(scorer, task(relation), shared, snapshot.never_scored(relation))

    return snapshot.inferrers.get((relation, settings.model_key, settings.where), inferrer, stored)
