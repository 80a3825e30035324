"""What every call of the API does: take its turn, refuse broken text, and pass its warnings on."""

from __future__ import annotations

import functools
import inspect
import logging
import threading
import warnings
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from os import PathLike
from typing import Concatenate, ParamSpec, Self, TypeVar

from supplygraph.domain.settings import Names
from supplygraph.session.session import Session
from supplygraph.support.context import Confirm
from supplygraph.support.errors import InputError, SupplyGraphWarning

File = str | PathLike[str]
Consent = bool | Confirm
"""Whether to go ahead with something destructive, or a function that is told what it is and decides."""

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound="Connection")

_PATHS = ("files", "file", "path", "out", "folder", "iwsc", "vectors")  # a file's name may be any bytes
_pending: ContextVar[list[str] | None] = ContextVar("pending warnings", default=None)


class _AsWarnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if (pending := _pending.get()) is None:
            warnings.warn(record.getMessage(), SupplyGraphWarning, stacklevel=1)
        else:
            pending.append(record.getMessage())


logging.getLogger("supplygraph").addHandler(_AsWarnings(logging.WARNING))


class Connection:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the connection. The server goes on running, and a later call connects again."""
        with self._turn:
            self._session.close()

    @property
    def where(self) -> str:
        """The database's address, or the local server's home."""
        return self._session.where


def call(method: Callable[Concatenate[C, P], T]) -> Callable[Concatenate[C, P], T]:
    """Warnings wait for the end of the call, so that a filter which makes errors of them cuts no job short."""
    signature = inspect.signature(method)

    @functools.wraps(method)
    def run(self: C, /, *arguments: P.args, **options: P.kwargs) -> T:
        for name, value in signature.bind(self, *arguments, **options).arguments.items():
            if name not in _PATHS:
                _check_text(name, value)
        pending: list[str] = []
        token = _pending.set(pending)
        try:
            with self._turn:
                result = method(self, *arguments, **options)
        finally:
            _pending.reset(token)
        for message in dict.fromkeys(pending):
            warnings.warn(message, SupplyGraphWarning, stacklevel=2)
        return result

    return run


def asker(yes: Consent) -> Confirm:
    return yes if callable(yes) else lambda _: yes


def either(relation: Names, relations: Names) -> Names:
    if relation and relations:
        raise InputError("`relations` is another name for `relation`. Give only one of them.")
    return relation or relations


def _check_text(name: str, value: object) -> None:
    """Python keeps the bytes of an argument that are not valid text as halves of surrogate pairs."""
    if isinstance(value, Mapping | list | tuple):
        for item in value.items() if isinstance(value, Mapping) else value:
            _check_text(name, item)
    elif isinstance(value, str) and any("\ud800" <= character <= "\udfff" for character in value):
        raise InputError(f"The {name.replace('_', ' ')} {value[:60]!r} has bytes that are not text. Give it in UTF-8.")
