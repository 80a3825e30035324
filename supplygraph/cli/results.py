"""Commands that get results out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import (
    RELATIONS,
    command,
    consent,
    format_option,
    relation_option,
    scoring_options,
    tell,
    threshold_option,
    yes_option,
)

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph


@command()
@click.argument("name", required=False)
@click.option("--param", "params", metavar="KEY=VALUE", multiple=True, help="A parameter. Repeatable.")
@click.option("--cypher", metavar="TEXT", help="Any read-only query. A --param that reads as JSON is taken as such.")
@format_option
def query(graph: SupplyGraph, name: str | None, params: tuple[str, ...], cypher: str | None, form: str) -> None:
    """List the library's queries, run one, or run your own."""
    from supplygraph.views.terminal import print_rows

    if not all("=" in param for param in params):
        raise click.UsageError("Write each --param as KEY=VALUE.")
    given = {key: value if name else _typed(value) for key, _, value in (param.partition("=") for param in params)}
    print_rows(graph.query(name, given, cypher=cypher), form)


def _typed(value: str) -> Any:
    import json

    try:
        return json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return value


@command()
@click.argument("file")
@click.option(
    "--what",
    type=click.Choice(["both", "inferred", "known", "companies"]),
    default="both",
    help="Which edges, or the companies. [default: both]",
)
@click.option("--company", multiple=True, help="Only this company's. Repeatable.")
@relation_option
@threshold_option
@yes_option
def export(graph: SupplyGraph, file: str, yes: bool, **chosen: Any) -> None:
    """Write edges or companies as .csv, .xlsx, .jsonl or .graphml."""
    from supplygraph.support.wording import count

    tell(f"Wrote {count(graph.export(file, yes=consent(yes), **chosen), 'row')} to {file}.")


@command()
@click.argument("kind", type=click.Choice(["map", "routes", "scores", "scorers", "descriptions"]))
@click.argument("company", required=False)
@click.option("--out", metavar="FILE.html", help="[default: KIND.html]")
@click.option("--relation", type=RELATIONS, default="customers", help="[default: customers]")
@click.option("--colour", "--color", "colour", metavar="PROPERTY", help="Colour the map by this.")
@click.option("--scorer", multiple=True, help="The scorer; repeatable for `scorers`.")
@click.option("--top", type=int, help="Targets to draw routes to. [default: 10]")
@scoring_options
@yes_option
def plot(graph: SupplyGraph, kind: str, out: str | None, yes: bool, **chosen: Any) -> None:
    """Write a plot as one HTML file that works offline. `routes` needs a COMPANY."""
    out = out or f"{kind}.html"
    graph.plot(kind, out, yes=consent(yes), **chosen)
    tell(f"Wrote {out}.")


@command("browser-files")
@click.argument("folder", metavar="DIR")
@yes_option
def browser_files(graph: SupplyGraph, folder: str, yes: bool) -> None:
    """Write the style and queries, to drop on any Neo4j Browser."""
    files = graph.browser_files(folder, yes=consent(yes))
    tell(f"Wrote {len(files)} files to {folder}. Drop style.grass, or any .cypher file, on the Browser's window.")
