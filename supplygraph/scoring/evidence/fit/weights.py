"""The weights that best find the hidden partners."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import lsq_linear
from scipy.special import expit

from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.evidence.fit.examples import GROUPS, Examples
from supplygraph.scoring.evidence.signals.base import Prior

_AT_ONCE = 50_000
_POINTWISE_WEIGHT = 1.0
"""This weighs the logistic loss, which makes scores comparable between lists, against the ranking loss."""


def fit_weights(found: Examples, priors: Sequence[Prior], prior_means: Array) -> Array:
    """Minimise a softmax loss over each list plus a logistic loss over all, under a normal prior, by Newton steps."""
    loss = _Loss(found)
    # The last weights are logistic intercepts. Each kind of list has its own, as how many of its partners are hidden
    # comes from the sampling, and must not be learnt as a fact about companies with no edge.
    precision = np.append([max(prior.spread, 1e-3) ** -2 for prior in priors], [0.1] * GROUPS)
    low, high = np.array([*((prior.low, prior.high + 1e-9) for prior in priors), *[(-np.inf, np.inf)] * GROUPS]).T
    centre = np.append(prior_means, [loss.intercept(prior_means)] * GROUPS)

    def total(weights: Array) -> float:
        return float(loss.value(weights) + precision @ (weights - centre) ** 2 / 2)

    weights, value = centre, total(centre)
    for _ in range(20):
        slope, curvature = loss.derivatives(weights)
        root = np.linalg.cholesky(curvature + np.diag(precision))
        wanted = -np.linalg.solve(root, slope + precision * (weights - centre))
        step = lsq_linear(root.T, wanted, (low - weights, high - weights), method="bvls").x
        while (lower := total(weights + step)) > value and np.abs(step).max() > 1e-4:
            step /= 2
        weights, value, gain = weights + step, lower, value - lower
        if gain < 0.01:
            break
    return np.asarray(weights.clip(low, high)[:-GROUPS].round(3))


class _Loss:
    def __init__(self, found: Examples) -> None:
        self.values = np.column_stack([found.values, np.eye(GROUPS, dtype=np.float32)[found.group]])
        self.true, self.list_of = found.true, found.list_of
        self.size = found.stands_for * found.trust
        partners = np.bincount(self.list_of, self.true)
        # A list counts as the root of its length: a long one teaches more, but must not drown the rest.
        self.list_weight = np.sqrt(partners) / np.sqrt(partners[partners > 0]).mean()
        self.wanted = np.where(self.true, (self.list_weight / partners.clip(1))[self.list_of], 0)
        self.counted = self.size * _POINTWISE_WEIGHT / partners[partners > 0].mean()

    def intercept(self, weights: Array) -> float:
        return float(np.log(self.true.sum() / (self.size @ np.exp(self._scores(np.append(weights, [0] * GROUPS))))))

    def value(self, weights: Array) -> float:
        scores = self._scores(weights)
        totals = np.bincount(self.list_of, self.size * np.exp(scores)).clip(1e-300)
        order = self.list_weight @ np.log(totals) - self.wanted @ scores
        return float(order + self.counted @ (np.logaddexp(0, scores) - np.where(self.true, scores, 0)))

    def derivatives(self, weights: Array) -> tuple[Array, Array]:
        scores = self._scores(weights)
        odds, chance = self.size * np.exp(scores), expit(scores)
        share = odds / np.bincount(self.list_of, odds)[self.list_of]
        expected = share * self.list_weight[self.list_of]
        error = expected - self.wanted + self.counted * (chance - self.true)
        roots = np.sqrt(expected + self.counted * chance * (1 - chance)).astype(np.float32)[:, None]
        spreads = (self.values[rows] * roots[rows] for rows in blocks(np.arange(len(roots)), _AT_ONCE))
        means = sparse.csr_array((share.astype(np.float32), (self.list_of, np.arange(len(share))))) @ self.values
        curvature = sum((part.T @ part).astype(np.float64) for part in spreads) - (means.T * self.list_weight) @ means
        return error.astype(np.float32) @ self.values, curvature + 1e-5 * np.diag(np.abs(curvature.diagonal()))

    def _scores(self, weights: Array) -> Array:
        return np.asarray((self.values @ weights.astype(np.float32)).astype(np.float64).clip(-100, 100))
