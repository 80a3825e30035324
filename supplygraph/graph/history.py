"""The checkpoints behind `digest`."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Writer

MOST_CHECKPOINTS, MOST_BYTES = 400, 64 * 1024**2
"""These limits spare the latest three checkpoints."""


class Checkpoint(NamedTuple):
    number: int
    run: str | None
    """The run that it followed; None for the graph as it was before the first."""
    at: datetime
    """When that run began."""


def checkpoints(database: Database) -> list[Checkpoint]:
    """Return the checkpoints, the oldest first."""
    return [Checkpoint(number, run, native(at)) for number, run, at in database.rows(statement("history.checkpoints"))]


def latest(database: Database) -> bytes | None:
    found = database.value(statement("history.latest"))
    return None if found is None else bytes(found)


def since(database: Database, checkpoint: Checkpoint) -> list[bytes]:
    return list(map(bytes, database.column(statement("history.claims"), number=checkpoint.number)))


def before(database: Database, checkpoint: Checkpoint) -> Iterator[bytes]:
    """Yield the steps back from the checkpoints before this one, the latest first. They are read on first use."""
    earlier = [other for other in checkpoints(database) if other.number < checkpoint.number]
    if earlier:
        yield from reversed(since(database, earlier[0])[: len(earlier)])


def add(writer: Writer, run: str | None, at: datetime, claims: bytes, step_back: bytes) -> None:
    """Add a checkpoint in one statement, so that a kill leaves the history as it was or as it should be."""
    writer.run(statement("history.add"), run=run, at=at, claims=claims, step_back=step_back, step_bytes=len(step_back))
    writer.run(statement("history.prune"), keep=MOST_CHECKPOINTS, bytes=MOST_BYTES)
