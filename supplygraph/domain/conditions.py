"""The conditions of `--where` and `--where-edge`."""

from __future__ import annotations

import math
import operator
import re
from dataclasses import dataclass
from typing import Any

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import fold

_FORM = re.compile(r"(.+?)([=<>~]|!(?=[=~]))((?:\s*[=<>~!])*)(.+)", re.DOTALL)
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_OPERATORS = {name: name for name in (*_ORDERS, "=", "!=", "~")} | {"==": "=", "=>": ">=", "=<": "<=", "<>": "!="}
_EXAMPLES = "Write country=GB,IE or town~troup or size>=50, with one of = != ~ < <= > >="


@dataclass(frozen=True)
class Condition:
    key: str
    operator: str
    value: str
    literal: str | None = None
    """`band=>10` may also ask for the text `>10`."""

    @classmethod
    def parse(cls, text: str) -> Condition:
        match = _FORM.fullmatch(text.strip())
        if not match:
            raise InputError(f"Cannot read the condition {text!r}. {_EXAMPLES}.")
        key, first, rest, value = match.groups()
        typed = first + "".join(rest.split())
        if typed not in _OPERATORS:
            raise InputError(f"The condition {text!r} has no operator that is known. {_EXAMPLES}.")
        literal = (rest + value).strip() if first == "=" and rest else None
        condition = cls(key.strip(), _OPERATORS[typed], value.strip(), literal)
        if condition.operator in _ORDERS and _number(condition.value) is None:
            if literal:
                return cls(condition.key, "=", literal)
            raise InputError(f"The condition {text!r} needs a number after {condition.operator}.")
        return condition

    def holds(self, found: Any) -> bool:
        """A missing property never passes; a list passes when any of its items does."""
        if found is None:
            return False
        items = found if isinstance(found, list | tuple) else [found]
        return any(map(self._matches, items)) != (self.operator == "!=")

    def _matches(self, item: Any) -> bool:
        if self.literal and fold(str(item)) == fold(self.literal):
            return True
        if self.operator in _ORDERS:
            number = _number(item)
            return number is not None and bool(_ORDERS[self.operator](number, float(self.value)))
        if self.operator == "~":
            return fold(self.value) in fold(str(item))
        choices = [self.value, *self.value.split(",")]
        if type(item) in (int, float):
            return item in map(_number, choices)
        return fold(str(item)) in map(fold, choices)


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) else None
