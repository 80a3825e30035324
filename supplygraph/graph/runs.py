"""The stored record of each `expand`."""

import json
from datetime import datetime
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.settings import Settings
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Writer


def start(writer: Writer, id_: str, started: datetime, settings: Settings) -> None:
    writer.run(statement("runs.start"), id=id_, started=started, settings=json.dumps(settings.stored()))


def finish(writer: Writer, id_: str, results: dict[str, Any]) -> None:
    writer.run(statement("runs.finish"), id=id_, results=results)


def prune(writer: Writer, keep: int) -> None:
    writer.run(statement("runs.prune"), keep=keep)


def latest(database: Database, count: int) -> list[dict[str, Any]]:
    """Return the last runs, the latest first."""
    found = database.column(statement("runs.latest"), count=count)
    return [{key: native(value) for key, value in run.items()} for run in found]
