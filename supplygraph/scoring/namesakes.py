"""An encoder reads a name as part of the text, so `Broadwind` comes out like `Broadcom`. This takes that back."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from supplygraph.domain.values import Company
from supplygraph.matching.nameless import name_pieces
from supplygraph.scoring.arrays import Array, Sparse, unit_rows

HASHED_COLUMNS = 2**20
_UNLIKE, _ALIKE = 0.1, 0.35
"""Between these cosines of two names' trigrams, the descriptions' vectors go from trusted to not trusted."""


def hashed_counts(texts: Iterable[Iterable[str]]) -> Sparse:
    """Count terms, as [text, term]. A term's column is its hash, so that no row depends on the others."""
    found = [sorted(Counter(zlib.crc32(t.encode()) % HASHED_COLUMNS for t in terms).items()) for terms in texts]
    cells = np.array([cell for row in found for cell in row], dtype=np.int32).reshape(-1, 2)
    starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
    return sparse.csr_array(
        (cells[:, 1].astype(np.float32), cells[:, 0].copy(), starts), shape=(len(found), HASHED_COLUMNS)
    )


def name_trigrams(companies: Sequence[Company], _: object = None) -> Sparse:
    """Return a unit row for each name. It is empty if the description, and so the vector, is free of the name."""
    return unit_rows(hashed_counts(map(name_pieces, companies)))


def without_names(cosines: Array, names_alike: Array, shared_words: Array) -> Array:
    """Lower the cosines of companies with similar names to what their other words bear out.

    `names_alike` are cosines of `name_trigrams`, and `shared_words` those of TF-IDF rows that hold no names.
    """
    doubt = ((names_alike - _UNLIKE) / (_ALIKE - _UNLIKE)).clip(0, 1)
    return np.asarray(cosines - doubt * (cosines - shared_words).clip(0))
