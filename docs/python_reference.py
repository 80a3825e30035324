"""Writes `python.md` from the API's signatures and docstrings. Run it with `make docs`."""

import ast
import dataclasses
import inspect
import re
from itertools import pairwise
from pathlib import Path

import supplygraph
from supplygraph.api.calls import Connection

PAGE = Path(__file__).with_name("python.md")
OPENING = """# Python API

<!-- Generated from the docstrings by `make docs`. -->

Every command is a method of what `connect()` returns, and every name below can be imported from `supplygraph`.
A result has `to_frame()`, which gives a pandas DataFrame, and `to_rows()`, which gives a list of dicts. A warning is
a `SupplyGraphWarning`, issued when the call returns. In the signatures, `Names` is one string or several, `File` is
a path, and `Consent` is a bool or a function from a question to a bool.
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


def page():
    parts = [OPENING, "## Connecting\n", function("connect", supplygraph.connect)]
    parts += [f"### SupplyGraph\n\n{inspect.getdoc(supplygraph.SupplyGraph)}\n", function("close", Connection.close)]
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


if __name__ == "__main__":
    PAGE.write_text(page())
