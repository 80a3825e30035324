"""This estimates what share of the true links is known, from how many known links each company has.

Every company is taken to have at least one true link, and each true link to be known with the same chance. If most
companies have no known link and few have two, that chance is small. The counts alone cannot tell a thin sample of a
sparse network from a thinner one of a dense network, so a prior on the number of true links decides the rest.
"""

from functools import cache

import numpy as np
from scipy.special import bdtr, ndtr, softmax

from supplygraph.scoring.arrays import Array, Sparse
from supplygraph.scoring.labels import degrees

_USUAL_PARTNERS, _PRIOR_SPREAD = 7.0, 0.5
"""The mean number of true partners of a company, within its graph, has this log-normal prior."""
_COUNTS = np.array([0, 1, 2, 4, 8, 16, 64])
"""Companies are grouped by whether they have at most this many known partners."""
_MOST_OBSERVATIONS = 50
"""No real network has exactly the assumed shape, so more companies than this add no certainty."""
_MOST_PER_SINGLE = 80


def known_share(links: Sparse, takes_part: Array, *, symmetric: bool) -> float:
    """Estimate the share from 0 to 1. `takes_part` marks the companies that could have a link without having one."""
    if not links.nnz:
        return 0.0
    roles = [degrees(links)] if symmetric else [degrees(links), np.bincount(links.indices, minlength=len(takes_part))]
    partners = np.sum(roles, axis=0)
    # In a ledger, a few buyers have all the links and none has just one: their lists are whole, and no sample.
    singles = min(np.count_nonzero(role == 1) for role in roles) / links.nnz
    return max(_posterior_share(partners[takes_part | (partners > 0)]), 1 / (1 + _MOST_PER_SINGLE * singles))


def _posterior_share(partners: Array) -> float:
    numbers, chances = _distributions()
    means = chances @ numbers
    shares = (partners.mean() / means).clip(max=1)
    at_most = bdtr(np.minimum(_COUNTS[:, None], numbers), numbers, shares[:, None, None])
    expected = np.diff(np.einsum("dn,dcn->dc", chances, at_most), prepend=0, append=1).clip(1e-4)
    seen = np.bincount(np.searchsorted(_COUNTS, partners), minlength=len(_COUNTS) + 1)
    likelihood = np.log(expected) @ seen * min(1, _MOST_OBSERVATIONS / np.count_nonzero(partners))
    prior = -(np.log(means / max(_USUAL_PARTNERS, partners.mean())) ** 2) / (2 * _PRIOR_SPREAD**2)
    return float(np.exp(softmax(likelihood + prior) @ np.log(shares)))


@cache
def _distributions() -> tuple[Array, Array]:
    """Return some numbers of true partners, and their chances under each of a grid of log-normal distributions."""
    numbers = np.unique(np.geomspace(1, 3000, 48).round().astype(np.int64))
    mean, spread = (axis.reshape(-1, 1) for axis in np.meshgrid(np.geomspace(1.2, 150, 40), np.linspace(0.4, 2, 9)))
    limits = np.log(numbers[:-1] * numbers[1:]) / 2
    below = ndtr((limits - np.log(mean) + spread**2 / 2) / spread)
    return numbers, np.diff(below, prepend=0, append=1)
