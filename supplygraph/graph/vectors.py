"""Reading, writing and searching the companies' vectors."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from supplygraph.cypher.statements import statement
from supplygraph.graph import schema
from supplygraph.graph.database import Database, Row
from supplygraph.graph.lease import Writer

Vectors = NDArray[np.float32]

_FROM_INDEX = 200  # asking for 200 returned the whole true top 10; asking for 50, 99% of it
_MOST_FROM_INDEX = 1000
_SPARE = 2  # the server's rounding may order near-equal cosines otherwise than the scorer's


def read(database: Database, ids: Sequence[str], dimensions: int, *, every: bool = False) -> Vectors:
    """The vectors of `ids` in order, zero where there is none. `every` says that a scan will be quicker."""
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


def nearest(
    database: Database,
    anchors: Vectors,
    count: int,
    eligible_among: Callable[[list[str]], Collection[str]],
    all_eligible: Callable[[], Collection[str]],
) -> set[str]:
    """A set that holds each anchor's `count` nearest eligible companies.

    The index cannot filter, and is least sure of the end of its list. Where the eligible ones do not turn up
    early in that list, all of them are compared exactly instead.
    """
    count += _SPARE
    found: set[str] = set()
    unanswered = anchors.tolist()
    if unanswered and count <= _MOST_FROM_INDEX and _index_serves(database, anchors.shape[1]):
        asked = max(_FROM_INDEX, 8 * count)
        search = statement("vectors.search" if schema.has_search_clause(database) else "vectors.from_index")
        lists = database.column(search, anchors=unanswered, count=asked)
        # A tie with the last hit may go on past the end of the list.
        heads = [[id_ for id_, score in hits[: asked // 4] if score > hits[-1][1]] for hits in lists]
        eligible = eligible_among(list({id_ for head in heads for id_ in head}))
        unanswered = []
        for anchor, head, hits in zip(anchors.tolist(), heads, lists, strict=True):
            usable, score_of = [id_ for id_ in head if id_ in eligible], dict(hits)
            if len(usable) > count and score_of[usable[-1]] < score_of[usable[count - 1]]:
                found.update(id_ for id_ in usable if score_of[id_] >= score_of[usable[count - 1]])
            else:
                unanswered.append(anchor)
    if unanswered:
        found.update(
            *database.column(statement("vectors.exact"), anchors=unanswered, ids=list(all_eligible()), count=count)
        )
    return found


def _index_serves(database: Database, dimensions: int) -> bool:
    return schema.vector_index_state(database) == "ONLINE" and schema.vector_index_size(database) == dimensions
