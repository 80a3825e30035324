"""This module reads ready-made vectors from a `.npy` file."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from supplygraph.domain import limits
from supplygraph.loaders.batch import CompanyRow
from supplygraph.support.errors import InputError


def read_vectors(path: Path, rows: list[CompanyRow]) -> NDArray[np.float32]:
    """Return one unit vector for each row of companies, in order."""
    try:
        vectors = np.asarray(np.load(path, allow_pickle=False), dtype=np.float32)
    except (OSError, ValueError, TypeError, EOFError) as error:
        raise InputError(f"{path} cannot be read as an array of numbers. Write it with numpy.save.") from error
    if vectors.ndim != 2 or len(vectors) != len(rows) or not 2 <= vectors.shape[1] <= limits.DIMENSIONS:
        raise InputError(
            f"{path} has the shape {vectors.shape}. It needs one vector, of 2 to {limits.DIMENSIONS:,} numbers, "
            f"for each of the {len(rows):,} rows of companies."
        )
    lengths = np.linalg.norm(vectors, axis=1)
    for place in np.flatnonzero(~np.isfinite(lengths) | (lengths == 0)):
        if rows[place].description:
            raise InputError(f"{path}: the vector for {rows[place].place} is zero or not a number. Make it again.")
        vectors[place], lengths[place] = 0, 1
    return np.asarray(vectors / lengths[:, None], dtype=np.float32)
