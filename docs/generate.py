"""Writes `python.md` from the API's docstrings, and `commands.md` from the requests. Run it with `make docs`."""

import ast
import dataclasses
import inspect
import re
from itertools import pairwise
from pathlib import Path

import click

import supplygraph
from supplygraph.api.calls import Connection
from supplygraph.cli import main

OPENING = """# Python API

<!-- Generated from the docstrings by `make docs`. -->

Every command is a method of what `connect()` returns, and every name below can be imported from `supplygraph`.
A result has `to_frame()`, which gives a pandas DataFrame, and `to_rows()`, which gives a list of dicts. A warning is
a `SupplyGraphWarning`, issued when the call returns. In the signatures, `Names` is one string or several, `File` is
a path, and `Consent` is a bool or a function from a question to a bool.
"""
COMMANDS_OPENING = """# Commands

<!-- Generated from the requests by `make docs`. -->

Every command takes `--home DIR` and `--uri URI`, which [choose the database](operations.md#the-local-server). One that
prints a result takes `--format table|json|csv`, and one that may ask takes `--yes`. The [reference](reference.md) has
the rules that commands share.
"""


def function(name, member):
    parameters = [p for p in inspect.signature(member).parameters.values() if p.name != "self"]
    signature = str(inspect.signature(member).replace(parameters=parameters))
    unquoted = re.sub(r"(: |-> )'([^']*)'", r"\1\2", signature)
    return f"### {name}\n\n`{name}{unquoted}`\n\n{inspect.getdoc(member)}\n"


def fields(kind):
    """Python keeps no attribute's docstring, so they are read from the source."""
    body = ast.parse(inspect.getsource(kind)).body[0].body
    rows = [
        (f"`{node.target.id}`", f"`{ast.unparse(node.annotation)}`", then.value.value if type(then) is ast.Expr else "")
        for node, then in pairwise([*body, None])
        if isinstance(node, ast.AnnAssign)
    ]
    lines = [("field", "type", "note"), ("---",) * 3, *rows]
    return "".join("| " + " | ".join(" ".join(c.replace("|", r"\|").split()) for c in line) + " |\n" for line in lines)


def python_page():
    parts = [OPENING, "## Connecting\n", function("connect", supplygraph.connect)]
    parts += [f"### SupplyGraph\n\n{inspect.getdoc(supplygraph.SupplyGraph)}\n", function("close", Connection.close)]
    parts.append(function("cancel", Connection.cancel))
    parts.append(f"### where\n\n{Connection.where.__doc__}\n")
    for group in supplygraph.SupplyGraph.__bases__:
        parts.append(f"## {inspect.getdoc(group)}\n")
        parts += [function(name, member) for name, member in vars(group).items() if not name.startswith("_")]
    kinds = [getattr(supplygraph, name) for name in supplygraph.__all__ if name not in ("connect", "SupplyGraph")]
    parts.append("## Results and other types\n")
    for kind in kinds:
        if not issubclass(kind, Exception):
            parts.append(f"### {kind.__name__}\n\n{inspect.getdoc(kind)}\n")
            parts += [fields(kind)] if dataclasses.is_dataclass(kind) else []
    errors = [
        f"| `{k.__name__}` | `{k.__bases__[0].__name__}` | {k.__doc__} |" for k in kinds if issubclass(k, Exception)
    ]
    return "\n".join([*parts, "## Errors\n", "| name | is a | means |", "| --- | --- | --- |", *errors, ""])


def commands_page():
    """A command's options are those of its request, with the few that only say how to print."""
    parts = [COMMANDS_OPENING]
    for name, command in main.commands.items():
        context = click.Context(command)
        shown = [p for p in command.params if type(p) is click.Option and p.name not in ("home", "uri", "form", "yes")]
        usage = " ".join(["supplygraph", name, *command.collect_usage_pieces(context)[1:]])
        records = filter(None, (parameter.get_help_record(context) for parameter in shown))
        rows = [f"| `{flags}` | {text} |" for flags, text in (map(escaped, record) for record in records)]
        parts += [f"## {name}\n", f"`{usage}`\n", f"{command.help}\n"]
        parts += ["| option | meaning |", "| --- | --- |", *rows, ""] if rows else []
    return "\n".join(parts)


def escaped(text):
    return text.replace("|", r"\|")


PAGES = {Path(__file__).with_name("python.md"): python_page, Path(__file__).with_name("commands.md"): commands_page}

if __name__ == "__main__":
    for path, make in PAGES.items():
        path.write_text(make())
