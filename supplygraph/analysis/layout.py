"""Placing companies on a plane, so that those described alike lie together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_LANDMARKS, _ANCHORS = 4000, 5


def layout(vectors: NDArray[Any]) -> NDArray[Any]:
    """Place a sample by t-SNE, which is slow, and the rest beside their nearest in it. A zero vector gets NaN."""
    from sklearn.manifold import TSNE
    from sklearn.neighbors import NearestNeighbors

    places = np.full((len(vectors), 2), np.nan)
    generator = np.random.default_rng(0)
    landmarks, rest = np.split(generator.permutation(np.flatnonzero(vectors.any(axis=1))), [_LANDMARKS])
    if len(np.unique(vectors[landmarks], axis=0)) < 4:
        places[landmarks] = generator.random((len(landmarks), 2))
        return places
    tsne = TSNE(perplexity=min(30, (len(landmarks) - 1) / 3), random_state=0)
    places[landmarks] = tsne.fit_transform(vectors[landmarks])
    if len(rest):
        near = NearestNeighbors(n_neighbors=_ANCHORS).fit(vectors[landmarks]).kneighbors(vectors[rest])[1]
        # The median ignores an anchor in another cluster, where a mean would land in the gap between the two.
        places[rest] = np.median(places[landmarks][near], axis=1) + generator.normal(0, 0.6, (len(rest), 2))
    return places
