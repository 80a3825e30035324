"""The interface of a reader, which a user can implement in place of the default."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

READ_RELATIONS = ("customers", "suppliers", "competitors", "owners", "subsidiaries")


@dataclass(frozen=True)
class NameInText:
    """One name in one sentence, item of a list or row of a table."""

    author: str
    """This is the name of the company that the document means by "we"."""
    name: str
    text: str
    start: int
    """The name is `text[start : start + len(name)]`."""
    lead: str
    """For an item or a row, this is the sentence that introduces its list or table. It is empty for a sentence."""
    before: str
    after: str
    """These are the text on either side of the list of names that this one is in, in lower case. The author is
    written as "we" or "our" there, and any other name as `<name>`."""


class Reader(Protocol):
    """A function that says what each name is to the author, and how sure that is, from 0 to 1.

    It returns for each name a pair such as `("customers", 0.8)`, or None. The relations are `customers`, `suppliers`,
    `competitors`, `owners` and `subsidiaries`.
    """

    def __call__(self, names: Sequence[NameInText], /) -> Sequence[tuple[str, float] | None]: ...
