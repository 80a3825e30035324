"""`digest` as a report."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from supplygraph.support.context import spell
from supplygraph.support.wording import count, some, when
from supplygraph.views.handover import notes
from supplygraph.views.handover.report import Column, Report, Table
from supplygraph.views.handover.screenings import hit_table
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.digest import Change, Digest

_PAGE_LINES, _HEADING_LINES, _ONE_LINE, _PAGE_NAME = 36, 3, 36, 60
"""So many lines of tables fit two printed sheets of A4 or Letter. A long name takes two lines, and is then cut."""
_PAGE_HITS = 10
_LINK = (Column("Company", "name"), Column("Has as a"), Column("Partner", "prose"))
_INFERENCE = (Column("Confidence", "number"), Column("First inferred", "day"))
_KINDS = {
    "confirmed": "They stood inferred, and are now known to be true.",
    "unforeseen": "They are now known to be true, and had not been inferred.",
    "refuted": "They stood inferred, and are now known to be false.",
    "new": "Inferences that have come on to a list.",
    "dropped": "Inferences that have left every list, with nothing known either way.",
}
_NO_NEWS = "A change of rank or confidence is no news. Each link is listed once, from one of its ends."


def of_digest(result: Digest, *, page: bool = False) -> Report:
    """A `page` is cut to fit two printed sheets. Any other report has every change."""
    changes: dict[str, list[Change]] = {kind: getattr(result, kind) for kind in _KINDS}
    shown = {kind: len(found) for kind, found in changes.items()}
    hits = replace(
        hit_table("New hits on watch lists", result.hits[: _PAGE_HITS if page else None], {}, None), claims=()
    )
    figures = [(percent(result.foreseen), "of the newly known foreseen")] if result.newly_known else []
    figures += [(f"{number:,}", kind) for kind, number in shown.items()]
    if page:  # its figures are all in its answer, and would take a printed sheet to themselves
        shown, figures = _shared_out(changes, shown), []
    watched = "" if result.watched is None else f" for {count(result.watched, 'company')}"
    return Report(
        f"What changed{watched} since {result.since.astimezone():%Y-%m-%d %H:%M}",
        _answer(result),
        ([hits] if result.hits else [])
        + [_table(kind, found, shown[kind], page) for kind, found in changes.items() if found],
        [notes.CONFIDENCE, _NO_NEWS],
        figures,
        hints=[when(any(changes.values()), f"{spell('format', 'csv')} lists every change.")],
    )


def _answer(result: Digest) -> str:
    known = "No new link became known"
    if result.newly_known:
        known = (
            f"{count(result.newly_known, 'link')} became known, of which {len(result.confirmed):,} had been foreseen "
            f"({percent(result.foreseen)})"
        )
    numbers = {kind: len(getattr(result, kind)) for kind in _KINDS if kind != "unforeseen"}
    counts = ", ".join(f"{number:,} {kind}" for kind, number in numbers.items() if number)
    hits = when(result.hits, f"{count(len(result.hits), 'new hit')} on watch lists (see `screen`). ")
    lost = when(result.lost_hits, f"No longer on a watch list: {some(result.lost_hits)}. ")
    failed = when(result.last_run_failed, "The last `expand` failed, so news may be missing (see `runs`). ")
    return f"{failed}{hits}{lost}{known}. Inferences: {counts or 'no change'}."


def _shared_out(changes: Mapping[str, list[Change]], wanted: dict[str, int]) -> dict[str, int]:
    """Share a page's rows evenly among the tables. What a short one does not need goes to the others."""
    shown, left = {}, _PAGE_LINES - _HEADING_LINES * sum(map(bool, wanted.values()))
    names = (name for found in changes.values() for c in found[:left] for name in (c.company_name, c.name))
    if any(len(name) > _ONE_LINE for name in names):
        left //= 2
    for place, kind in enumerate(sorted(wanted, key=wanted.__getitem__)):
        shown[kind] = min(wanted[kind], left // (len(wanted) - place))
        left -= shown[kind]
    return shown


def _table(kind: str, changes: list[Change], shown: int, page: bool) -> Table:
    def name(text: str) -> str:
        return text[: _PAGE_NAME - 1] + "…" if page and len(text) > _PAGE_NAME else text

    def row(change: Change) -> list[object]:
        link: list[object] = [name(change.company_name), change.relation.noun, name(change.name)]
        return [*link, change.confidence, f"{change.first_seen.astimezone():%Y-%m-%d}"] if change.first_seen else link

    inferred = kind != "unforeseen"
    which = "the most confident" if inferred else "the largest known amounts first"
    cut = when(shown < len(changes), f" Here are {shown:,} of {len(changes):,}, {which}; the workbook has all.")
    columns = (*_LINK, *_INFERENCE) if inferred else _LINK
    return Table(kind.capitalize(), columns, list(map(row, changes[:shown])), _KINDS[kind] + cut)
