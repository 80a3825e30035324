"""Telling whether the graph's content has changed, and how, without reading it.

The content is what a snapshot holds: companies, vectors and known edges. Neo4j numbers its commits, and each of the
product's own adds one to a counter in the same transaction: that of derived data (the lease, inferred edges, runs) or
that of content. The commit number less both counters therefore moves only when somebody writes in Cypher.
"""

import base64
import re
import secrets
from collections.abc import Hashable
from typing import NamedTuple

from supplygraph.cypher.statements import statement
from supplygraph.graph import journal
from supplygraph.graph.database import Database

_TRIES = 200
# A bookmark holds the database's id and the number of its last commit, as a small or a sized PackStream integer.
_BOOKMARK = re.compile(rb"\x91\xcc\x10(.{16})(?:([\x00-\x7f])|[\xc8-\xcb](.{1,8}))\x90", re.DOTALL)


class Version(NamedTuple):
    """It is equal to an earlier one only if the content is as it was then."""

    foreign: str
    """This changes with any commit that is not the product's own."""
    own: int
    """The product has changed the content this many times."""


def content_version(database: Database) -> Version:
    counters = database.rows(statement("lease.commits"))
    for _ in range(_TRIES):
        bookmarks = database.last_commit()
        before, counters = counters, database.rows(statement("lease.commits"))
        if counters == before:  # otherwise one of the product's own writes fell between the two readings
            ((epoch, derived, own),) = counters
            return Version(repr((database.started, epoch, [_without(derived + own, mark) for mark in bookmarks])), own)
    return Version(secrets.token_hex(), 0)


def touched_since(database: Database, then: Version, now: Version) -> journal.Touched | None:
    """Return what has changed between two versions, or None if that cannot be told."""
    if then.foreign != now.foreign or then.own > now.own:
        return None
    entries = database.value(statement("lease.journal"), after=then.own) if then != now else []
    return None if entries is None else journal.joined(entries)


def _without(own_commits: int, bookmark: str) -> Hashable:
    """Neo4j does not promise a bookmark's form. With an unknown one, every commit counts as a change."""
    match = bookmark.startswith("FB:") and _BOOKMARK.fullmatch(base64.b64decode(bookmark[3:]))
    return (match[1].hex(), int.from_bytes(match[2] or match[3]) - own_commits) if match else bookmark
