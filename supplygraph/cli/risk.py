"""Commands about spend, risk and time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import Invocation, command, format_option
from supplygraph.operations.requests import risk as requests

if TYPE_CHECKING:
    from supplygraph.views.handover.report import Report

_SPEND_ROWS = 15
_rows = click.option(
    "--top", type=click.IntRange(1), default=10, help="Rows of each table; JSON, CSV and --out have all."
)


@command(requests.SpendRequest)
@format_option
def spend(call: Invocation[Any]) -> None:
    def print_pack(result: Any) -> None:
        from supplygraph.views.handover.spending import of_spend
        from supplygraph.views.handover.terminal import print_report

        print_report(of_spend(result, most_rows=call.parsed["top"] or _SPEND_ROWS), None)

    call.show(call.run(), print_pack)


@command(requests.DealingsRequest)
@format_option
def dealings(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.dealings import of_dealings

    _show(call, of_dealings)


@command(requests.ExposureRequest)
@_rows
@format_option
def exposure(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.exposures import of_exposure

    _show(call, lambda result: of_exposure(result, {}))


@command(requests.ImpactRequest)
@_rows
@format_option
def impact(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.impacts import of_impact

    _show(call, lambda result: of_impact(result, {}, () if call.parsed["company"] else call.parsed["where"]))


@command(requests.DigestRequest)
@_rows
@format_option
def digest(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.digests import of_digest

    _show(call, of_digest)


def _show(call: Invocation[Any], as_report: Callable[[Any], Report]) -> None:
    from supplygraph.views.handover.terminal import print_report

    call.show(call.run(), lambda result: print_report(as_report(result), call.parsed["top"]))
