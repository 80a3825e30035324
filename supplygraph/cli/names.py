"""Commands that tell which names are one company."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import command, consent, format_option, tell, yes_option

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph
    from supplygraph.operations.merge import MergeResult


@command()
@click.argument("file", required=False)
@click.option("--name-column", help="The column of company names.")
@click.option("--sheet", help="The sheet of a workbook. [default: all that have names]")
@click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1250. [default: detected]")
@click.option("--out", metavar="F.xlsx", help="Also write a sheet to check, and then load.")
@yes_option
@format_option
def match(graph: SupplyGraph, file: str | None, yes: bool, form: str, **options: Any) -> None:
    """Find the company that each name in FILE means; with no FILE, probable duplicates."""
    from supplygraph.views import matches, terminal

    found = graph.match(file, yes=consent(yes), **options)
    if form == "table":
        matches.print_matches(found, duplicates=file is None)
    else:
        terminal.print_rows(found.to_rows() if form == "csv" else list(map(vars, found)), form)


@command()
@click.argument("keep")
@click.argument("other")
@yes_option
@format_option
def merge(graph: SupplyGraph, keep: str, other: str, yes: bool, form: str) -> None:
    """Move all of OTHER to KEEP, and make OTHER's id and name its aliases."""
    result = graph.merge(keep, other, yes=consent(yes))
    _report(result, f"Merged {result.other_name} (id {result.other}) into {result.keep_name}", form)


@command()
@click.argument("other")
@format_option
def unmerge(graph: SupplyGraph, other: str, form: str) -> None:
    """Bring back the merged company that had the id OTHER."""
    result = graph.unmerge(other)
    _report(result, f"Took {result.other_name} (id {result.other}) out of {result.keep_name}", form)


def _report(result: MergeResult, what: str, form: str) -> None:
    from supplygraph.support.wording import count
    from supplygraph.views.terminal import print_record

    if form == "table":
        own = f" and {result.own_edges:,} of your own" * bool(result.own_edges)
        tell(f"{what}, with {count(result.known_edges, 'known edge')}{own}. `expand` brings the inferences up to date.")
    else:
        print_record(result, form)
