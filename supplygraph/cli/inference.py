"""Commands that find likely partners."""

import logging
import signal
import sys
from typing import Any

import click

from supplygraph.cli.common import FORMATS, Invocation, command, format_option
from supplygraph.operations.requests import inference as requests


@command(requests.FindRequest)
@click.argument("phrase", metavar="PHRASE", nargs=-1, required=True)
@format_option
def find(call: Invocation[Any]) -> None:
    from supplygraph.views.sourcing import print_found

    call.show(call.run(phrase=" ".join(call.parsed["phrase"])), print_found)


@command(requests.NeedsRequest)
@format_option
def needs(call: Invocation[Any]) -> None:
    from supplygraph.views.sourcing import print_needs

    call.show(call.run(), print_needs)


@command(requests.ExpandRequest)
@click.option("--every", metavar="INTERVAL", help="Run until stopped, every 15m, 1h or 1d.")
@click.option("--format", "form", type=FORMATS, help="How to print the result. Off a terminal the default is json.")
def expand(call: Invocation[Any]) -> None:
    from supplygraph import dispatch
    from supplygraph.cli.messages import show_messages

    show_messages(logging.INFO if sys.stderr.isatty() else logging.WARNING)
    every = call.parsed["every"]
    call.parsed["form"] = call.parsed["form"] or ("table" if sys.stdout.isatty() else "json")
    # Unwinding records the run and frees the lease. Being stopped is how a schedule ends, so that is no failure.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(0 if every else 128 + number))
    try:
        for result in dispatch.every(call.session, every, call.run, call.context) if every else [call.run()]:
            call.show(result)
            sys.stdout.flush()
    finally:
        signal.signal(signal.SIGTERM, before)


@command(requests.RunsRequest)
@format_option
def runs(call: Invocation[Any]) -> None:
    from supplygraph.views.terminal import print_table

    columns = ["run", "outcome", "created", "updated", "removed", "unchanged", "error"]
    call.show(call.run(), lambda rows: print_table(rows, columns))


@command(requests.RecommendRequest)
@format_option
def recommend(call: Invocation[Any]) -> None:
    from supplygraph.views.inferences import print_lists

    call.show(call.run(), print_lists)


@command(requests.ExplainRequest)
@click.argument("other", required=False, metavar="OTHER")
@click.option("--routes", type=click.IntRange(0), default=0, help="The most routes to show. By default, all.")
@format_option
def explain(call: Invocation[Any]) -> None:
    from supplygraph.views.inferences import print_explanation

    company, other = call.parsed["company"], call.parsed["other"]
    if other is None:  # with a text, the only argument is the other company
        company, other = None, company
    if other is None or (company is None) == (call.parsed["text"] is None):
        raise click.UsageError("Give COMPANY and OTHER, or --text and OTHER.")
    call.show(call.run(company=company, other=other), lambda found: print_explanation(found, call.parsed["routes"]))


@command(requests.EvaluateRequest)
@format_option
def evaluate(call: Invocation[Any]) -> None:
    from supplygraph.views.reports import print_evaluation

    call.show(call.run(), lambda rows: print_evaluation(rows, call.parsed["scorer"]))
