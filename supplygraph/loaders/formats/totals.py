"""This module finds the total and subtotal rows of a grid, which would otherwise double its money."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from supplygraph.loaders.columns import numbers
from supplygraph.support.context import check_cancelled

Line = tuple[int, list[str]]
"""A line is the number of a row, and its cells."""

_LABEL = re.compile(r"((grand|sub)[- ]?)?totals?\b.{0,60}|.{1,80}\btotal:?|sum|summe|gesamt(summe)?", re.IGNORECASE)
_PLAIN_LABEL = re.compile(r"((grand|sub)[- ]?)?totals?:?", re.IGNORECASE)


def total_rows(body: Sequence[Line]) -> set[int]:
    """Return their numbers. As a company may be called Total, the figures must add up, or the other cells be blank."""
    finder = _TotalFinder(body)
    for index, (_, line) in enumerate(body):
        text = " ".join(line).lower()  # a quick test first, as most rows have no such word
        if index and ("total" in text or "sum" in text or "gesamt" in text):
            check_cancelled()
            if labels := [cell for cell in line if _is_label(cell)]:
                finder.consider(index, labels)
    return {body[index][0] for index in finder.found}


@lru_cache(maxsize=4096)
def _is_label(cell: str) -> bool:
    return len(cell) < 90 and bool(_LABEL.fullmatch(cell))


class _TotalFinder:
    def __init__(self, body: Sequence[Line]) -> None:
        self._body = body
        self._running_sums: dict[int, list[list[float]]] = {}
        self._sums_of_totals: dict[tuple[int, int], tuple[int, float]] = {}
        self.found: list[int] = []

    def consider(self, index: int, labels: list[str]) -> None:
        """Add a row that has a label such as `Total` to `found`, if it is the total of rows above it."""
        others = {column: cell for column, cell in enumerate(self._body[index][1]) if cell and cell not in labels}
        figures = [column for column, cell in others.items() if numbers.parse(cell)]
        if len(labels) != 1 or not figures:
            return
        start = self.found[-1] + 1 if self.found else 0
        above = self._body[max(start, index - 20) : index]
        sparser = all(sum(map(bool, line)) > len(others) + 1 for _, line in above)
        plain = bool(_PLAIN_LABEL.fullmatch(labels[0]))
        if len(figures) < len(others):
            # It repeats the buyer or the currency, as a payment would. So it must also lack a cell, or end the table.
            last = index == len(self._body) - 1
            is_total = (sparser or (plain and last)) and self._adds_up(index, start, figures, fewest=2)
        else:
            is_total = (sparser and plain) or self._adds_up(index, start, figures, fewest=1 if sparser or plain else 2)
        if is_total:
            self.found.append(index)

    def _adds_up(self, index: int, start: int, columns: list[int], *, fewest: int) -> bool:
        """Say whether a figure is the sum of at least `fewest` rows: those from `start`, or all but the totals."""
        for column in columns:
            for mark, sums in enumerate(self._sums(column)):
                figure = sums[index + 1] - sums[index]
                section = index - start, sums[index] - sums[start]
                whole = index - len(self.found), sums[index] - self._sum_of_totals(column, mark)
                for rows, expected in (section, whole):
                    if figure and rows >= fewest and math.isclose(figure, expected, rel_tol=1e-4):
                        return True
        return False

    def _sums(self, column: int) -> list[list[float]]:
        """Return, for each decimal mark, the sum of a column's figures before each row."""
        if column not in self._running_sums:
            cells = [line[column] if column < len(line) else "" for _, line in self._body]
            readings = map(numbers.NumberColumn.of(cells).values, numbers.MARKS)
            self._running_sums[column] = [
                list(accumulate((values.get(cell, 0) for cell in cells), initial=0.0)) for values in readings
            ]
        return self._running_sums[column]

    def _sum_of_totals(self, column: int, mark: int) -> float:
        sums, (counted, total) = self._sums(column)[mark], self._sums_of_totals.get((column, mark), (0, 0.0))
        total += sum(sums[index + 1] - sums[index] for index in self.found[counted:])
        self._sums_of_totals[column, mark] = len(self.found), total
        return total
