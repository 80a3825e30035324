"""What the commands share: how one is made from its request, the session, and how a failure ends."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import click

from supplygraph.cli import streams
from supplygraph.cli.parameters import flag_of, parameter, value_of
from supplygraph.operations.requests.base import Request, ScoringOptions
from supplygraph.support.context import Context, as_flag
from supplygraph.support.errors import SupplyGraphError, UsageError
from supplygraph.views.progress import progress_bar
from supplygraph.views.text import printable

if TYPE_CHECKING:
    from supplygraph.session.session import Session

R = TypeVar("R")
T = TypeVar("T")

PLACE = [
    click.Option(["--home"], metavar="DIR", help="The local server's folder. [env: SUPPLYGRAPH_HOME]"),
    click.Option(["--uri"], metavar="URI", help="Another Neo4j. [env: NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD]"),
]
FORMATS = click.Choice(["table", "json", "csv"])
format_option = click.option("--format", "form", type=FORMATS, default="table", help="How to print the result.")
_YES = click.Option(["--yes", "-y"], is_flag=True, help="Go ahead without asking.")


@dataclass(frozen=True)
class Invocation(Generic[R]):
    """One run of a command. `parsed` has the values of its request's fields and of its own options."""

    session: Session
    request_type: type[Request[R]]
    parsed: dict[str, Any]
    context: Context

    def given(self) -> dict[str, Any]:
        return {declared.name: value_of(declared, self.parsed) for declared in self.request_type.options()}

    def run(self, **changes: Any) -> R:
        return self.run_other(self.request_type, **self.given() | changes)

    def run_other(self, request_type: type[Request[T]], /, **given: Any) -> T:
        from supplygraph.dispatch import execute

        # Any command may have to name one of the scorer's saved options.
        flags = {o.name: flag_of(o).split()[0] for o in (*ScoringOptions.options(), *request_type.options())}
        context = replace(self.context, spell=lambda name, value: as_flag(flags.get(name, name).lstrip("-"), value))
        return execute(self.session, request_type, given, context)

    def show(self, result: T, for_people: Callable[[T], None] | None = None) -> None:
        """Print a result in the format that was asked for."""
        from supplygraph.views.terminal import print_result

        print_result(result, self.parsed["form"], for_people)


def command(
    request_type: type[Request[R]], *, local: bool = False
) -> Callable[[Callable[[Invocation[R]], None]], click.Command]:
    """Make a command of a function that shows the result. A `local` one ignores NEO4J_URI.

    A click parameter on the function is added to the request's fields, or replaces the one of the same name.
    """

    def decorate(function: Callable[[Invocation[R]], None]) -> click.Command:
        extra = {made.name: made for made in reversed(getattr(function, "__click_params__", []))}
        derived = {
            declared.name: parameter(declared) for declared in request_type.options() if not declared.python_only
        }
        return click.Command(
            function.__name__.replace("_", "-"),
            callback=functools.partial(_invoke, function, request_type, local),
            params=[*(derived | extra).values(), *([_YES] if request_type.asks else []), *PLACE],
            help=request_type.__doc__,
        )

    return decorate


def _invoke(function: Callable[[Any], None], request_type: type[Request[Any]], local: bool, /, **parsed: Any) -> None:
    from supplygraph.cli.messages import show_messages
    from supplygraph.domain.places import default_home
    from supplygraph.session.session import Session, chosen_address

    streams.prepare()
    show_messages()
    outer = click.get_current_context().obj or {}
    given_home, uri = parsed["home"] or outer.get("home"), parsed["uri"] or outer.get("uri")
    home = Path(given_home) if given_home else default_home() if local else None
    session = Session(home, chosen_address(home, uri, None, None, None))
    context = Context(consent=parsed.get("yes") or _ask, show_progress=progress_bar)
    try:
        try:
            function(Invocation(session, request_type, parsed, context))
        finally:
            session.close()
            streams.flush()
    except BrokenPipeError:
        raise  # click ends quietly, as `| head` expects
    except UsageError as error:
        raise click.UsageError(printable(str(error))) from error
    except (SupplyGraphError, OSError, UnicodeError, MemoryError) as error:
        failure = click.ClickException(printable(_explained(error)))
        failure.exit_code = getattr(error, "exit_code", 1)  # type: ignore[misc]
        raise failure from error


def _explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Work on a part at a time, or make more room."
    if isinstance(error, OSError) and error.filename:
        return f"{os.fsdecode(error.filename2 or error.filename)}: {error.strerror}."
    return str(error)


def _ask(question: str) -> bool:
    """Ask on a terminal. A script has to give --yes."""
    click.echo(printable(question), err=True)
    return sys.stdin.isatty() and click.confirm("Go ahead?", err=True)


def tell(text: str) -> None:
    """Print one line, which may hold a name that the user gave."""
    print(printable(text))
