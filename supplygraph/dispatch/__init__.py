"""The one way in for every front end: check a request, run its operation, and write the file that it names."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from supplygraph.dispatch.outputs import output_of
from supplygraph.operations.requests.base import Request
from supplygraph.session.session import Session
from supplygraph.support.context import Context, using
from supplygraph.support.errors import SupplyGraphError

R = TypeVar("R")
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def execute(session: Session, request_type: type[Request[R]], given: Mapping[str, Any], context: Context) -> R:
    """Run an operation with the options in `given`. An error that it raises lists the fields that it names."""
    spelled: dict[str, str] = {}

    def spell(name: str, value: object) -> str:
        spelled[text := context.spell(name, value)] = name
        return text

    noting = replace(context, spell=spell)
    try:
        with session.call(context), using(noting), _rare_garbage_collection():
            request = request_type.of(given)
            write = output_of(session, request, noting)
            result = request.run(session, noting)
            write(result)
            return result
    except SupplyGraphError as error:
        error.fields = tuple(dict.fromkeys(name for text, name in spelled.items() if text in str(error)))
        raise


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """An operation makes millions of objects and hardly any cycles, so looking for cycles can double its time."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS_BETWEEN_COLLECTIONS:  # another call, or the program itself, has seen to it
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def every(session: Session, interval: str, call: Callable[[], R], context: Context) -> Iterator[R]:
    """Yield the result of `call` at an interval such as `1h`, for ever. No snapshot is held in between."""
    from supplygraph.operations.expand.schedule import parse_interval, repeat

    return repeat(call, parse_interval(interval), session.close, context)
