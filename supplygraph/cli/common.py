"""What the commands share: options, the connection, and how a failure ends."""

from __future__ import annotations

import functools
import gc
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from supplygraph.cli import streams
from supplygraph.domain.relations import Relation
from supplygraph.support.errors import SupplyGraphError

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]

RELATIONS = click.Choice([relation.value for relation in Relation], case_sensitive=False)
CONFIDENCE = click.FloatRange(0, 1)


def options(*decorators: Decorator) -> Decorator:
    return lambda function: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), function)


def _none_if_empty(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...] | None:
    """An option left out keeps the graph's saved value; an empty one clears it."""
    return tuple(filter(None, values)) if values else None


def _many(*names: str, **details: Any) -> Decorator:
    return click.option(*names, multiple=True, callback=_none_if_empty, **details)


place_options = options(
    click.option("--home", metavar="DIR", help="The local server's folder. [env: SUPPLYGRAPH_HOME]"),
    click.option("--uri", metavar="URI", help="Another Neo4j to use. [env: NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD]"),
)
format_option = click.option("--format", "form", type=click.Choice(["table", "json", "csv"]), default="table")
relation_option = _many("--relation", type=RELATIONS, help="Repeatable. All by default.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Go ahead without asking.")
out_options = options(
    click.option("--out", metavar="FILE", help="Also write a report to hand over: .xlsx or .html."), yes_option
)
show_option = click.option("--show", metavar="PROPERTY", multiple=True, help="Add this property. Repeatable.")
threshold_option = click.option("--min-confidence", type=CONFIDENCE, default=0.0, help="Leave out weaker inferences.")
scorer_option = click.option(
    "--scorer", help="evidence (default), tsr-a to tsr-q, lir, lir-span, popularity, cosine, random."
)
list_options = options(
    click.option("--top", type=int, help="Targets for each company and relation. [default: 10]"),
    click.option("--min-confidence", type=CONFIDENCE, help="Cut the lists here."),
)
scoring_options = options(
    click.option("--l1", type=int, help="Similar companies that vote; 0 for all."),
    click.option("--l2", type=int, help="Targets like each of their partners; 0 for all."),
    _many("--source", "sources", help="Use only this source's known edges. Repeatable."),
    click.option("--inverses/--no-inverses", default=None, help="Follow known edges in the other spelling too."),
    _many("--where", metavar="CONDITION", help="Allowed targets: country=GB,IE  town~troup  employees>=50"),
    _many("--where-edge", metavar="CONDITION", help="Known edges to use, by their properties."),
    _many("--signal-column", metavar="PROPERTY", help="Let evidence read this column too. Repeatable."),
    _many("--ignore-column", metavar="PROPERTY", help="Keep evidence from reading this column. Repeatable."),
)


def command(name: str | None = None, *, local: bool = False) -> Callable[[Function], click.Command]:
    """A command whose function is given the open graph first. A `local` one ignores NEO4J_URI."""

    def decorate(function: Function) -> click.Command:
        @functools.wraps(function)
        def run(home: str | None, uri: str | None, **arguments: Any) -> None:
            from supplygraph.api import connect
            from supplygraph.cli.messages import show_messages
            from supplygraph.domain.places import default_home
            from supplygraph.views.text import printable

            gc.set_threshold(100_000)  # a job makes millions of objects, and hardly any cycles
            streams.prepare()
            show_messages()
            outer = click.get_current_context().obj or {}
            home, uri = home or outer.get("home"), uri or outer.get("uri")
            try:
                with connect(uri, home=home or (default_home() if local else None)) as graph:
                    try:
                        function(graph, **arguments)
                    finally:
                        streams.flush()
            except BrokenPipeError:
                raise  # click ends quietly, as `| head` expects
            except (SupplyGraphError, OSError, UnicodeError, MemoryError) as error:
                failure = click.ClickException(printable(_explained(error)))
                failure.exit_code = getattr(error, "exit_code", 1)  # type: ignore[misc]
                raise failure from error

        made = click.command(name)(run)
        place_options(made)
        return made

    return decorate


def _explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Work on a part at a time, or make more room."
    if isinstance(error, OSError) and error.filename:
        return f"{os.fsdecode(error.filename2 or error.filename)}: {error.strerror}."
    return str(error)


def consent(yes: bool) -> Callable[[str], bool]:
    """Ask on a terminal. A script has to give --yes."""

    def ask(question: str) -> bool:
        from supplygraph.views.text import printable

        if yes:
            return True
        click.echo(printable(question), err=True)
        return sys.stdin.isatty() and click.confirm("Go ahead?", err=True)

    return ask


def tell(text: str) -> None:
    """One line on standard output, which may hold a name that the user gave."""
    from supplygraph.views.text import printable

    print(printable(text))
