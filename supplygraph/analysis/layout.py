"""Placing companies on a plane, so that those described alike lie together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_PLACED_ALONE, _CENTRES, _ANCHORS, _BLOCK = 1500, 1000, 3, 4000


def layout(vectors: NDArray[Any]) -> NDArray[Any]:
    """Return each vector's x and y, or NaN for a zero vector. The vectors have unit length."""
    from sklearn.manifold import TSNE

    places, generator = np.full((len(vectors), 2), np.nan), np.random.default_rng(0)
    rows = np.flatnonzero(vectors.any(axis=1))
    sample = vectors[generator.permutation(rows)[:_MOST_PLACED_ALONE]]
    if len(np.unique(sample, axis=0)) < 4:
        places[rows] = generator.random((len(rows), 2))
    elif len(rows) == len(sample):
        places[rows] = TSNE(perplexity=min(30, (len(rows) - 1) / 3), random_state=0).fit_transform(vectors[rows])
    else:
        # t-SNE is slow, so it places only the centres of small clusters, and each company goes beside its nearest.
        described = vectors[rows]
        centres = _centres(described, sample[:_CENTRES])
        spots = TSNE(perplexity=20, max_iter=400, angle=0.7, random_state=0).fit_transform(centres)
        # The median ignores an anchor in another cluster, where a mean would land in the gap between the two.
        places[rows] = np.median(spots[_nearest(described, centres, _ANCHORS)], axis=1)
        places[rows] += generator.normal(0, np.ptp(spots) / 150, (len(rows), 2))
    return places


def _centres(vectors: NDArray[Any], start: NDArray[Any]) -> NDArray[Any]:
    """Move each starting vector to the middle of those that are nearest to it, in two rounds of k-means."""
    centres = start.copy()
    for _ in range(2):
        np.add.at(centres, _nearest(vectors, centres, 1)[:, 0], vectors)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return centres


def _nearest(vectors: NDArray[Any], centres: NDArray[Any], count: int) -> NDArray[Any]:
    cosines = (vectors[start : start + _BLOCK] @ centres.T for start in range(0, len(vectors), _BLOCK))
    return np.concatenate([np.argpartition(block, -count, axis=1)[:, -count:].copy() for block in cosines])
