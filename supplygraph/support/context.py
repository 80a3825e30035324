"""The context of one call: who asks, where progress and warnings go, consent, and cancellation.

An adapter makes a `Context`, and an operation is given it. The code below an operation reaches the same context
through the functions of this module, so that it need not be passed through every signature.
"""

import getpass
import json
import logging
import os
import shlex
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from supplygraph.support.errors import CancelledError, InputError

Confirm = Callable[[str], bool]
"""A function that is told what is about to be destroyed, and says whether to go ahead."""
RequireConsent = Callable[[str, str], None]
"""A function that is given a question and an error message, and returns only if the answer is yes."""
T = TypeVar("T")
Advance = Callable[[int], None]
"""A function that is told how many more items are done."""
ProgressDisplay = Callable[[str, int, str], AbstractContextManager[Advance]]
"""A function that starts showing a task, given its label, its number of items and what they are called."""


def as_flag(name: str, value: object = None) -> str:
    """Spell a field as the command line does: `--date-order`, `--yes` or `--unknown create`."""
    flag = "--" + name.rstrip("_").replace("_", "-")
    return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"


def as_keyword(name: str, value: object = None) -> str:
    """Spell a field as Python does: `date_order=`, `yes=True` or `unknown='create'`."""
    return f"{name}=" if value is None else f"{name}={value!r}"


def as_json_field(name: str, value: object = None) -> str:
    """Spell a field as a request in JSON does: `"date_order"`, `"yes": true` or `"unknown": "create"`."""
    return f'"{name.rstrip("_")}"' + ("" if value is None else f": {json.dumps(value, default=str)}")


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return f"user {os.getuid()}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Context:
    user: str = field(default_factory=login_name)
    consent: bool | Confirm = False
    """The answer to every question, or a function that asks."""
    on_warning: Callable[[str], None] = lambda _: None
    show_progress: ProgressDisplay = lambda *_: nullcontext(lambda _: None)
    spell: Callable[[str, object], str] = as_flag
    cancelled: threading.Event = field(default_factory=threading.Event)
    """Any thread may set this. The call then ends before its next write or block of work."""

    def confirm(self, question: str) -> bool:
        return self.consent(question) if callable(self.consent) else self.consent


_current: ContextVar[Context] = ContextVar("context")
OUTSIDE_ANY_CALL = Context()


def current() -> Context:
    return _current.get(OUTSIDE_ANY_CALL)


@contextmanager
def using(context: Context) -> Iterator[None]:
    """Make `context` the current one in this thread."""
    token = _current.set(context)
    try:
        yield
    finally:
        _current.reset(token)


def spell(name: str, value: object = None) -> str:
    """Name a request's field in a message, perhaps with a value, as the caller would type it."""
    return current().spell(name, value)


class _UnansweredError(Exception):
    """This carries a question, and the error for a "no", out of the code that holds the lease."""


def with_consent(attempt: Callable[[RequireConsent], T]) -> T:
    """Run work that may need consent while it holds the lease, without making other writers wait for the answer.

    The work calls the function that it is given before it writes anything. If the question is new, the work is
    abandoned, the user is asked, and after a "yes" it is run again from the start.
    """
    context, agreed = current(), set[str]()

    def require(question: str, refusal: str) -> None:
        if context.consent is not True and question not in agreed:
            raise _UnansweredError(question, refusal)

    while True:
        try:
            return attempt(require)
        except _UnansweredError as unanswered:
            question, refusal = unanswered.args
        if not context.confirm(question):
            raise InputError(refusal)
        agreed.add(question)


def check_cancelled() -> None:
    if current().cancelled.is_set():
        raise CancelledError("It was cancelled.")


def uncancellable() -> AbstractContextManager[None]:
    """Let a cancelled call clean up after itself."""
    return using(Context(on_warning=current().on_warning, spell=current().spell))


@contextmanager
def progress(label: str, total: int, unit: str) -> Iterator[Advance]:
    """Report a long task. Each report is also a point at which it can be cancelled."""
    with current().show_progress(label, total, unit) as show:

        def advance(done: int) -> None:
            show(done)
            check_cancelled()

        yield advance


class _WarningsToContext(logging.Handler):
    """Code warns through its module's logger, and this hands the text to the call that it belongs to."""

    def emit(self, record: logging.LogRecord) -> None:
        current().on_warning(record.getMessage())


logging.getLogger("supplygraph").addHandler(_WarningsToContext(logging.WARNING))
