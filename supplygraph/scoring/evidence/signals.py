"""The signals, what is believed of their weights before any label is seen, and the forms their values take."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from supplygraph.scoring.arrays import Array, Sparse


class Prior(NamedTuple):
    trade: float
    """The expected weight for customers and suppliers."""
    competition: float
    spread: float
    low: float = 0.0
    high: float = np.inf


_VOTE = 0.05  # a vote always counts for something, so that every route shown did contribute

PRIORS = {
    "routes": Prior(2.5, 2.0, 2.0, low=_VOTE),
    "word routes": Prior(2.0, 2.0, 2.0, low=_VOTE),
    "routes nearby": Prior(4.0, 4.0, 2.0, low=_VOTE),
    "inverse routes": Prior(1.0, 1.0, 2.0, low=_VOTE),
    "likeness": Prior(2.0, 5.0, 2.0, low=-np.inf),
    "shared words": Prior(1.5, 2.0, 2.0),
    "rivalry": Prior(-6.0, 0.0, 2.0, low=-np.inf, high=0.0),
    "named before": Prior(0.7, 0.7, 0.5),
    "track record": Prior(0.05, 0.1, 0.1),
    "connections": Prior(0.0, 0.0, 0.1),
    "in the network": Prior(0.3, 0.3, 0.5),
    "own partners": Prior(2.0, 2.0, 2.0, low=_VOTE),
    "shared partners": Prior(2.0, 2.0, 2.0, low=_VOTE),
}
FITTED = tuple(PRIORS)

OBJECTIONS = "objections"
OBJECTION_WEIGHT = -1.0
"""Never fitted. People only reject pairs that looked plausible, so a fit learns that rejections help; and a
weight that moved with the rejections would let one of them raise some other pair's score."""

SIGNALS = (*FITTED, OBJECTIONS)


class Likeness(NamedTuple):
    """A table of cosines, and the way to recompute any of them free of the block's rounding."""

    table: Array
    exact: Callable[[Array, Array], Array]


Values: TypeAlias = Likeness | Array | Sparse
"""One signal for a block: a dense or sparse table, or one row that holds for every query."""


def values_at(values: Values, at: Array, to: Array) -> Array:
    if isinstance(values, Likeness):
        return values.exact(at, to)
    if values.ndim == 1:
        return np.asarray(values[to])
    return np.asarray(values[at, to]) if len(at) else np.zeros(0)


def values_table(values: Values, rows: int) -> Array:
    if isinstance(values, Likeness):
        return values.table
    if isinstance(values, np.ndarray):
        return np.broadcast_to(values, (rows, values.shape[-1]))
    return np.asarray(values.toarray())


def weighted_sum(signals: list[Values], weights: Array, columns: int) -> Array:
    """The table of scores, given each query's weights. Sparse signals stay sparse."""
    table = np.zeros((len(weights), columns), dtype=np.float32)
    terms = list(zip(signals, weights.astype(np.float32).T, strict=True))
    dense = [(values_table(values, len(table)), weight) for values, weight in terms if not sparse.issparse(values)]
    for at, line in enumerate(table):  # a line at a time stays in cache
        for lines, weight in dense:
            line += weight[at] * lines[at]
    for values, weight in terms:
        if isinstance(values, Likeness | np.ndarray):
            continue
        lengths = np.diff(values.indptr)
        cells = np.repeat(np.arange(len(table)) * columns, lengths) + values.indices
        np.add.at(table.reshape(-1), cells, (np.repeat(weight, lengths) * values.data).astype(np.float32))
    return table
