"""Choosing between the stored model and a new fit."""

from __future__ import annotations

import logging
from collections.abc import Callable
from enum import Enum, auto

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph import bookkeeping
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.scoring.base import Task
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import scorer_named

log = logging.getLogger(__name__)


class Refit(Enum):
    IF_MISSING = auto()
    """For questions, whose answers should agree with the stored edges."""
    IF_OUTGROWN = auto()
    ALWAYS = auto()
    COLD = auto()
    """For a company whose edges are hidden, as the stored model has learnt from them."""


def choose_model(
    database: Database,
    relation: Relation,
    settings: Settings,
    task: Callable[[], Task],
    refit: Refit,
    writer: Writer | None = None,
) -> Model:
    """`task` is called only if it is needed. With a `writer`, a new fit is stored."""
    scorer = scorer_named(settings.scorer)
    if refit is Refit.COLD:
        return Model.fit(scorer, task(), warm=False)
    archive = bookkeeping.model(database, relation, settings)
    stored = Model.from_bytes(archive) if archive else None
    if stored and (refit is Refit.IF_MISSING or (refit is Refit.IF_OUTGROWN and stored.suits(task()))):
        return stored
    log.log(logging.INFO if writer else logging.DEBUG, "Fitting %s for %s", scorer.name, relation)
    model = Model.fit(scorer, task())
    if stored and stored.calibrator.kind != model.calibrator.kind:
        kinds = stored.calibrator.kind, model.calibrator.kind
        log.warning("The calibration of %s changes from %r to %r: check any threshold you use.", relation, *kinds)
    if writer:
        bookkeeping.save_model(writer, relation, settings, model.calibrator.kind, model.to_bytes())
    return model
