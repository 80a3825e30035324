"""Calibration fits a logistic curve from score to confidence, on companies whose labels were hidden."""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Sparse, blocks, entries, row_entries
from supplygraph.scoring.base import Calibrator, Curve, Parameters, Ranker, Scorer, Task
from supplygraph.scoring.folds import folds
from supplygraph.scoring.labels import Labels, degrees, without_self_links
from supplygraph.scoring.shortlist import shortlist

ENOUGH_LABELS, ENOUGH_COMPANIES = 30, 10
LIST_LENGTH = 10
_FOLDS, _MOST_COMPANIES = 8, 1500


def has_enough_labels(*matrices: Sparse) -> bool:
    companies = np.count_nonzero(sum(degrees(matrix) for matrix in matrices))
    return bool(companies >= ENOUGH_COMPANIES) and all(matrix.nnz >= ENOUGH_LABELS for matrix in matrices)


def judged_labels(labels: Labels, relation: Relation) -> tuple[Sparse, Sparse]:
    """Return the true pairs and the false pairs, among those that somebody could have judged either way."""
    judged = labels.judged(relation, ENOUGH_LABELS)
    false = judged.negatives(relation, labels.needs_inverses(relation))
    return without_self_links(judged.listed(relation)), without_self_links(false)


def calibration_kind(labels: Labels, relation: Relation) -> str:
    """Return the best kind of calibration that there are enough labels for."""
    if has_enough_labels(*judged_labels(labels, relation)):
        return "judged"
    return "known" if has_enough_labels(without_self_links(labels.listed(relation))) else "none"


def calibrate(scorer: Scorer, task: Task, parameters: Parameters, *, warm: bool = True) -> Calibrator:
    task = replace(task, allowed=None)
    labels, relation = task.labels, task.relation
    if (kind := calibration_kind(labels, relation)) == "none":
        return Calibrator()
    judged, (true, false) = kind == "judged", judged_labels(labels, relation)
    rows = np.flatnonzero(degrees(true + false if judged else without_self_links(labels.listed(relation))))
    claims = labels.claims(relation)
    samples = []
    for partly in (False, True) if warm else (False,):
        for fold in folds(labels, rows, _FOLDS, warm=partly, seed=task.seed + 100, most=_MOST_COMPANIES):
            ranker = scorer.ranker(task.with_labels(fold.visible), parameters)
            settled = fold.visible.settled(relation)
            has_partners = degrees(fold.visible.claims(relation)) > 0
            # A partly hidden company with nothing left in view would drag the cold curve down.
            asked = fold.rows[has_partners[fold.rows]] if partly else fold.rows
            for block in blocks(asked, ranker.block_size):
                if judged:
                    _, raw, outcome = judged_pairs(ranker, block, true, false, settled)
                else:
                    _, raw, outcome = listed_pairs(ranker, block, claims, settled)
                scored = np.isfinite(raw)
                samples.append(np.stack([scorer.log_odds(raw), outcome, np.full(len(raw), partly)])[:, scored])
    x, y, partly_hidden = np.concatenate(samples, axis=1)
    if len(x) < ENOUGH_LABELS:
        return Calibrator()
    # A curve needs enough pairs of its own; otherwise it borrows the other's.
    cold_curve, warm_curve = (
        platt(x[subset], y[subset]) if subset.sum() >= 10 * ENOUGH_LABELS else platt(x, y)
        for subset in (partly_hidden == 0, partly_hidden == 1)
    )
    return Calibrator(kind, cold_curve, warm_curve)


def judged_pairs(
    ranker: Ranker, rows: Array, true: Sparse, false: Sparse, settled: Sparse
) -> tuple[Array, Array, Array]:
    """Return the company, raw score and truth of each judged pair that is hidden from the ranker."""
    scores = ranker.score(ranker.task.catalogue.queries(rows))
    yes, no = row_entries(true, rows), row_entries(false, rows)
    at, to = np.concatenate([yes.at, no.at]), np.concatenate([yes.to, no.to])
    hidden = entries(settled, rows[at], to) == 0
    return rows[at][hidden], scores.lookup(at, to)[hidden], (np.arange(len(at)) < len(yes.at))[hidden]


def listed_pairs(ranker: Ranker, rows: Array, claims: Sparse, settled: Sparse) -> tuple[Array, Array, Array]:
    """Return the company and raw score of each pair in the top tens, and whether it is a known edge."""
    queries = ranker.task.catalogue.queries(rows)
    top = shortlist(ranker.score(queries), queries, settled, None, LIST_LENGTH)
    return rows[top.at], top.value, entries(claims, rows[top.at], top.to) > 0


def platt(x: Array, y: Array, weight: Array | float = 1.0) -> Curve:
    """Fit Platt scaling, with its smoothed targets. The slope stays positive so that order is kept."""
    from scipy.optimize import minimize  # slow to import, and a stored model needs none of it

    true, false = (y * weight).sum(), ((1 - y) * weight).sum()
    target = np.where(y > 0, (true + 1) / (true + 2), 1 / (false + 2))
    centre, spread = x.mean(), max(x.std(), 1e-9)
    z = (x - centre) / spread

    def loss(curve: Array) -> tuple[float, Array]:
        odds = curve[0] * z + curve[1]
        error = (expit(odds) - target) * weight
        value = ((np.logaddexp(0, odds) - target * odds) * weight).sum() + curve[0] ** 2 / 2
        return float(value), np.array([error @ z + curve[0], error.sum()])

    start = [0.5, logit(target.mean())]
    slope, intercept = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0.01, None), (None, None)]).x
    return float(slope / spread), float(intercept - slope * centre / spread), float(true / (true + false))
