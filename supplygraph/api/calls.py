"""What every method of the API does: run a request, and issue its warnings."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from typing import Any, Self, TypeVar

from supplygraph import dispatch
from supplygraph.operations.requests.base import Request
from supplygraph.session.session import Session
from supplygraph.support.context import Confirm, Context, as_keyword
from supplygraph.support.errors import InputError, SupplyGraphWarning

File = str | PathLike[str]
Consent = bool | Confirm
"""Whether to go ahead with something destructive, or a function that is told what it is and decides."""

R = TypeVar("R")


class Connection:
    def __init__(self, session: Session) -> None:
        self._session = session

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the connection once no call is under way. The server goes on, and a later call connects again."""
        self._session.close()

    def cancel(self) -> None:
        """Stop the calls that other threads have under way. Each raises `CancelledError` before its next write."""
        self._session.cancel()

    @property
    def where(self) -> str:
        """The database's address, or the local server's home."""
        return self._session.where

    def _run(self, request_type: type[Request[R]], arguments: Mapping[str, Any], **changes: Any) -> R:
        """Run an operation with a method's `locals()` as its options."""
        if arguments.get("relation") and arguments.get("relations"):
            raise InputError("`relations` is another name for `relation`. Give only one of them.")
        given = {**arguments, **changes}
        given["relation"] = given.get("relations") or given.get("relation")
        # Warnings wait for the end of the call, so that a filter which makes errors of them cuts no job short.
        pending: list[str] = []
        context = Context(consent=given.get("yes", False), on_warning=pending.append, spell=as_keyword)
        result = dispatch.execute(self._session, request_type, given, context)
        for message in dict.fromkeys(pending):
            warnings.warn(message, SupplyGraphWarning, stacklevel=3)
        return result

    def _every(self, interval: str, call: Callable[[], R]) -> Iterator[R]:
        context = Context(on_warning=lambda message: warnings.warn(message, SupplyGraphWarning, stacklevel=1))
        return dispatch.every(self._session, interval, call, context)
