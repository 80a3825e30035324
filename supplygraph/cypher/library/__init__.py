"""The users' queries. Each begins with a comment: a summary line, then `// $name = default: meaning` lines."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from supplygraph.support.errors import InputError


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @property
    def summary(self) -> str:
        return self.text.splitlines()[0].removeprefix("// ")

    @property
    def body(self) -> str:
        """The statement without its comments."""
        return "\n".join(line for line in self.text.splitlines() if not line.lstrip().startswith("//"))

    @property
    def parameters(self) -> dict[str, Any]:
        """Each parameter's default; None where it has to be given."""
        found = re.findall(r"^// \$(\w+)(?: = (\S+?))?: ", self.text, flags=re.MULTILINE)
        return {name: json.loads(default) if default else None for name, default in found}


@cache
def queries() -> tuple[Query, ...]:
    files = sorted(resources.files(__package__).iterdir(), key=lambda file: file.name)
    return tuple(
        Query(file.name.removesuffix(".cypher"), file.read_text(encoding="utf-8"))
        for file in files
        if file.name.endswith(".cypher")
    )


def named(name: str) -> Query:
    for query in queries():
        if query.name == name.replace("_", "-"):
            return query
    raise InputError(f"No query is named {name!r}. Choose from {', '.join(query.name for query in queries())}.")
