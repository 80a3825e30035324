"""Declaring an option once: its type, default, help text and limits.

The command line, the checks on a request and the command reference are all derived from these declarations.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, Self, get_args, get_origin

from supplygraph.support.context import spell
from supplygraph.support.errors import InputError


@dataclass(frozen=True)
class Option:
    """One field of a request, as its declaration describes it."""

    name: str
    type: Any
    default: Any
    help: str
    metavar: str | None = None
    flag: str | None = None
    """The name on the command line, where that is not the field's own."""
    argument: bool = False
    """Whether the command line takes it by position."""
    path: bool = False
    """Whether it may name a file on this machine. Such a name may be any bytes."""
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    python_only: bool = False
    """Such a value is an object, which no other front end can pass."""
    parse: Callable[[Any], Any] | None = None
    """It turns what a caller gave into the field's value, or into each of them."""

    @property
    def types(self) -> tuple[Any, ...]:
        return get_args(self.type) if isinstance(self.type, UnionType) else (self.type,)

    @property
    def repeatable(self) -> bool:
        return any(get_origin(kind) is tuple for kind in self.types)

    @property
    def required(self) -> bool:
        return self.default is MISSING


def option(help: str, default: Any = None, **details: Any) -> Any:
    """Declare a field. `details` are further attributes of its `Option`, and `MISSING` makes it required."""
    return field(default=default, metadata={"help": help, **details})


@dataclass(frozen=True, kw_only=True)
class Options:
    """A frozen set of declared options, which are checked against their limits when it is made."""

    @classmethod
    def options(cls) -> Iterator[Option]:
        return (Option(f.name, f.type, f.default, **f.metadata) for f in fields(cls) if f.metadata)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Make one from a caller's values, in which one name may stand for a list and a string for a path."""
        values: dict[str, Any] = {}
        for declared in cls.options():
            value: Any = given.get(declared.name)
            if value is None and not declared.required:
                continue
            parse = declared.parse or (Path if Path in declared.types else lambda given: given)
            if declared.repeatable:
                values[declared.name] = tuple(map(parse, (value,) if isinstance(value, str | Path) else value or ()))
            else:
                values[declared.name] = parse(value)
        return cls(**values)

    def given(self) -> dict[str, Any]:
        """Return the options whose values are not their defaults."""
        values = ((declared, getattr(self, declared.name)) for declared in self.options())
        return {declared.name: value for declared, value in values if value != declared.default}

    def __post_init__(self) -> None:
        for declared in self.options():
            if (value := getattr(self, declared.name)) is not None:
                _check(declared, value)


def _check(declared: Option, value: Any) -> None:
    if declared.choices and not declared.parse and value not in declared.choices:
        raise InputError(f"{spell(declared.name)} must be one of {', '.join(declared.choices)}, not {value!r}.")
    if declared.limits and not declared.limits[0] <= value <= declared.limits[1]:
        least, most = declared.limits
        raise InputError(f"{spell(declared.name)} must be from {least:,} to {most:,}, not {value:,}.")
    if not declared.path and not _is_text(value):
        raise InputError(f"{spell(declared.name)} has bytes that are not text. Give it in UTF-8.")


def _is_text(value: object) -> bool:
    """Python keeps the bytes of an argument that are not valid text as halves of surrogate pairs."""
    if isinstance(value, Mapping | list | tuple):
        return all(map(_is_text, value.items() if isinstance(value, Mapping) else value))
    return not isinstance(value, str) or not any("\ud800" <= character <= "\udfff" for character in value)
