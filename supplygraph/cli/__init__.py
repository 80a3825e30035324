"""The command line: parse, call the API, show the result. Only click is imported until a command runs."""

import click

from supplygraph.cli import data, inference, names, results, review, risk, server, sourcing
from supplygraph.cli.common import place_options


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="supplygraph")
@place_options
@click.pass_context
def main(context: click.Context, home: str | None, uri: str | None) -> None:
    """Who probably supplies, buys from and competes with any company, as explained edges in Neo4j.

    Start with `supplygraph demo`, or `supplygraph load FILE` and then `supplygraph expand`.
    """
    context.obj = {"home": home, "uri": uri}


for _module in (server, data, names, sourcing, inference, review, risk, results):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
