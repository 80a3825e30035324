"""The result of `match`, on a terminal and as a sheet to check."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from supplygraph.domain.sheets import MATCH_COLUMNS, Sheet
from supplygraph.views.terminal import print_table, say

if TYPE_CHECKING:
    from supplygraph.operations.match import Match

_ORDER = ("check", "new", "matched")


def sheet(matches: Sequence[Match], *, duplicates: bool) -> Sheet:
    """Each name once, those to check first. A verdict makes an alias, which would not join two duplicates."""
    distinct = (
        matches
        if duplicates
        else sorted({own.typed: own for own in matches if own.typed}.values(), key=lambda own: _ORDER.index(own.status))
    )
    more = ["typed_id"] if duplicates else ["verdict", "name_2", "id_2", "name_3", "id_3"]
    return Sheet([*MATCH_COLUMNS, *more], [row for own in distinct for row in own.to_rows()])


def print_matches(matches: Sequence[Match], *, duplicates: bool) -> None:
    if duplicates:
        rows = [
            {"name": m.typed, "id": m.typed_id, "may be": m.name, "with id": m.id, "score": m.score} for m in matches
        ]
        print_table(rows, title="Probable duplicates. `merge KEEP OTHER` makes one of two.") if rows else say(
            "No duplicates were found."
        )
        return
    print_table(
        [
            {"typed": m.typed, "status": m.status, "name": m.name, "id": m.id, "score": m.score}
            | {"other candidates": "; ".join(c.name for c in m.candidates if c.id != m.id and m.status != "matched")}
            for m in {own.typed: own for own in matches}.values()
        ]
    )
