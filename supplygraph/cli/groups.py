"""Commands about who owns whom, and who is on a watch list."""

from __future__ import annotations

from typing import Any

import click

from supplygraph.cli.common import Invocation, command, format_option
from supplygraph.operations.requests import groups as requests


@command(requests.GroupRequest)
@format_option
def group(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.groups import of_group
    from supplygraph.views.handover.terminal import print_report

    call.show(call.run(), lambda result: print_report(of_group(result), None))


@command(requests.ScreenRequest)
@click.option("--top", type=click.IntRange(1), default=50, help="Rows of each table; JSON, CSV and --out have all.")
@format_option
def screen(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.screenings import of_screening
    from supplygraph.views.handover.terminal import print_report

    call.show(call.run(), lambda result: print_report(of_screening(result), call.parsed["top"]))


@command(requests.ResolveHitRequest)
@format_option
def resolve_hit(call: Invocation[Any]) -> None:
    from supplygraph.views.terminal import print_table

    call.show(call.run(), lambda hits: print_table(hits.to_rows(), ["name", "listed_as", "status", "reason"]))
