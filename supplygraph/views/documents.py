"""The result of `read` on a terminal."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.domain.documents import Quote
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some, when
from supplygraph.views.terminal import print_table, say

if TYPE_CHECKING:
    from supplygraph.operations.read.result import ReadResult

_MOST_CLAIMS = 200


def print_read(result: ReadResult) -> None:
    unchanged = when(result.unchanged, f" ({result.unchanged:,} unchanged since the last time)")
    failed = when(result.failed, f" {count(len(result.failed), 'file')} could not be read.")
    found = count(len(result.claims), "claim")
    say(f"Read {count(result.documents, 'document')}{unchanged}, and found {found}.{failed}")
    if result.dry_run:
        say("Dry run: nothing was written.")
    for company, claims in groupby(result.claims[:_MOST_CLAIMS], lambda claim: claim.company_name):
        rows = [
            {"relation": c.relation, "name": c.name + when(c.known, " (known)"), "confidence": c.confidence}
            | {"quote": str(Quote(c.quote, c.document, c.page))}
            for c in claims
        ]
        say()
        print_table(rows, title=company)
    if len(result.claims) > _MOST_CLAIMS:
        say(f"\nThese are the first {_MOST_CLAIMS}. {spell('format', 'csv')} lists all.")
    if names := list(dict.fromkeys(unknown.name for unknown in result.unknown)):
        say(f"\nNot in the graph: {some(names, 10, '; ').rstrip('.')}. {spell('unknown', 'create')} adds them.")
