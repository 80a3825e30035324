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
    """List each name once, those to check first. Duplicates get no verdict column, as an alias would not join them."""
    distinct = (
        matches
        if duplicates
        else sorted(
            {match.typed: match for match in matches if match.typed}.values(),
            key=lambda match: _ORDER.index(match.status),
        )
    )
    more = ["typed_id"] if duplicates else ["verdict", "name_2", "id_2", "name_3", "id_3", "note"]
    return Sheet([*MATCH_COLUMNS, *more], [row for match in distinct for row in match.to_rows()])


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
            {"typed": m.typed, "status": m.status, "name": m.name, "id": m.id, "score": m.score, "note": m.note}
            | {"other candidates": "; ".join(c.name for c in m.candidates if c.id != m.id and m.status != "matched")}
            for m in {match.typed: match for match in matches}.values()
        ]
    )
