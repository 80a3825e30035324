"""The operations as a caller on another machine may use them: which, with what options, and in what form.

Such a caller names no path, runs no Cypher of its own, and cannot make the server connect anywhere.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from supplygraph.operations.requests.base import REQUESTS, Request
from supplygraph.support.errors import UsageError
from supplygraph.support.options import Option

_MODULES = ("browsing", "data", "groups", "inference", "results", "review", "risk", "server")
_LOCAL_OPERATIONS = {
    "attach",
    "backup",
    "browser_files",
    "demo",
    "doctor",
    "down",
    "env",
    "plot",
    "restore",
    "status",
    "up",
}
_LOCAL_OPTIONS = {"adopt", "cypher", "digest_since", "model", "prompt", "re_embed", "scheduler", "timeout"}
UPLOADED = ("files", "file", "lists")
"""These options take the ids of uploads, in place of paths."""
FORMATS = {"out": ("xlsx", "html"), "path": ("xlsx", "csv", "jsonl", "graphml")}
"""These take the format of a file to download."""


@cache
def operations() -> dict[str, type[Request[Any]]]:
    for module in _MODULES:
        import_module(f"supplygraph.operations.requests.{module}")
    return {name: request for name, request in sorted(REQUESTS.items()) if name not in _LOCAL_OPERATIONS}


def options(request: type[Request[Any]], *, files: bool = True) -> Iterator[Option]:
    """Yield the options that may be given. Without `files`, none is for an upload or a download."""
    for declared in request.options():
        is_allowed_path = files and declared.name in (*UPLOADED, *FORMATS)
        if declared.name not in _LOCAL_OPTIONS and not declared.python_only and (not declared.path or is_allowed_path):
            yield declared


@cache
def model(operation: str, *, files: bool = True) -> type[BaseModel]:
    """Return the JSON form of a request. A name that Python had to end with `_` is written without it."""
    request = operations()[operation]
    fields: dict[str, Any] = {declared.name: _field(declared) for declared in options(request, files=files)}
    if request.asks and files:
        fields["yes"] = bool, Field(False, description="Go ahead where the operation would ask.")
    if request.operation == "undo":
        fields["receipt"] = str, Field(description="The `receipt` that came with the verdict.")
    config = ConfigDict(extra="forbid", validate_by_name=True)
    return create_model(request.__name__, __doc__=request.__doc__, __config__=config, **fields)


def checked(request: type[Request[Any]], given: Mapping[str, Any], *, files: bool = True) -> dict[str, Any]:
    """Return the values that a caller gave, in their right types. One value may stand for a list."""
    lists = {
        name
        for declared in request.options()
        if declared.repeatable
        for name in (declared.name, declared.name.rstrip("_"))
    }
    values = {
        name: [value] if name in lists and isinstance(value, str) else value
        for name, value in given.items()
        if value is not None
    }
    try:
        return model(request.operation, files=files).model_validate(values).model_dump(exclude_unset=True)
    except ValidationError as error:
        found = error.errors()
        failure = UsageError(" ".join(f"`{problem['loc'][0]}`: {problem['msg']}." for problem in found))
        failure.fields = tuple(dict.fromkeys(str(problem["loc"][0]) for problem in found))
        raise failure from error


def _field(declared: Option) -> tuple[Any, Any]:
    kind: Any = next((plain for plain in (bool, int, float) if {*declared.types} <= {plain, type(None)}), str)
    description, limits = declared.help, declared.limits or (None, None)
    if declared.choices or declared.name in FORMATS:
        kind = Literal[declared.choices or FORMATS[declared.name]]
    if declared.name in (*UPLOADED, *FORMATS):
        description = (
            "The format of a file to send in place of JSON." if declared.name in FORMATS else "From /api/uploads."
        )
    if any(get_origin(found) is Mapping for found in declared.types):
        kind = dict[str, str | float]
    if declared.limits:
        kind = Annotated[kind, Field(ge=limits[0], le=limits[1])]
    default = (
        ...
        if declared.required
        else list(declared.default)
        if isinstance(declared.default, tuple)
        else declared.default
    )
    kind = list[kind] if declared.repeatable else kind
    return kind | None if default is None else kind, Field(
        default, description=description, alias=declared.name.rstrip("_")
    )
