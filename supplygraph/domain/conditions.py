"""Conditions on the properties of companies and edges, such as `country=GB,IE`."""

from __future__ import annotations

import math
import operator
import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from supplygraph.domain.days import day_of, days_of
from supplygraph.domain.names import fold
from supplygraph.domain.properties import JOINED_BY
from supplygraph.support.errors import InputError

_FORM = re.compile(r"(.+?)([=<>~]|!(?=[=~]))([=<>~!]*)(.+)", re.DOTALL)
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_OPERATORS = {name: name for name in (*_ORDERS, "=", "!=", "~")} | {"==": "=", "<>": "!="}
_EXAMPLES = "Write country=GB,IE or town~troup or size>=50, with one of = != ~ < <= > >="


@dataclass(frozen=True)
class Condition:
    key: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Condition:
        match = _FORM.fullmatch(text.strip())
        if not match:
            raise InputError(f"Cannot read the condition {text!r}. {_EXAMPLES}.")
        key, first, rest, value = match.groups()
        typed = first + rest
        if typed[::-1] in _ORDERS and typed not in _OPERATORS:
            raise InputError(
                f"In the condition {text!r}, write {typed[::-1]} for a comparison. To look for a text that begins "
                f"with {rest}, put a space after the =."
            )
        if typed not in _OPERATORS or (typed != "=" and value.strip()[:1] in "=<>~!"):
            raise InputError(f"The condition {text!r} has no operator that is known. {_EXAMPLES}.")
        condition = cls(key.strip(), _OPERATORS[typed], value.strip())
        if condition.operator in _ORDERS and _number(condition.value) is None and days_of(condition.value) is None:
            raise InputError(f"The condition {text!r} needs a number, or a date like 2025-06-30, after {typed}.")
        return condition

    @property
    def open_ended(self) -> bool:
        """An edge with no `until` has not ended, which is later than any date."""
        return self.key.lower() == "until" and days_of(self.value) is not None

    def holds(self, found: Any) -> bool:
        """A missing property never passes; a list passes when any of its items does."""
        if found is None:
            return self.open_ended and self.operator in (">", ">=", "!=")
        items = found if isinstance(found, list | tuple) else [found]
        return any(map(self._matches, items)) != (self.operator == "!=")

    def _matches(self, item: Any) -> bool:
        if self.operator in _ORDERS:
            return self._in_order(item)
        if self.operator == "~":
            return fold(self.value) in fold(str(item))
        choices = [self.value, *self.value.split(",")]
        if type(item) in (int, float):
            return item in map(_number, choices)
        if isinstance(item, date) and (day := day_of(item)):
            return any(span[0] <= day <= span[1] for span in map(days_of, choices) if span)
        return not {fold(part) for part in (str(item), *str(item).split(JOINED_BY))}.isdisjoint(map(fold, choices))

    def _in_order(self, item: Any) -> bool:
        compare, number, bound = _ORDERS[self.operator], _number(item), _number(self.value)
        if number is not None and bound is not None:
            return bool(compare(number, bound))
        if (span := days_of(self.value)) is None:
            return False
        days = [day_of(item)] if isinstance(item, date) else [day_of(part) for part in str(item).split(JOINED_BY)]
        # A year or a month is all of its days: after 2019 is after its last, and from 2019 is from its first.
        return any(compare(day, span[self.operator in (">", "<=")]) for day in days if day)


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) else None
