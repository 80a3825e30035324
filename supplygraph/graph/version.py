"""Telling whether the graph's content has changed, without reading it.

The content is what a snapshot holds: companies, vectors and known edges. Neo4j numbers its commits, and every write
of derived data (the lease, inferred edges, runs) adds one to a counter in the same transaction. The commit number
less that counter therefore moves only when something else is written, by any process or in Cypher.
"""

import base64
import re
import secrets
from collections.abc import Hashable

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database

_TRIES = 10
# A bookmark holds the database's id and the number of its last commit, as a small or a sized PackStream integer.
_BOOKMARK = re.compile(rb"\x91\xcc\x10(.{16})(?:([\x00-\x7f])|[\xc8-\xcb](.{1,8}))\x90", re.DOTALL)


def content_version(database: Database) -> Hashable:
    """Return a value that is equal to an earlier one only if the content is as it was then."""
    counter = database.rows(statement("lease.derived_commits"))
    for _ in range(_TRIES):
        bookmarks = database.last_commit()
        before, counter = counter, database.rows(statement("lease.derived_commits"))
        if counter == before:  # otherwise a derived write fell between the two readings
            ((epoch, derived),) = counter
            return database.started, epoch, tuple(_without(derived, bookmark) for bookmark in bookmarks)
    return secrets.token_hex()


def _without(derived_commits: int, bookmark: str) -> Hashable:
    """Neo4j does not promise a bookmark's form. With an unknown one, every commit counts as a change."""
    match = bookmark.startswith("FB:") and _BOOKMARK.fullmatch(base64.b64decode(bookmark[3:]))
    return (match[1].hex(), int.from_bytes(match[2] or match[3]) - derived_commits) if match else bookmark
