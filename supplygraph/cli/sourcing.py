"""Commands that find suppliers before any edge is known."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import command, consent, format_option, out_options, show_option

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph

_where = click.option("--where", metavar="CONDITION", multiple=True, help="Only these companies: country=GB,IE")


@command()
@click.argument("words", metavar="PHRASE", nargs=-1, required=True)
@click.option("--for", "for_", metavar="COMPANY", help="The buyer. Marks who already supplies it.")
@_where
@click.option("--top", type=int, default=10, help="How many companies. [default: 10]")
@show_option
@out_options
@format_option
def find(graph: SupplyGraph, words: tuple[str, ...], yes: bool, form: str, **chosen: Any) -> None:
    """Who makes or does this, with the sentence that says so."""
    from supplygraph.views import sourcing, terminal

    found = graph.find(" ".join(words), yes=consent(yes), **chosen)
    if form == "table":
        sourcing.print_found(found)
    else:
        terminal.print_rows(found.to_rows(), form)


@command()
@click.argument("company", required=False)
@click.option("--text", help="A description, in place of COMPANY.")
@click.option("--sells", is_flag=True, help="Whom it sells to, rather than what it buys.")
@click.option("--industry", metavar="CODE_OR_WORDS", help="Its industry, in place of the guess.")
@_where
@click.option("--top", type=int, default=3, help="Companies for each industry. [default: 3]")
@show_option
@out_options
@format_option
def needs(graph: SupplyGraph, yes: bool, form: str, **chosen: Any) -> None:
    """What a company of this industry buys, and who here sells it."""
    from supplygraph.views import sourcing, terminal

    given = [chosen[name] is not None for name in ("company", "text", "industry")]
    if all(given[:2]) or not any(given):
        raise click.UsageError("Give either COMPANY or --text.")
    terminal.print_result(graph.needs(yes=consent(yes), **chosen), form, sourcing.print_needs)
