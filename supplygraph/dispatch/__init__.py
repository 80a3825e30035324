"""The one way in for every front end: check a request, run its operation, and write the file that it names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from supplygraph.dispatch.outputs import output_of
from supplygraph.operations.requests.base import Request
from supplygraph.session.session import Session
from supplygraph.support.context import Context, using
from supplygraph.support.errors import SupplyGraphError

R = TypeVar("R")


def execute(session: Session, request_type: type[Request[R]], given: Mapping[str, Any], context: Context) -> R:
    """Run an operation with the options in `given`. An error that it raises lists the fields that it names."""
    spelled: dict[str, str] = {}

    def spell(name: str, value: object) -> str:
        spelled[text := context.spell(name, value)] = name
        return text

    noting = replace(context, spell=spell)
    try:
        with session.call(context), using(noting):
            request = request_type.of(given)
            write = output_of(session, request, noting)
            result = request.run(session, noting)
            write(result)
            return result
    except SupplyGraphError as error:
        error.fields = tuple(dict.fromkeys(name for text, name in spelled.items() if text in str(error)))
        raise


def every(session: Session, interval: str, call: Callable[[], R], context: Context) -> Iterator[R]:
    """Yield the result of `call` at an interval such as `1h`, for ever. No snapshot is held in between."""
    from supplygraph.operations.expand.schedule import parse_interval, repeat

    return repeat(call, parse_interval(interval), session.close, context)
