"""Sets of whole numbers as sorted arrays, which take a tenth of the room of Python's."""

from __future__ import annotations

import numpy as np

from supplygraph.scoring.arrays import Array


def among(held: Array, keys: Array) -> Array:
    """Whether each key is in `held`, which is in order."""
    return np.asarray(np.searchsorted(held, keys) < np.searchsorted(held, keys, "right"))


class Numbers:
    """A set that grows. Each of its runs is over twice as long as the next, so they are few and seldom merged."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def add(self, keys: Array) -> Array:
        """Returns those that were new. `keys` are distinct, and in order."""
        for run in self._runs:
            keys = keys[~among(run, keys)]
        merged = keys
        while self._runs and len(self._runs[-1]) <= 2 * len(merged):
            merged = np.sort(np.concatenate([self._runs.pop(), merged]), kind="stable")
        self._runs.append(merged)
        return keys
