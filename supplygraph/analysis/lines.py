"""Lines of supply, and what share of a company's dealings each one is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from supplygraph.domain.dealings import Amount


class Line(NamedTuple):
    """`near` depends on `far`: it buys from it, or looking downstream sells to it."""

    far: str
    near: str
    amount: Amount | None
    sources: tuple[str, ...] = ()

    def reversed(self) -> Line:
        return self._replace(far=self.near, near=self.far)


class Basket(NamedTuple):
    """All that one company depends on directly."""

    lines: Sequence[Line]
    shares: dict[str, float]
    """Of each far end. Without an amount it weighs nothing, unless none has one: then all weigh alike."""
    total: float | None
    unpriced: int

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Basket:
        priced = {line.far: max(line.amount, 0) for line in lines if line.amount is not None}
        total = sum(priced.values()) if priced else None
        shares = {
            line.far: 1 / len(lines) if total is None else priced.get(line.far, 0) / (total or 1) for line in lines
        }
        return cls(lines, shares, total, len(lines) - len(priced))

    def amount_of(self, share: float) -> float | None:
        return None if self.total is None else round(share * self.total, 6)


def baskets(lines: Iterable[Line]) -> dict[str, Basket]:
    by_company: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        by_company[line.near].append(line)
    return {near: Basket.of(found) for near, found in by_company.items()}
