"""The conditions of `--where` and `--where-edge`."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from typing import Any

from supplygraph.domain.errors import InputError
from supplygraph.domain.names import fold

_FORM = re.compile(r"(.+?)(>=|<=|!=|=|~|>|<)(.+)", re.DOTALL)
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


@dataclass(frozen=True)
class Condition:
    key: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Condition:
        match = _FORM.fullmatch(text.strip())
        if not match:
            raise InputError(f"Cannot read the condition {text!r}. Write country=GB,IE or town~troup or size>=50.")
        condition = cls(*(part.strip() for part in match.groups()))
        if condition.operator in _ORDERS and _number(condition.value) is None:
            raise InputError(f"The condition {text!r} needs a number after {condition.operator}.")
        return condition

    def holds(self, found: Any) -> bool:
        """A missing property never passes; a list passes when any of its items does."""
        if found is None:
            return False
        items = found if isinstance(found, list | tuple) else [found]
        return any(map(self._matches, items)) != (self.operator == "!=")

    def _matches(self, item: Any) -> bool:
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
        return float(value)
    except (TypeError, ValueError):
        return None
