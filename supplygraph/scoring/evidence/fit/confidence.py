"""One curve from score to confidence, for both ends of a claim."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from supplygraph.scoring.arrays import Array, entries, row_entries
from supplygraph.scoring.base import Calibrator
from supplygraph.scoring.calibration import (
    ENOUGH_LABELS,
    LIST_LENGTH,
    calibration_kind,
    judged_labels,
    platt,
)
from supplygraph.scoring.evidence.context import ScoringContext
from supplygraph.scoring.evidence.fit.examples import Examples
from supplygraph.scoring.evidence.signal_set import SignalSet, learn
from supplygraph.scoring.folds import HIDDEN_SHARE, folds
from supplygraph.scoring.labels import degrees
from supplygraph.support.context import check_cancelled

_FOLDS, _MOST_COMPANIES = 4, 1500


def fit_confidence(
    parent: ScoringContext, found: Examples | None, weights: dict[str, float], log_odds: Callable[[Array], Array]
) -> Calibrator:
    kinds = {calibration_kind(parent.labels, relation) for relation in parent.relations}
    if found is None or kinds == {"none"}:
        return Calibrator()
    scores, true, trust = _listed(found, np.array(list(weights.values()), np.float32))
    if "judged" in kinds:
        asked, holds = _judged(parent, weights)
        least = np.quantile(asked, 0.1) if len(asked) >= ENOUGH_LABELS else np.inf
        # People are asked about the likeliest pairs, and their answers say nothing of lists that are mostly weaker.
        if np.mean(scores >= least) >= 0.75:
            curve = platt(log_odds(asked), holds)
            return Calibrator("judged", curve, curve, float(log_odds(np.array([least]))[0]))
    if len(scores) < ENOUGH_LABELS:
        return Calibrator()
    curve = platt(log_odds(scores), true, trust)
    return Calibrator("known", curve, curve)


def _listed(found: Examples, weights: Array) -> tuple[Array, Array, Array]:
    """Return the score, truth and trust of the claims that would have been listed."""
    rows = np.flatnonzero(found.proposed)
    scores = (found.values @ weights)[rows].astype(np.float64)
    order = np.lexsort((-scores, found.list_of[rows]))
    rows, scores = rows[order], scores[order]
    ahead = np.cumsum(found.stands_for[rows]) - found.stands_for[rows]
    listed = ahead - ahead[np.searchsorted(found.list_of[rows], found.list_of[rows])] < LIST_LENGTH - 0.5
    rows = rows[listed]
    # Hits are rarer on a list whose company keeps most of its partners in view, which is an effect of the sampling.
    trust = found.trust[rows] * np.where(found.is_warm[rows], HIDDEN_SHARE, 1)
    return scores[listed], found.true[rows].astype(np.float64), trust


def _judged(parent: ScoringContext, weights: dict[str, float]) -> tuple[Array, Array]:
    """Return the score and truth of the claims that people judged, each scored with its company's edges hidden."""
    task, samples = parent.task, [np.empty((2, 0))]
    sides = {relation: judged_labels(parent.labels, relation) for relation in sorted(parent.relations)}
    rows = np.flatnonzero(sum(degrees(true + false) for true, false in sides.values()))
    for warm in (False, True):
        for fold in folds(task.labels, rows, _FOLDS, warm=warm, seed=task.seed + 100, most=_MOST_COMPANIES):
            check_cancelled()
            context = ScoringContext(replace(task, labels=fold.visible), parent.space, parent)
            signal_set = SignalSet(context, learn(context))
            for relation, (true, false) in sides.items():
                pairs = row_entries(true + false, fold.rows)
                pairs = pairs.where(entries(context.labels.settled(relation), fold.rows[pairs.at], pairs.to) == 0)
                claims = context.pairs(
                    context.asking(context.catalogue.queries(fold.rows), relation), pairs.at, pairs.to
                )
                holds = entries(true, fold.rows[pairs.at], pairs.to) > 0
                samples.append(np.stack([signal_set.weigh(claims, weights).scores, holds]))
    scores, holds = np.concatenate(samples, axis=1)
    return scores, holds
