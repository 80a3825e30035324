"""Sets of whole numbers as sorted arrays, which take a tenth of the room of Python's."""

import numpy as np

from supplygraph.scoring.arrays import Array


def among(held: Array, keys: Array) -> Array:
    """Return whether each key is in the sorted array `held`."""
    return np.asarray(np.searchsorted(held, keys) < np.searchsorted(held, keys, "right"))


class Numbers:
    """A growing set, held as sorted runs. Each is over twice as long as the next, so merges are rare."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def add(self, keys: Array) -> Array:
        """Add sorted, distinct keys, and return those that were new."""
        for run in self._runs:
            keys = keys[~among(run, keys)]
        merged = keys
        while self._runs and len(self._runs[-1]) <= 2 * len(merged):
            merged = np.sort(np.concatenate([self._runs.pop(), merged]), kind="stable")
        self._runs.append(merged)
        return keys
