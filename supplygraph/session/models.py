"""Choosing between the stored model and a new fit."""

import logging
from enum import Enum, auto
from functools import lru_cache

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph import bookkeeping
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.scoring.base import Task
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named

__all__ = ["Model", "Refit", "choose_model", "stored_model"]

log = logging.getLogger(__name__)
_QUICK_FIT = 1000  # companies


class Refit(Enum):
    IF_OUTGROWN = auto()
    FOR_A_QUESTION = auto()
    """A question stores no model, so in a large graph it leaves the fit that verdicts call for to the next `expand`."""
    ALWAYS = auto()


def stored_model(database: Database, relation: Relation, settings: Settings) -> Model | None:
    """Return the model that `expand` fitted for `relation`. While it is unchanged, that is the same object."""
    archive = bookkeeping.model(database, relation, settings)
    return _read(archive) if archive else None


_read = lru_cache(maxsize=4)(Model.from_bytes)


def choose_model(
    stored: Model | None, settings: Settings, task: Task, refit: Refit, writer: Writer | None = None
) -> Model:
    """Return the stored model, or fit a new one as `refit` says. With a `writer`, a new one is stored."""
    scorer, relation = scorer_named(settings.scorer), task.relation
    is_slow = len(task.catalogue) > _QUICK_FIT
    despite_verdicts = is_slow and refit is Refit.FOR_A_QUESTION
    if stored and refit is not Refit.ALWAYS and stored.suits(scorer, task, despite_verdicts=despite_verdicts):
        return stored
    served = " and ".join(r for r in Relation if scorer.fitted_for(r, settings.inverses) is relation)
    log.log(logging.INFO if writer or is_slow else logging.DEBUG, "Fitting %s for %s", scorer.name, served)
    model = Model.fit(scorer, task)
    if stored and stored.calibrator.kind != model.calibrator.kind:
        kinds = stored.calibrator.kind, model.calibrator.kind
        log.warning("The calibration of %s changes from %r to %r: check any threshold you use.", served, *kinds)
    if writer:
        bookkeeping.save_model(writer, relation, settings, model.calibrator.kind, model.to_bytes())
    return model
