"""Reading and writing the companies' vectors."""

from collections.abc import Iterable, Sequence

import numpy as np
from neo4j.exceptions import ClientError
from numpy.typing import NDArray

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database, Row
from supplygraph.graph.lease import Writer
from supplygraph.support.errors import DatabaseError

Vectors = NDArray[np.float32]


def read(database: Database, ids: Sequence[str], dimensions: int, *, every: bool = False) -> Vectors:
    """Return the vectors of `ids` in order, zero where there is none. `every` says that a scan will be quicker."""
    row_of = {id_: row for row, id_ in enumerate(ids)}
    vectors = np.zeros((len(ids), dimensions), dtype=np.float32)

    def fill(rows: Iterable[Row]) -> Vectors:
        for id_, vector in rows:
            if id_ in row_of and isinstance(vector, list) and len(vector) == dimensions:
                vectors[row_of[id_]] = vector
        return vectors

    if every:
        return database.stream(statement("vectors.all"), fill)
    return database.stream(statement("vectors.by_ids"), fill, ids=list(ids))


def clear(writer: Writer, ids: Sequence[str]) -> None:
    writer.run_rows(statement("vectors.clear"), ids)


def write(writer: Writer, ids: Sequence[str], stamps: Sequence[str], vectors: Vectors) -> None:
    for start in range(0, len(ids), 1000):
        part = slice(start, start + 1000)
        rows = zip(ids[part], stamps[part], vectors[part].tolist(), strict=True)
        writer.run_rows(
            statement("vectors.write"), [{"id": id_, "stamp": stamp, "vector": v} for id_, stamp, v in rows]
        )


def fingerprints(database: Database, dimensions: int) -> dict[str, float] | None:
    """Have the server reduce each vector to one number. Return None if somebody has stored one that it cannot."""
    try:
        ((ids, found),) = database.rows(statement("vectors.fingerprints"), probe=_probe(dimensions).tolist())
    except DatabaseError as error:
        if not isinstance(error.__cause__, ClientError):
            raise
        return None
    return dict(zip(ids, found, strict=True))


def have_fingerprints(vectors: Vectors, found: Sequence[float | None]) -> NDArray[np.bool]:
    """Say for each unit vector whether it has the fingerprint beside it. A zero vector has none."""
    given, expected = np.array(found, dtype=np.float64), (1 + vectors @ _probe(vectors.shape[1])) / 2
    return np.asarray(np.where(vectors.any(axis=1), np.abs(expected - given) < 3e-7, np.isnan(given)))


def _probe(dimensions: int) -> Vectors:
    probe = np.sin(np.arange(1.0, dimensions + 1) ** 2)
    return np.asarray(probe / np.linalg.norm(probe), dtype=np.float32)
