"""The watch lists that have been screened against, their hits, and the verdicts on those."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.domain.watch_lists import HitVerdict, ListEntry, WatchList
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Read, Write, decide_under_lock


class StoredHit(NamedTuple):
    title: str
    company: str
    hit: str
    first_seen: datetime
    details: dict[str, Any]


def titles(database: Database) -> list[str]:
    return database.column(statement("screening.titles"))


def lists(database: Database) -> list[WatchList]:
    return [
        WatchList(title, tuple(files), native(day), _entries(entries), skipped)
        for title, files, day, entries, skipped in database.rows(statement("screening.lists"))
    ]


def hits(database: Database) -> list[StoredHit]:
    rows = database.rows(statement("screening.hits"))
    return [
        StoredHit(title, id_, hit, native(seen).astimezone(UTC), json.loads(text))
        for title, id_, hit, seen, text in rows
    ]


def save(database: Database, used: Sequence[WatchList], found: Sequence[StoredHit]) -> None:
    """Store lists and their hits, in place of the earlier editions'. A hit that was there keeps its date."""

    def decide(read: Read) -> list[Write]:
        seen = {(company, hit): first for _, company, hit, first, _ in read(statement("screening.hits"))}
        rows = [
            {
                "title": title,
                "company": company,
                "hit": hit,
                "first_seen": seen.get((company, hit), now),
                "json": json.dumps(details),
            }
            for title, company, hit, now, details in found
        ]
        saved: list[Write] = [(statement("screening.save_list"), {"list": _node(one)}) for one in used]
        return [*saved, (statement("screening.replace_hits"), {"titles": [one.name for one in used], "rows": rows})]

    decide_under_lock(database, decide)


def delete(database: Database, title: str) -> None:
    decide_under_lock(database, lambda _: [(statement("screening.delete_list"), {"title": title})])


def verdicts(database: Database) -> list[HitVerdict]:
    """Return every verdict on a hit, the oldest first."""
    rows = database.rows(statement("screening.verdicts"))
    return [HitVerdict._make(row)._replace(at=native(row[5]).astimezone(UTC)) for row in rows]


def add_verdicts(database: Database, given: Sequence[HitVerdict]) -> None:
    rows = [verdict._asdict() for verdict in given]
    decide_under_lock(database, lambda _: [(statement("screening.add_verdicts"), {"rows": rows})])


def _node(one: WatchList) -> dict[str, Any]:
    entries = zlib.compress(json.dumps(one.entries).encode())
    return {"title": one.name, "files": list(one.files), "date": one.date, "entries": entries, "skipped": one.skipped}


def _entries(stored: bytes) -> tuple[ListEntry, ...]:
    return tuple(ListEntry(key, tuple(names), *rest) for key, names, *rest in json.loads(zlib.decompress(stored)))
