"""Scoring can save arrays for a later process. A saved entry may disappear at any time."""

from typing import Any

import numpy as np
from scipy import sparse

from supplygraph.scoring.arrays import Array, Sparse

Arrays = dict[str, Array]


class ArrayCache:
    """This base class stores nothing. The session's subclass writes to disk."""

    def get(self, name: str, version: object) -> Arrays | None:
        """Return the arrays last saved under `name`, or None if they are missing or of another version."""
        return None

    def saved_at(self, name: str) -> int | None:
        """Return a number that changes whenever `name` is saved, or None if it has not been."""
        return None

    def put(self, name: str, version: object, arrays: Arrays) -> None:
        pass

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrayCache, ()  # a worker on another machine has no such folder


def flattened(table: Array | Sparse) -> Arrays:
    if isinstance(table, np.ndarray):
        return {"dense": table}
    return {"data": table.data, "indices": table.indices, "indptr": table.indptr, "shape": np.array(table.shape)}


def table_of(arrays: Arrays) -> Array | Sparse:
    if "dense" in arrays:
        return arrays["dense"]
    return sparse.csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=arrays["shape"].tolist())
