"""The text that describes a company which has no description, by what it is paid for."""

from collections.abc import Iterable
from typing import Any, TypeGuard

from supplygraph.domain.properties import JOINED_BY

PAID_FOR = "paid_for"
"""This is the property that holds the text. No source states it."""
OPENING = "Paid for: "


def paid_for(categories: Iterable[str]) -> str:
    return OPENING + JOINED_BY.join(categories)


def categories_in(text: str) -> list[str]:
    """Return the categories that such a text lists, the most regular first."""
    return text.removeprefix(OPENING).split(JOINED_BY)


def is_derived(value: Any) -> TypeGuard[str]:
    """Tell the derived text from a value that the user keeps under the same name, which is left alone."""
    return isinstance(value, str) and value.startswith(OPENING)
