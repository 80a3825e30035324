"""This turns the chance of being a known link into the chance of being true (after Elkan and Noto, 2008).

Some known links are hidden, to see at which scores the lists find them. The links that nobody knows should be found
in the same way, and `completeness` says how many of those there are. Verdicts on listed pairs then correct the level.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np
from scipy.special import expit

from supplygraph.domain.leads import LEADS, lead
from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Sparse, blocks, entries, row_entries
from supplygraph.scoring.base import Calibrator, Curve, Parameters, Ranker, Scorer, Task
from supplygraph.scoring.calibration import ENOUGH_LABELS, listed_pairs, platt
from supplygraph.scoring.completeness import known_share
from supplygraph.scoring.folds import draw_pairs
from supplygraph.scoring.labels import Labels, degrees, without_self_links

_FOLDS, _LINKS_HIDDEN, _OTHER_COMPANIES = 6, 600, 80
_ALLOWED_FOR = 1.0
"""The curve of known links is fitted with many of them hidden, so it allows for this many unknown ones to each."""
_LEAST_VERDICTS, _MORE_VERDICTS, _LEAST_NOES = 10, 1.5, 0.1
_DOUBT = 0.8
"""This is the standard deviation of the error in the log odds, before any verdict."""

Rankers = Callable[[Labels], Sequence[Ranker]]


def verdict_step(labels: Labels, relation: Relation) -> int:
    """Return a number that rises at the tenth verdict and whenever there are half as many again."""
    verdicts = _verdicts(labels, relation)
    count = sum(matrix.nnz for matrix in verdicts)
    return 0 if count < _LEAST_VERDICTS else 1 + int(np.log(count / _LEAST_VERDICTS) / np.log(_MORE_VERDICTS))


def with_unknown_links(scorer: Scorer, task: Task, parameters: Parameters, calibrator: Calibrator) -> Calibrator:
    """Extend a calibrator of the kind `known`, and count how the verdicts have gone for each word."""
    if calibrator.kind == "none":
        return calibrator
    task = replace(task, allowed=None)
    rankers, catalogue = scorer.fold_rankers(task, parameters), task.catalogue
    raw, warm, holds = _judged(task, rankers)
    odds = scorer.log_odds(raw)
    if calibrator.kind == "known":
        links, takes_part = without_self_links(task.labels.claims(task.relation)), catalogue.described
        share = known_share(links, takes_part & ~catalogue.placeholders, symmetric=task.relation.symmetric)
        unknown = (1 - share) / share - _ALLOWED_FOR
        curve = _true_curve(scorer, task, rankers, unknown) if unknown > 0 else None
        calibrator = replace(calibrator, true=curve, known_share=float(f"{share:.1g}"))
        # A pair that no list would offer was picked by somebody who knew the answer.
        offered = calibrator.of_being_known(odds, warm) >= calibrator.least_offered(scorer.min_base_rate_share)
        odds, warm, holds = odds[offered], warm[offered], holds[offered]
        calibrator = replace(calibrator, shift=_shift(calibrator.confidence(odds, warm), holds))
    words = np.array([lead(chance, calibrator.kind) for chance in calibrator.confidence(odds, warm).tolist()], str)
    return replace(calibrator, verdicts=tuple((int(holds[words == w].sum()), int((words == w).sum())) for w in LEADS))


def _true_curve(scorer: Scorer, task: Task, rankers: Rankers, unknown_per_known: float) -> Curve | None:
    """Fit the slope to the hidden links on every company's list, and the level to the number of unknown links."""
    labels, relation, generator = task.labels, task.relation, np.random.default_rng(task.seed)
    links = labels.of_type(relation.known, relation.inverse.known)
    # A link that came as a verdict was offered first, so it is easier to find than most.
    stated = links & (labels.verdict == 0)
    tried = stated if stated.sum() >= ENOUGH_LABELS else links
    width = min(1 / _FOLDS, _LINKS_HIDDEN / tried.sum())
    fold_of = draw_pairs(labels, task.seed + 300) // width
    samples, hidden_links = [np.empty((3, 0))], 0
    for number in range(min(_FOLDS, ceil(_LINKS_HIDDEN / (width * tried.sum())))):
        hidden = tried & (fold_of == number)
        hidden_links += hidden.sum() / links.sum()
        for ranker in rankers(labels.keep(~hidden)):
            wanted, settled = (
                view(ranker.task.relation) for view in (labels.keep(hidden).claims, ranker.task.labels.settled)
            )
            weight = _asked(wanted, task.catalogue.described, generator)
            for block in blocks(np.flatnonzero(weight), ranker.block_size):
                company, raw, found = listed_pairs(ranker, block, wanted, settled)
                samples.append(np.stack([scorer.log_odds(raw), found, weight[company]]))
    odds, found, weight = np.concatenate(samples, axis=1)
    if not found.any():
        return None
    slope, intercept, _ = platt(odds, found, weight)
    # Each fold's lists would hold this many times more unknown links than hidden ones.
    rate = min(found @ weight / weight.sum() * unknown_per_known * (number + 1) / hidden_links, 0.9)
    return (
        slope,
        _root(lambda level: expit(slope * odds + level) @ weight / weight.sum() - rate, intercept),
        float(rate),
    )


