"""`digest` as a report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.support.wording import count
from supplygraph.views.handover import notes
from supplygraph.views.handover.report import Column, Report, Table
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.digest import Change, Digest

_MOST_ROWS = 1000
_COLUMNS = (
    Column("Company", "name"),
    Column("Has as a"),
    Column("Partner", "prose"),
    Column("Confidence", "number"),
    Column("First inferred"),
)
_KINDS = {
    "confirmed": "They stood inferred, and are now known to be true.",
    "refuted": "They stood inferred, and are now known to be false.",
    "new": "Inferences that have come on to a list.",
    "dropped": "Inferences that have left every list, with nothing known either way.",
}


def of_digest(result: Digest) -> Report:
    changes: dict[str, list[Change]] = {kind: getattr(result, kind) for kind in _KINDS}
    right = "No new link became known"
    if result.newly_known:
        right = (
            f"{count(result.newly_known, 'link')} became known, of which {len(result.confirmed):,} had been foreseen"
        )
    counts = ", ".join(f"{len(own):,} {kind}" for kind, own in changes.items() if own) or "no change"
    figures = [(percent(result.foreseen), "of the newly known foreseen")] * bool(result.newly_known)
    watched = "" if result.watched is None else f" for {count(result.watched, 'company')}"
    return Report(
        f"What changed{watched} since {result.since.astimezone():%Y-%m-%d %H:%M}",
        f"{right}. Inferences: {counts}.",
        [_table(kind, own) for kind, own in changes.items() if own],
        [
            notes.CONFIDENCE,
            "A change of rank or confidence is no news. Each link is listed once, from one of its ends.",
        ],
        figures + [(f"{len(own):,}", kind) for kind, own in changes.items()],
    )


def _table(kind: str, changes: list[Change]) -> Table:
    rows = [
        [own.company_name, own.relation.noun, own.name, own.confidence, f"{own.first_seen.astimezone():%Y-%m-%d}"]
        for own in changes[:_MOST_ROWS]
    ]
    cut = f" These are the most confident {_MOST_ROWS:,} of {len(changes):,}; --format csv has all."
    return Table(kind.capitalize(), _COLUMNS, rows, _KINDS[kind] + cut * (len(changes) > _MOST_ROWS))
