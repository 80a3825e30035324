"""Reading and writing `DESCRIBED_LIKE` edges."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer

T = TypeVar("T")
Likeness = tuple[str, str, float]


def count(database: Database) -> int:
    return int(database.value(statement("likeness.count")))


def read_all(database: Database, consume: Callable[[Iterator[Likeness]], T]) -> T:
    """Return what `consume` makes of the edges as they arrive, since there may be millions."""
    return database.stream(
        statement("likeness.all"),
        lambda rows: consume((start, end, similarity) for start, ends in rows for end, similarity in ends),
    )


def write(writer: Writer, edges: Sequence[Likeness]) -> None:
    writer.run_rows(statement("likeness.write"), edges)


def delete(writer: Writer, pairs: Sequence[tuple[str, str]]) -> None:
    writer.run_rows(statement("likeness.delete"), pairs)
