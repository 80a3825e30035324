"""Commands about risk and time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import command, consent, format_option, options, out_options, threshold_option
from supplygraph.domain.limits import INFERRED_PATHS

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph

_reach_options = options(
    click.option("--tiers", type=int, default=3, help="How many steps away. [default: 3]"),
    click.option("--as-of", metavar="DATE", help="Leave out what had not begun, or had ended. [default: today]"),
    click.option("--since", metavar="DATE", help="Leave out payments before this."),
    click.option("--max-inferred", default=INFERRED_PATHS, show_default=True, help="Inferred paths in each tier."),
)
_report_options = options(
    click.option("--top", type=click.IntRange(1), default=10, help="Rows of each table; JSON, CSV and --out have all."),
    out_options,
    format_option,
)


@command()
@click.argument("company")
@click.option("--upstream/--downstream", default=True, help="Towards suppliers, or customers. [default: upstream]")
@_reach_options
@threshold_option
@click.option("--where-edge", metavar="CONDITION", multiple=True, help="Known edges to follow, by their properties.")
@click.option("--by", metavar="PROPERTY", help="Split the first tier by this, such as country.")
@_report_options
def exposure(graph: SupplyGraph, company: str, upstream: bool, top: int, yes: bool, form: str, **chosen: Any) -> None:
    """Who a company depends on, tier by tier, how much, and the choke points."""
    from supplygraph.views.handover import exposures, screen
    from supplygraph.views.terminal import print_result

    result = graph.exposure(company, "upstream" if upstream else "downstream", yes=consent(yes), **chosen)
    print_result(result, form, lambda own: screen.print_report(exposures.of_exposure(own, {}), top))


@command()
@click.argument("company", metavar="[COMPANY]...", nargs=-1)
@click.option("--where", metavar="CONDITION", multiple=True, help="All of these stop too: country=Taiwan")
@click.option("--for", "for_", metavar="COMPANY", help="Keep only what reaches this company.")
@_reach_options
@click.option("--inferred", is_flag=True, help="Add likely paths, apart from the known ones.")
@_report_options
def impact(graph: SupplyGraph, top: int, yes: bool, form: str, **chosen: Any) -> None:
    """These stop supplying: who is hit, how hard, and whom could they call?"""
    from supplygraph.views.handover import impacts, screen
    from supplygraph.views.terminal import print_result

    if not chosen["company"] and not chosen["where"]:
        raise click.UsageError("Name at least one COMPANY, or give --where.")
    result = graph.impact(yes=consent(yes), **chosen)
    print_result(result, form, lambda own: screen.print_report(impacts.of_impact(own, {}), top))


@command()
@click.option("--since", metavar="RUN|DATE|SPAN", help="Such as 2025-06-01 or 7d. [default: the run before the latest]")
@click.option("--company", multiple=True, help="Watch this company. Repeatable.")
@click.option("--where", metavar="CONDITION", multiple=True, help="Watch these companies.")
@_report_options
def digest(graph: SupplyGraph, top: int, yes: bool, form: str, **chosen: Any) -> None:
    """What is new, dropped, confirmed and refuted, and how much had been foreseen."""
    from supplygraph.views.handover import digests, screen
    from supplygraph.views.terminal import print_result

    result = graph.digest(yes=consent(yes), **chosen)
    print_result(result, form, lambda own: screen.print_report(digests.of_digest(own), top))
