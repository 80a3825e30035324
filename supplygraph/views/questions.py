"""The questions of `review`, on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.text import Text

from supplygraph.domain.relations import Ownership
from supplygraph.views.terminal import console
from supplygraph.views.text import printable

if TYPE_CHECKING:
    from supplygraph.operations.review.questions import Question


def together(asked: Sequence[Question]) -> list[list[Question]]:
    """Split questions into those that are put at once: an owner's whole family, or any other by itself."""
    runs = groupby(enumerate(asked), lambda q: q[1].company.id if q[1].relation is Ownership.SUBSIDIARIES else q[0])
    return [[question for _, question in run] for _, run in runs]


def print_family(family: Sequence[Question], number: int, total: int) -> None:
    owner = family[0].company.name
    console().print(Text(printable(f"\n{number} of {total}. Are these {len(family)} of the group of {owner}?"), "bold"))
    for reason, alike in groupby(family, lambda question: question.reason):
        for line, style in (*((question.other.name, "cyan") for question in alike), (f"Why: {reason}", "dim")):
            console().print(Padding(Text(printable(line), style), (0, 0, 0, 2), expand=False))
