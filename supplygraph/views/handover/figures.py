"""How the reports on spend and risk word their amounts, and say what those rest on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING

from supplygraph.support.wording import count, when
from supplygraph.views.handover.report import Column
from supplygraph.views.text import amount, percent

if TYPE_CHECKING:
    from supplygraph.operations.basis import Basis

NOT_KNOWN = "not known"


class Figures:
    """One report's number format: every amount has the same currency, unit and number of decimals."""

    def __init__(self, basis: Basis, amounts: Iterable[float | None] | None = None) -> None:
        """Without `amounts`, figures are to the penny. With them, they are whole unless all are small."""
        self._basis = basis
        whole = amounts is not None and not basis.unit and max((abs(a or 0) for a in amounts), default=0) >= 1000
        self.decimals = 0 if whole else 2

    def money(self, value: float | None) -> str:
        if value is None:
            return NOT_KNOWN
        return " ".join(filter(None, [self._basis.currency, amount(value, self.decimals), self._basis.unit]))

    def with_share(self, value: float | None, share: float | None) -> str:
        return self.money(value) + when(share is not None, f" ({percent(share)})")

    def column(self, title: str, unknown: str = NOT_KNOWN) -> Column:
        unit = " ".join(filter(None, [self._basis.currency, self._basis.unit]))
        return Column(title + when(unit, f" ({unit})"), "amount", self.decimals, unknown)

    def span(self, period: Mapping[str, date]) -> str:
        first, last = period["from"], period["to"]
        if not self._basis.dated_by_year:
            return f"{day(first)} to {day(last)}"
        year = first.year if first.timetuple().tm_yday == 1 else first.year + 1
        return f"{year} to {last.year}" if year < last.year else str(last.year)

    def last_seen(self, seen: date | None) -> str | None:
        if seen is None:
            return None
        return str(seen.year) if self._basis.dated_by_year else seen.isoformat()

    def basis(self) -> str:
        """Say what the figures count, and in what."""
        basis, counted = self._basis, []
        if basis.period:
            counted.append(f"payments of {self.span(basis.period)}")
        if basis.as_of and (basis.contracts or not basis.period):
            counted.append(f"{'contracts running' if basis.contracts else 'links in force'} on {day(basis.as_of)}")
        unit = when(basis.unit, f"{basis.unit}s of ") + (
            basis.currency or "the files' currency, which they do not state"
        )
        only = when(basis.conditions, f" Only dealings with {' and '.join(basis.conditions)} count.")
        old = ""
        if later := basis.later_payments_until:
            until = later.year if basis.dated_by_year else day(later)
            old = f" That is an old period: other companies' payments run to {until}."
        return f"Covers {', and '.join(counted)}.{old}{only} Amounts are in {unit}."

    def limits(self) -> list[str]:
        """Say what is counted although it does not belong to the period, or differs from what the edges show."""
        basis = self._basis
        said = [
            when(basis.contracts, "A running contract counts with its whole amount, whatever its length."),
            when(basis.undated and basis.period, f"{self.money(basis.undated)} has no date, and counts in any period."),
            when(
                basis.edited, f"The amount of {count(basis.edited, 'link')} was edited, but its dealings are used here."
            ),
        ]
        return list(filter(None, said))


def share_column(title: str) -> Column:
    return Column(title, "share", unknown=NOT_KNOWN)


def day(when_: date) -> str:
    return f"{when_.day} {when_:%b} {when_.year}"


def sentence(text: str) -> str:
    """End a text with one full stop, also after a name like Apple Inc."""
    return text.rstrip(".") + "."
