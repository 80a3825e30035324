"""A fitted scorer that is ready for questions, kept until the graph changes."""

from functools import partial

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph.database import Database
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.models import Refit, choose_model, stored_model
from supplygraph.session.snapshot import Snapshot


def fitted_inferrer(
    database: Database, snapshot: Snapshot, relation: Relation, settings: Settings, hidden: str | None = None
) -> Inferrer:
    """Return an inferrer for one relation. `hidden` is a company whose known edges it must not see or learn from."""
    scorer, task = scorer_named(settings.scorer), partial(snapshot.task, settings=settings, hidden=hidden)
    fitted = scorer.fitted_for(relation, settings.inverses)
    if hidden:  # the stored model has learnt from its edges, and one company's view is not worth keeping
        return Inferrer(scorer, task(relation), Model.fit(scorer, task(fitted), warm=False), None)
    # An `expand` may store a new model without replacing the snapshot.
    stored = stored_model(database, fitted, settings)
    checksum = stored.checksum if stored else None

    def model() -> Model:
        """The cache holds a model that was fitted for this snapshot, or an empty one if the stored model suits."""
        cache = snapshot.catalogue.cache
        name, version = f"model of {settings.scorer} for {fitted}", (snapshot.version, settings.model_key, checksum)
        if cached := cache.get(name, version):
            archive = cached["archive"].tobytes()
            return stored if stored and not archive else Model.from_bytes(archive)
        chosen = choose_model(stored, settings, task(fitted), Refit.FOR_A_QUESTION)
        cache.put(name, version, {"archive": np.frombuffer(b"" if chosen is stored else chosen.to_bytes(), np.uint8)})
        return chosen

    def inferrer() -> Inferrer:
        shared = snapshot.inferrers.get((fitted, settings.model_key), model, checksum)
        return Inferrer(scorer, task(relation), shared, snapshot.never_scored(relation))

    return snapshot.inferrers.get((relation, settings.model_key, settings.where), inferrer, checksum)
