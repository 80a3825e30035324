"""The TSR paper's formulas. Each is a sum over a target's routes, so each is one term here.

`d` is a route's distance, `i` its place from 1 among the target's routes, and `n` their number.
"""

from collections.abc import Callable

import numpy as np

from supplygraph.scoring.arrays import Array

Term = Callable[[Array, Array, Array], Array]


def _inverse(d: Array) -> Array:
    return np.asarray(1 / np.maximum(d, 1e-6))  # two companies with one description are at distance 0


TERMS: dict[str, Term] = {
    "a": lambda d, i, n: np.where(i == 1, 1 - d, 0),
    "a*": lambda d, i, n: np.where(i == 1, 1 - d, 0),
    "b": lambda d, i, n: np.where(i == 1, 1 - d, 1),
    "c": lambda d, i, n: np.where(i == 1, n * (1 - d), 0),
    "d": lambda d, i, n: 1 - 2 * d,
    "e": lambda d, i, n: np.where(i <= 2, (1 - d) / i, 0),
    "f": lambda d, i, n: (1 - d) / i,
    "g": lambda d, i, n: (1 - d) / i**2,
    "h": lambda d, i, n: (1 - d) / i**3,
    "i": lambda d, i, n: 1 - d**2,
    "j": lambda d, i, n: 1 - d**3,
    "k": lambda d, i, n: (1 - d) * 0.5**i,
    "l": lambda d, i, n: (1 - d) / (2 * i * (i + 1)),
    "m": lambda d, i, n: _inverse(d) / i**3,
    "n": lambda d, i, n: _inverse(d) ** 2,
    "o": lambda d, i, n: _inverse(d) / i,
    "p": lambda d, i, n: _inverse(d) / i**2,
    "q": lambda d, i, n: _inverse(d),
}
