"""The TSR paper's protocol uses the labels as stated, and ranks within a small pool of candidates."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from supplygraph.evaluation import metrics
from supplygraph.scoring.arrays import Array, row_entries
from supplygraph.scoring.base import Scorer, Scores, Task
from supplygraph.scoring.labels import degrees
from supplygraph.scoring.model import Model
from supplygraph.support.context import progress

_POOLS = 10
_UNSCORED_RANK = metrics.SAMPLED_NEGATIVES + 1

ScoreWithin = Callable[[Array], tuple[Scores, Array]]


def paper(scorer: Scorer, task: Task) -> dict[str, Any] | None:
    """Return the results among random (implicit) and judged (explicit) companies, or None if there are no edges."""
    inverses = task.labels.needs_inverses(task.relation)
    true, false = task.labels.positives(task.relation, inverses), task.labels.negatives(task.relation, inverses)
    rows = np.flatnonzero(degrees(true))
    if not len(rows):
        return None
    task = replace(task, inverses=inverses if task.inverses is None and scorer.reads_allowed else task.inverses)
    ranks, judged, chances = [], [], []
    with progress(f"{scorer.name}, {task.relation}", len(rows), "companies") as advance:
        for row in rows.tolist():
            score_within = _asker(scorer, task, row)
            positives, negatives = (row_entries(matrix, np.array([row])).to for matrix in (true, false))
            ranks.append(_implicit(score_within, task, row, positives))
            if len(negatives):
                judged.append(_explicit(score_within, positives, negatives))
                chances.append(
                    judged[-1].scores if scorer.scores_are_bounded else _confidence(scorer, task, row, judged[-1])
                )
            advance(1)
    errors_of = {"errors_of": "score" if scorer.scores_are_bounded else "confidence"}
    return _implicit_summary(ranks, task.seed) | _explicit_summary(judged, chances) | errors_of


def _asker(scorer: Scorer, task: Task, row: int) -> ScoreWithin:
    """Return a function that scores a pool of targets for one company, with that company's edges hidden."""
    task = task.with_labels(task.labels.without(np.array([row])))
    query = task.catalogue.queries(np.array([row]))
    parameters = scorer.fit(task, warm=False)
    whole = scorer.ranker(task, parameters).score(query)
    whole_line = whole.table()[0]

    def score_within(pool: Array) -> tuple[Scores, Array]:
        scores, line = whole, whole_line
        if scorer.reads_allowed:
            allowed = np.zeros(len(task.catalogue), dtype=bool)
            allowed[pool] = True
            scores = scorer.ranker(replace(task, allowed=allowed), parameters).score(query)
            line = scores.table()[0]
        return scores, np.where(pool == row, -np.inf, line[pool])

    return score_within


def _implicit(score_within: ScoreWithin, task: Task, row: int, positives: Array) -> Array:
    """Return each positive's rank, from 0, in each of its pools of random companies."""
    generator = np.random.default_rng([task.seed, row])
    others = np.setdiff1d(np.arange(len(task.catalogue)), [row, *positives])
    if task.allowed is not None:
        others = others[task.allowed[others]]
    ranks = []
    for positive in np.repeat(positives, _POOLS):
        drawn = generator.choice(others, min(metrics.SAMPLED_NEGATIVES, len(others)), replace=False)
        _, line = score_within(np.append(positive, drawn))
        tied = generator.integers((line == line[0]).sum())
        ranks.append((line > line[0]).sum() + tied if np.isfinite(line[0]) else _UNSCORED_RANK)
    return np.array(ranks)


def _explicit(score_within: ScoreWithin, positives: Array, negatives: Array) -> metrics.Judged:
    """Return the shown scores of a company's true and false targets."""
    pool = np.union1d(positives, negatives)
    scores, line = score_within(pool)
    scored = np.isfinite(line)
    shown = np.full(len(pool), -np.inf)
    shown[scored] = scores.contributions(np.zeros(scored.sum(), dtype=np.int64), pool[scored]).sum(axis=1)
    return metrics.Judged(shown, np.isin(pool, positives), np.isin(pool, negatives))


def _confidence(scorer: Scorer, task: Task, row: int, judged: metrics.Judged) -> Array:
    """Return confidences, which replace unbounded scores when errors against true and false are measured."""
    calibrator = Model.fit(
        scorer, task.with_labels(task.labels.without(np.array([row]))), warm=False, unknown_links=False
    ).calibrator
    chances = calibrator.confidence(scorer.log_odds(judged.scores), np.zeros(len(judged.scores), dtype=bool))
    return np.where(np.isfinite(judged.scores), chances, 0)


def _implicit_summary(ranks: list[Array], seed: int) -> dict[str, Any]:
    every, counts = np.concatenate(ranks), np.array([len(row) for row in ranks])
    hits = np.array([(row < 10).sum() for row in ranks])
    reciprocal = [np.where(row < _UNSCORED_RANK, 1 / (row + 1), 0) for row in ranks]
    return {
        "queries": len(ranks),
        "positives": len(every) // _POOLS,
        "sampled_hr_at_10": float((every < 10).mean()),
        "sampled_hr_at_10_interval": metrics.interval(hits, counts, seed),
        "sampled_hr_at_5": float((every < 5).mean()),
        "sampled_hr_at_1": float((every < 1).mean()),
        "sampled_mrr": float(np.concatenate(reciprocal).mean()),
        # The released names of `sampled_hr_at_10` and `sampled_mrr`.
        "hits_at_10": float((every < 10).mean()),
        "mrr": float(np.concatenate(reciprocal).mean()),
        "mrr_interval": metrics.interval(np.array([row.sum() for row in reciprocal]), counts, seed),
        "median_rank": float(np.median(every)),
        "mean_rank": float(every.mean()),
    }


def _explicit_summary(judged: list[metrics.Judged], chances: list[Array]) -> dict[str, Any]:
    if not judged:
        return dict.fromkeys(("f1_at_r", "median_absolute_error", "mean_squared_log_error", "rmse"))
    _, is_true, is_false = map(np.concatenate, zip(*judged, strict=True))
    scores = np.concatenate(chances)
    true, false = scores[is_true], scores[is_false]
    predicted = np.concatenate([true, false]).clip(0, 1)  # no route scores 0
    truth = np.arange(len(predicted)) < len(true)
    return {
        "explicit_queries": len(judged),
        "explicit_positives": len(true),
        "explicit_negatives": len(false),
        "f1_at_r": metrics.f1_at_r(judged),
        "median_absolute_error": float(np.median(np.abs(predicted - truth))),
        "mean_squared_log_error": float(np.mean((np.log1p(predicted) - np.log(1.0 + truth)) ** 2)),
        "rmse": float(np.sqrt(np.mean((predicted - truth) ** 2))),
    }
