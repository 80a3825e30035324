"""The `SupplyGraphSource` nodes: every source's name, the files that gave it dealings, and what it has attached."""

import json
from dataclasses import dataclass, field
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer


@dataclass
class Source:
    files: dict[str, str] = field(default_factory=dict)
    """The values are the paths of its ledgers. A key is the name by which records of format 2 knew the file."""
    attached: list[dict[str, Any]] = field(default_factory=list)
    currency: str | None = None
    """This is the commonest currency of its amounts, "" if it states none, and None if it has no amounts."""
    spellings: dict[str, str] = field(default_factory=dict)
    """This has the id that each of its spellings of a name was linked to."""
    unfinished: frozenset[str] = frozenset()
    """A job has begun to change the dealings of these paths, and not yet finished."""
    listed: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())
    """Format 1 knew only which properties the source had set on companies, and on edges."""


def read_all(database: Database) -> dict[str, Source]:
    rows = database.rows(statement("bookkeeping.sources"))
    return {
        name: Source(
            json.loads(files),
            json.loads(attached),
            currency,
            json.loads(spellings),
            frozenset(unfinished),
            (frozenset(of_companies), frozenset(of_edges)),
        )
        for name, files, attached, currency, spellings, unfinished, of_companies, of_edges in rows
    }


def save(writer: Writer, name: str, source: Source) -> None:
    stored = {"files": source.files, "attached": source.attached, "spellings": source.spellings}
    texts = {key: json.dumps(value) for key, value in stored.items()}
    unfinished = sorted(source.unfinished) or None
    writer.run(statement("bookkeeping.set_source"), name=name, currency=source.currency, unfinished=unfinished, **texts)


def delete(writer: Writer, name: str) -> None:
    writer.run(statement("bookkeeping.delete_source"), name=name)
