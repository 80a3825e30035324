"""Commands that put data in, and take it out again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import command, consent, format_option, yes_option

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph
    from supplygraph.operations.load import LoadResult

_dry_run = click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")


@command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option("--source", help="Who states this. [default: the file's name]")
@click.option("--replace", is_flag=True, help="Also remove what --source stated before and no longer does.")
@_dry_run
@click.option("--sheet", help="The sheet of a workbook. [default: all that hold companies or relationships]")
@click.option("--id-column", help="The column of company ids.")
@click.option("--name-column", help="The column of company names.")
@click.option("--text-column", multiple=True, help="The column of descriptions. Several are joined.")
@click.option("--from-column", help="The column of each relationship's first company.")
@click.option("--to-column", help="The column of its second company.")
@click.option("--from-company", metavar="COMPANY", help="The first company of every row, as for a customer list.")
@click.option("--to-company", metavar="COMPANY", help="The second company of every row, as for a vendor list.")
@click.option("--type", help="The type of every relationship, such as supplies; or the column of types.")
@click.option(
    "--other-types",
    type=click.Choice(["refuse", "skip"]),
    default="refuse",
    help="What to do with rows of any other type. [default: refuse]",
)
@click.option("--amount-column", help="The column of amounts.")
@click.option("--date-column", help="The column of the dates of payments.")
@click.option("--start-column", help="The column of the dates on which contracts began.")
@click.option("--end-column", help="The column of the dates on which they ended.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="Whether the day or the month comes first.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark.")
@click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1250. [default: detected]")
@click.option("--id-prefix", metavar="TEXT", help="Put this before every id, to keep two systems apart.")
@click.option("--exact-names", is_flag=True, help="Link no name that is spelled otherwise.")
@click.option("--keep-existing", is_flag=True, help="Fill blanks only.")
@click.option("--overwrite-edits", is_flag=True, help="Replace values that were edited in Cypher.")
@click.option(
    "--unknown",
    type=click.Choice(["refuse", "skip", "create"]),
    default="refuse",
    help="What to do with rows that name unknown companies. [default: refuse]",
)
@click.option("--model", help="Any sentence-transformers model. [default: the graph's, at first all-MiniLM-L6-v2]")
@click.option("--prompt", help="What to put before every text. [default: what the model asks for]")
@click.option("--re-embed", is_flag=True, help="Embed every company again, with --model. Needs no file.")
@click.option("--vectors", metavar="F.npy", help="Ready-made vectors of --model, one for each row of companies.")
@click.option("--adopt", is_flag=True, help="Take on a database that already has Company nodes.")
@yes_option
@format_option
def load(graph: SupplyGraph, files: tuple[str, ...], yes: bool, form: str, **options: Any) -> None:
    """Load companies and relationships from CSV, TSV, Excel, JSON or JSON Lines."""
    if not files and not options["re_embed"]:
        raise click.UsageError("Name at least one FILE, or give --re-embed.")
    _report(graph.load(*files, yes=consent(yes), **options), form)


@command()
@click.argument("name")
@click.option("--text", required=True, help="What the company does.")
@click.option("--id", "id_", help="Its id. [default: its name]")
@format_option
def add(graph: SupplyGraph, name: str, text: str, id_: str | None, form: str) -> None:
    """Add one company, ready for `recommend`."""
    _report(graph.add(name, text, id=id_), form)


@command()
@click.option("--label", required=True, multiple=True, help="The label of your nodes. Repeatable.")
@click.option("--id-property", required=True, help="Their property that tells them apart.")
@click.option("--text-property", required=True, help="Their property that says what they do.")
@click.option("--name-property", help="Their property that names them. [default: name]")
@click.option("--edge", metavar="TYPE=supplies", multiple=True, help="Mirror your edges of this type. Repeatable.")
@click.option("--source", help="The name to unload it by. [default: the label]")
@click.option("--id-prefix", metavar="TEXT", help="Put this before every id, to keep two labels apart.")
@click.option("--adopt", is_flag=True, help="Take on a database that also has Company nodes.")
@_dry_run
@format_option
def attach(graph: SupplyGraph, form: str, **options: Any) -> None:
    """Make the nodes of your own graph companies, in place."""
    _report(graph.attach(**options), form)


@command()
@click.argument("source")
@_dry_run
@yes_option
@format_option
def unload(graph: SupplyGraph, source: str, dry_run: bool, yes: bool, form: str) -> None:
    """Take back what this source stated."""
    _report(graph.unload(source, dry_run=dry_run, yes=consent(yes)), form)


def _report(result: LoadResult, form: str) -> None:
    from supplygraph.views import reports, terminal

    if form == "table":
        reports.print_load(result)
    else:
        terminal.print_record(result, form)
