"""The options and arguments of a command, derived from its request."""

from collections.abc import Mapping
from typing import Any

import click

from supplygraph.support.context import as_flag
from supplygraph.support.options import Option
from supplygraph.support.wording import when


def parameter(declared: Option) -> click.Parameter:
    kind: Any = next((number for number in (int, float) if declared.types in ((number,), (number, type(None)))), str)
    if declared.choices:
        kind = click.Choice(declared.choices, case_sensitive=False)
    if declared.argument:
        name = (declared.metavar or declared.name.upper()) if not declared.choices else None
        metavar = name and (name if declared.required else f"[{name}]") + when(declared.repeatable, "...")
        nargs = -1 if declared.repeatable else 1
        return click.Argument([declared.name], type=kind, required=declared.required, nargs=nargs, metavar=metavar)
    names = [*flag_of(declared).split(), declared.name]
    if "/" in names[0] and declared.choices:
        first, second = declared.choices
        return click.Option(names, default=True, help=declared.help, callback=lambda _, __, on: first if on else second)
    if bool in declared.types:
        return click.Option(names, is_flag=True, default=declared.default, help=declared.help)
    default = ", ".join(declared.default) if isinstance(declared.default, tuple) else declared.default
    notes = when(default and not declared.required, f" [default: {default}]") + when(declared.repeatable, " [repeats]")
    return click.Option(
        names,
        type=kind,
        multiple=declared.repeatable,
        required=declared.required,
        metavar=declared.metavar,
        help=declared.help + notes,
    )


def flag_of(declared: Option) -> str:
    return declared.flag or as_flag(declared.name)


def value_of(declared: Option, parsed: Mapping[str, Any]) -> Any:
    """A repeatable option that is left out is None, which keeps a saved setting. An empty one clears it."""
    value = parsed.get(declared.name)
    if isinstance(value, tuple) and not declared.argument:
        return (tuple(filter(None, value)) if declared.default is None else value) if value else None
    return value
