"""`spend` as a report."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from supplygraph.analysis.spend import CALENDAR, NOT_KNOWN, OTHERS, SpendRow
from supplygraph.domain.dealings import total
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some, when
from supplygraph.views.handover.figures import Figures, sentence, share_column
from supplygraph.views.handover.report import Bar, Chart, Column, Report, Table
from supplygraph.views.text import amount, percent

if TYPE_CHECKING:
    from supplygraph.operations.spend import Spend

_NOTES = (
    "A credit lowers the total. A payment that several files list counts once.",
    "Amounts in another currency were converted at the rate of their date when they were loaded.",
)


def of_spend(result: Spend, most_rows: int | None = None) -> Report:
    """`most_rows` shortens the table for a terminal, unless it is a calendar."""
    figures, summary = Figures(result), result.summary
    who = some(result.buyers, 3, " and " if len(result.buyers) == 2 else "; ") or "all buyers"
    rows = result.rows
    if most_rows and len(rows) > most_rows + 1 and not {key.lower() for key in result.by} <= CALENDAR.keys():
        rows = [*rows[:most_rows], _rest(rows[most_rows:])]
    headline = [
        (figures.money(result.total), "spent"),
        (_change(result), "on the period before"),
        (f"{summary.supplier_count:,}", "suppliers"),
        (when(summary.supplier_count > 10, percent(summary.top_ten_share)), "went to the ten largest"),
    ]
    limits = [
        when(result.outside, f"{figures.money(result.outside)} is outside the period, and in no total."),
        when(result.unpriced, f"The total leaves out {count(result.unpriced, 'dealing')} with no amount."),
    ]
    return Report(
        f"Spend of {who}" + (f", {figures.span(result.period)}" if result.period else ""),
        _answer(result, figures),
        [_table(result, rows, figures)],
        _NOTES,
        [(number, what) for number, what in headline if number],
        basis=figures.basis(),
        limits=[*filter(None, limits), *figures.limits(), *result.notes],
        charts=_charts(result, figures),
        hints=[
            when(rows is not result.rows, f"{spell('top')} shows more rows."),
            when(result.outside, f"{spell('since', 'all')} counts every year's payments."),
        ],
    )


def _answer(result: Spend, figures: Figures) -> str:
    summary = result.summary
    if not summary.supplier_count:
        return "There is no dealing to count."
    if result.total is None:
        return f"There are {count(summary.supplier_count, 'supplier')}, but no dealing has an amount."
    said = [f"{figures.money(result.total)} went to {count(summary.supplier_count, 'supplier')}"]
    if summary.before is not None and result.period_before:
        said[0] += f", against {figures.money(summary.before)} in {figures.span(result.period_before)}"
    if category := next((row for row in summary.categories if row.key[0] not in (NOT_KNOWN, OTHERS)), None):
        said.append(
            f"The largest category is {category.key[0]}, with {figures.with_share(category.amount, category.share)}"
        )
    first = summary.suppliers[0]
    said.append(f"The largest supplier is {first.key[0]}, with {figures.with_share(first.amount, first.share)}")
    for mover in summary.movers[:1]:
        direction = "up" if (mover.change or 0) > 0 else "down"
        said.append(f"{mover.key[0]} moved most, {direction} by {figures.money(abs(mover.change or 0))}")
    if summary.suppliers_for_80_percent and summary.supplier_count > 1:
        said.append(f"80% of the money went to {count(summary.suppliers_for_80_percent, 'supplier')}")
    return " ".join(map(sentence, said))


def _change(result: Spend) -> str:
    before = result.summary.before
    return f"{result.total / before - 1:+.1%}" if before and before > 0 and result.total is not None else ""


def _rest(rows: list[SpendRow]) -> SpendRow:
    """Suppliers and buyers cannot be added up, as one may be in several rows."""
    sums = (total(getattr(row, name) for row in rows) for name in ("amount", "share", "before", "change"))
    now, share, before, change = sums
    return SpendRow([OTHERS] * len(rows[0].key), now, share, sum(row.dealings for row in rows), 0, 0, before, change)


def _table(result: Spend, rows: list[SpendRow], figures: Figures) -> Table:
    columns = {"amount": figures.column("Amount"), "share": share_column("Share")}
    if any(row.before is not None for row in rows):
        columns |= {"before": figures.column("Before"), "change": figures.column("Change")}
    keys = [key.lower() for key in result.by]
    counted = ["dealings", *(f"{end}s" for end in ("supplier", "buyer") if end not in keys)]
    columns |= {
        name: Column(name.capitalize(), "number") for name in counted if name != "buyers" or len(result.buyers) != 1
    }
    cells: list[list[Any]] = [
        [*row.key, *(getattr(row, name) or None if name in counted[1:] else getattr(row, name) for name in columns)]
        for row in rows
    ]
    headings = [Column(key[:1].upper() + key[1:], "name") for key in result.by]
    compared = result.period_before if "before" in columns else None
    note = f"Before is {figures.span(compared)}. The largest change comes first." if compared else ""
    return Table(f"By {' and '.join(result.by)}", [*headings, *columns.values()], cells, note)


def _charts(result: Spend, figures: Figures) -> list[Chart]:
    def bars(rows: list[SpendRow], field: str = "amount") -> list[Bar]:
        values = [(row.key[0], value) for row in rows if (value := getattr(row, field)) is not None]
        sign = "+" if field == "change" else ""
        return [Bar(label, value, when(value > 0, sign) + amount(value, figures.decimals)) for label, value in values]

    summary = result.summary
    charts = [
        Chart(figures.column("On what").title, bars(summary.categories)),
        Chart(figures.column("To whom").title, bars(summary.suppliers)),
        Chart(figures.column("When").title, bars(summary.months), upright=True),
        Chart(figures.column("What moved most").title, bars(summary.movers, "change")),
    ]
    return [chart for chart in charts if any(bar.label != NOT_KNOWN for bar in chart.bars)]
