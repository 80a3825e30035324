"""Fitting the weights: hide companies' edges, and learn to rank the hidden partners first."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Sparse, block_size, blocks
from supplygraph.scoring.base import Task
from supplygraph.scoring.evidence.signals import FITTED, PRIORS, values_table, weighted_sum
from supplygraph.scoring.evidence.space import Space
from supplygraph.scoring.evidence.witness import Witness
from supplygraph.scoring.folds import folds
from supplygraph.scoring.labels import degrees, without_self_links

_FOLDS, _MOST_COMPANIES = 8, 1500
_HEAD, _TAIL = 200, 150


class _Examples(NamedTuple):
    signals: Array
    """Companies by sampled targets by signals."""
    log_count: Array
    """The log of how many targets each sampled one stands for."""
    partners: Array
    """Each company's mean signals over its hidden partners."""
    hidden: Array
    """How many of those it has."""


def fit_weights(task: Task, space: Space, *, warm: bool) -> Array:
    """Two rows of weights: for companies without partners in this relation, and for those with."""
    competition = task.relation is Relation.COMPETITORS
    believed = np.array([prior.competition if competition else prior.trade for prior in PRIORS.values()])
    cold = _optimise(_examples(task, space, believed, warm=False), believed)
    # The cold weights are the warm ones' prior, so few warm examples do no harm.
    return np.stack([cold, _optimise(_examples(task, space, cold, warm=True), cold) if warm else cold])


def _examples(task: Task, space: Space, guess: Array, *, warm: bool) -> list[_Examples]:
    truth = without_self_links(task.labels.listed(task.relation, task.inverses))
    rows = np.flatnonzero(degrees(truth))
    generator = np.random.default_rng(task.seed)
    found = []
    for fold in folds(task.labels, rows, _FOLDS, warm=warm, seed=task.seed, most=_MOST_COMPANIES):
        witness = Witness(task.seeing(fold.visible), space)
        seen = witness.network.partners
        hidden = truth - truth.multiply(seen)
        useful = (degrees(hidden) > 0) & ((degrees(seen) > 0) == warm)
        for block in blocks(fold.rows[useful[fold.rows]], block_size(len(task.catalogue))):
            found.append(_sample(witness, block, hidden, guess, generator))
    return found


def _sample(witness: Witness, rows: Array, hidden: Sparse, guess: Array, generator: np.random.Generator) -> _Examples:
    """Keep the partners and the likeliest rivals for their place whole, and a random few of the rest."""
    testimony = witness.testify(witness.task.catalogue.queries(rows))
    signals = [testimony.signals[name] for name in FITTED]
    partner = hidden[rows].toarray() > 0
    barred = witness.network.partners[rows].toarray() > 0
    barred[np.arange(len(rows)), rows] = True
    size = partner.shape[1]
    if size <= _HEAD + _TAIL:
        columns = np.broadcast_to(np.arange(size), partner.shape)
        log_count = np.zeros(partner.shape)
    else:
        priority = weighted_sum(signals, np.tile(guess, (len(rows), 1)), size)
        priority[partner & (partner.cumsum(axis=1, dtype=np.int32) <= _HEAD // 2)] = np.inf
        order = np.argpartition(-priority, _HEAD, axis=1)
        tail = np.take_along_axis(order, generator.integers(_HEAD, size, (len(rows), _TAIL)), axis=1)
        columns = np.concatenate([order[:, :_HEAD], tail], axis=1)
        log_count = np.zeros(columns.shape)
        log_count[:, _HEAD:] = np.log((size - _HEAD) / _TAIL)
    log_count[np.take_along_axis(barred, columns, axis=1)] = -np.inf
    sampled = np.stack([np.take_along_axis(values_table(v, len(rows)), columns, axis=1) for v in signals], axis=2)
    wanted = np.take_along_axis(partner, columns, axis=1) & (log_count == 0)
    means = np.einsum("ct,cts->cs", wanted / wanted.sum(axis=1, keepdims=True), sampled)
    return _Examples(sampled, log_count, means, partner.sum(axis=1))


def _optimise(parts: list[_Examples], believed: Array) -> Array:
    """A softmax over each company's targets, under a normal prior.

    A company counts as the root of its number of partners: one long list teaches more than a short one, but
    must not drown the rest.
    """
    if not parts:
        return believed
    signals, log_count, partners, hidden = (np.concatenate(column) for column in zip(*parts, strict=True))
    say = np.sqrt(hidden) / np.sqrt(hidden).mean()
    flat, wanted = signals.reshape(-1, len(FITTED)).astype(np.float64), say @ partners
    spread = np.array([prior.spread for prior in PRIORS.values()])

    def loss(shift: Array) -> tuple[float, Array]:
        weights = believed + shift * spread
        scores = (flat @ weights).reshape(log_count.shape) + log_count
        peak = scores.max(axis=1, keepdims=True)
        odds = np.exp(scores - peak)
        total = odds.sum(axis=1, keepdims=True)
        value = say @ (np.log(total) + peak).ravel() - wanted @ weights + shift @ shift / 2
        return float(value), ((odds * (say[:, None] / total)).ravel() @ flat - wanted) * spread + shift

    limits = np.array([(prior.low, prior.high) for prior in PRIORS.values()])
    bounds = (limits - believed[:, None]) / spread[:, None]
    shift = minimize(loss, np.zeros(len(FITTED)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7).x
    return np.asarray((believed + shift * spread).clip(*limits.T).round(4))