def _asked(wanted: Sparse, described: Array, generator: np.random.Generator) -> Array:
    """Weigh the companies to ask about: 1 for those with a hidden link, and more for a sample of the others."""
    weight = (degrees(wanted) > 0).astype(np.float64)
    others = np.flatnonzero(described & (weight == 0))
    sample = generator.permutation(others)[:_OTHER_COMPANIES]
    weight[sample] = len(others) / max(len(sample), 1)
    return weight


def _verdicts(labels: Labels, relation: Relation) -> tuple[Sparse, Sparse]:
    given = labels.keep(labels.verdict > 0)
    return without_self_links(given.claims(relation)), without_self_links(given.rejections(relation))


def _judged(task: Task, rankers: Rankers) -> tuple[Array, Array, Array]:
    """Score each judged pair with the verdict hidden. Also return whether its company has partners, and the answer."""
    scores, warm, holds = np.concatenate([np.empty((3, 0)), *_judged_folds(task, rankers)], axis=1)
    scored = np.isfinite(scores)
    return scores[scored], warm[scored] > 0, holds[scored] > 0


def _judged_folds(task: Task, rankers: Rankers) -> Iterator[Array]:
    labels, relation = task.labels, task.relation
    if not verdict_step(labels, relation):
        return
    fold_of = (draw_pairs(labels, task.seed + 400) * _FOLDS).astype(int)
    for number in range(_FOLDS):
        true, false = _verdicts(labels.keep(fold_of == number), relation)
        visible = labels.keep(~labels.of_same_pairs((labels.verdict > 0) & (fold_of == number)))
        ranker, has_partners = rankers(visible)[0], degrees(visible.claims(relation)) > 0
        for block in blocks(np.flatnonzero(degrees(true + false)), ranker.block_size):
            at, to, _ = row_entries(true + false, block)
            scores = ranker.score(task.catalogue.queries(block)).lookup(at, to)
            yield np.stack([scores, has_partners[block[at]], entries(true, block[at], to)])


def _shift(chances: Array, holds: Array) -> float:
    """Return the likeliest error in the log odds. Answers that are nearly all yes are no sample, and give 0."""
    if len(holds) < _LEAST_VERDICTS or np.mean(~holds) < _LEAST_NOES:
        return 0.0
    odds = np.log(chances / (1 - chances).clip(1e-9))
    return _root(lambda shift: expit(odds + shift).sum() - holds.sum() + shift / _DOUBT**2, 0.0)


def _root(rising: Callable[[float], float], near: float) -> float:
    from scipy.optimize import brentq  # slow to import, and a stored model needs none of it

    return round(float(brentq(rising, near - 1000, near + 1000)), 4)
