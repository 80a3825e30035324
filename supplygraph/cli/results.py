"""Commands that get results out."""

import json
from typing import Any

import click

from supplygraph.cli.common import Invocation, command, format_option, tell
from supplygraph.operations.requests import results as requests
from supplygraph.support.wording import count


@command(requests.QueryRequest)
@click.option("--param", "params", metavar="KEY=VALUE", multiple=True, help="A parameter of the query. [repeats]")
@format_option
def query(call: Invocation[Any]) -> None:
    pairs = [param.partition("=") for param in call.parsed["params"]]
    if not all(equals for _, equals, _ in pairs):
        raise click.UsageError("Write each --param as KEY=VALUE.")
    rows = call.run(params={key: value if call.parsed["name"] else _typed(value) for key, _, value in pairs})
    call.show(rows, _print_without_paths if (call.parsed["name"] or "").startswith("draw") else None)


def _print_without_paths(rows: list[dict[str, Any]]) -> None:
    """A path is for the Browser to draw. As text, one fills a screen."""
    from supplygraph.views.terminal import print_table

    print_table([{column: value for column, value in row.items() if column != "path"} for row in rows])


def _typed(value: str) -> Any:
    try:
        return json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return value


@command(requests.ExportRequest)
def export(call: Invocation[Any]) -> None:
    tell(f"Wrote {count(len(call.run().rows), 'row')} to {call.parsed['path']}.")


@command(requests.PlotRequest)
@click.option("--out", metavar="FILE.html", help="The file to write. By default, KIND.html.")
def plot(call: Invocation[Any]) -> None:
    out = call.parsed["out"] or f"{call.parsed['kind']}.html"
    call.run(out=out)
    tell(f"Wrote {out}.")


@command(requests.BrowserFilesRequest)
def browser_files(call: Invocation[Any]) -> None:
    written = f"Wrote {len(call.run())} files to {call.parsed['folder']}."
    tell(f"{written} Drop style.grass, or any .cypher file, on the Browser's window.")
