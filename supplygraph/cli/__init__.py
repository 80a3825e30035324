"""The command line: it turns arguments into a request, and shows the result. It starts without heavy libraries."""

import click

from supplygraph.cli import browsing, data, groups, inference, results, review, risk, server
from supplygraph.cli.common import PLACE


@click.group(params=list(PLACE), context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="supplygraph")
@click.pass_context
def main(context: click.Context, home: str | None, uri: str | None) -> None:
    """Who probably supplies, buys from and competes with any company, as explained edges in Neo4j.

    Start with `supplygraph demo`, or `supplygraph load FILE` and then `supplygraph expand`.
    `supplygraph serve` does it all in a browser.
    """
    context.obj = {"home": home, "uri": uri}


for _module in (server, browsing, data, inference, review, risk, groups, results):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
