"""Commands that run a scorer."""

from __future__ import annotations

import signal
import sys
from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import (
    command,
    consent,
    format_option,
    list_options,
    options,
    out_options,
    relation_option,
    scorer_option,
    scoring_options,
    show_option,
)

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph

_subject_options = options(
    click.option("--text", help="A description, in place of COMPANY."),
    click.option("--cold", is_flag=True, help="Hide the company's own known edges."),
)


@command()
@relation_option
@scorer_option
@list_options
@scoring_options
@click.option("--full", is_flag=True, help="Fit the model again, and bring every figure up to date.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--save", is_flag=True, help="Make these settings the graph's defaults.")
@click.option("--every", metavar="INTERVAL", help="Run until stopped, every 15m, 1h or 1d.")
@click.option("--digest", metavar="FILE", help="After each run, write a digest: .html or .xlsx.")
@click.option("--digest-since", metavar="SPAN", help="What it covers: 7d, or a date. [default: since the run before]")
@click.option("--scheduler", metavar="tcp://...", help="Embed and score on this Dask cluster.")
@click.option("--adopt", is_flag=True, help="Take on a database that already has Company nodes.")
@click.option("--format", "form", type=click.Choice(["table", "json", "csv"]), help="[default: json off a terminal]")
def expand(graph: SupplyGraph, every: str | None, form: str | None, **chosen: Any) -> None:
    """Infer edges for every company, and write those that have changed."""
    from supplygraph.cli.messages import show_messages
    from supplygraph.views.terminal import print_record

    show_messages(quiet=not sys.stderr.isatty())
    form = form or ("table" if sys.stdout.isatty() else "json")
    # Unwinding records the run and frees the lease. Being stopped is how a schedule ends, so that is no failure.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(0 if every else 128 + number))
    try:
        for result in graph.expand_every(every, **chosen) if every else [graph.expand(**chosen)]:
            print_record(result, form)
            sys.stdout.flush()
    finally:
        signal.signal(signal.SIGTERM, before)


@command()
@click.option("--last", type=click.IntRange(1), default=20, help="How many to show. [default: 20]")
@format_option
def runs(graph: SupplyGraph, last: int, form: str) -> None:
    """The history of `expand`: what each run changed, or why it failed."""
    from supplygraph.views.terminal import print_rows

    print_rows(graph.runs(last), form, ["run", "outcome", "created", "updated", "removed", "unchanged", "error"])


@command()
@click.argument("company", required=False)
@_subject_options
@relation_option
@scorer_option
@list_options
@show_option
@scoring_options
@out_options
@format_option
def recommend(graph: SupplyGraph, yes: bool, form: str, **chosen: Any) -> None:
    """Score one company, or a description, now. The graph is not changed."""
    from supplygraph.views import inferences, terminal

    if (chosen["company"] is None) == (chosen["text"] is None):
        raise click.UsageError("Give either COMPANY or --text.")
    found = graph.recommend(yes=consent(yes), **chosen)
    if form == "table":
        inferences.print_lists(found)
    else:
        terminal.print_rows(found.to_rows(), form)


@command()
@click.argument("pair", metavar="[COMPANY] OTHER", nargs=-1)
@_subject_options
@relation_option
@scorer_option
@click.option(
    "--routes",
    type=click.IntRange(0),
    default=0,
    help="The most routes to show for a relation. [default: all]",
)
@scoring_options
@format_option
def explain(graph: SupplyGraph, pair: tuple[str, ...], routes: int, form: str, **chosen: Any) -> None:
    """What is known or inferred for a pair, with every route and signal."""
    from supplygraph.views import inferences, terminal

    if len(pair) != (2 if chosen["text"] is None else 1):
        raise click.UsageError("Give COMPANY and OTHER, or --text and OTHER.")
    explanation = graph.explain(pair[0] if len(pair) == 2 else None, pair[-1], **chosen)
    terminal.print_result(explanation, form, lambda own: inferences.print_explanation(own, routes))


@command()
@click.option(
    "--protocol", type=click.Choice(["cold", "warm", "paper", "dated"]), default="cold", help="[default: cold]"
)
@click.option("--as-of", metavar="DATE", help="For `dated`: learn from the edges that had begun by then.")
@click.option("--scorer", multiple=True, help="Repeatable. The three baselines are always added.")
@relation_option
@click.option("--seed", type=click.IntRange(0), default=0)
@scoring_options
@format_option
def evaluate(graph: SupplyGraph, form: str, **chosen: Any) -> None:
    """Hide known edges, and measure how well scorers find them again."""
    from supplygraph.views import reports, terminal

    rows = graph.evaluate(**chosen)
    if form == "table":
        reports.print_evaluation(rows, chosen["scorer"])
    else:
        terminal.print_rows(rows, form)
