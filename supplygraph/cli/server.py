"""Commands about the server."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from supplygraph.cli.common import command, consent, format_option, tell, yes_option

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph


@command(local=True)
@click.argument("iwsc", metavar="[IWSC.json]", required=False)
@click.option("--sample", is_flag=True, help="Use the bundled fictional companies, and download no data.")
@format_option
def demo(graph: SupplyGraph, iwsc: str | None, sample: bool, form: str) -> None:
    """Start Neo4j, load example data, infer edges and show a few."""
    from supplygraph.views import reports, terminal

    result = graph.demo(iwsc, sample=sample)
    if form == "table":
        reports.print_demo(result)
    else:
        terminal.print_record(result, form)


@command()
@format_option
def up(graph: SupplyGraph, form: str) -> None:
    """Start the local server. `env` shows its password."""
    from supplygraph.views.terminal import print_record

    print_record(graph.up(), form)


@command(local=True)
def down(graph: SupplyGraph) -> None:
    """Stop the local server. Its data stays."""
    tell(f"Stopped the server in {graph.where}." if graph.down() else f"No server is running in {graph.where}.")


@command()
@format_option
def status(graph: SupplyGraph, form: str) -> None:
    """Whether the server runs, and what is in the graph."""
    from supplygraph.views.terminal import print_record

    print_record(graph.status(), form)


@command()
@format_option
def env(graph: SupplyGraph, form: str) -> None:
    """Connection settings for other clients: eval "$(supplygraph env)"."""
    import shlex

    from supplygraph.views.terminal import print_record

    if form == "table":
        click.echo("\n".join(f"export {name}={shlex.quote(value)}" for name, value in graph.env().items()))
    else:
        print_record(graph.env(), form)


@command()
@format_option
def doctor(graph: SupplyGraph, form: str) -> None:
    """Find what is wrong, and say how to mend it."""
    from supplygraph.views.terminal import print_rows

    checks = graph.doctor()
    print_rows(checks.to_rows(), form)
    if not all(check.ok for check in checks):
        raise SystemExit(1)


@command()
@click.argument("file")
@yes_option
def backup(graph: SupplyGraph, file: str, yes: bool) -> None:
    """Save the whole local database. The server pauses meanwhile."""
    graph.backup(file, yes=consent(yes))
    tell(f"Saved the database in {graph.where} to {file}.")


@command()
@click.argument("file")
@yes_option
def restore(graph: SupplyGraph, file: str, yes: bool) -> None:
    """Replace the local database with a backup."""
    graph.restore(file, yes=consent(yes))
    tell(f"Restored {file} to {graph.where}.")
