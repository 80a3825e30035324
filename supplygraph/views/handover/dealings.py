"""`dealings` as a report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.support.wording import count, some, when
from supplygraph.views.handover.figures import Figures, sentence
from supplygraph.views.handover.report import Column, Report, Table

if TYPE_CHECKING:
    from supplygraph.operations.dealings import Dealings


def of_dealings(result: Dealings) -> Report:
    figures = Figures(result)
    columns = [Column("Supplier", "name"), Column("Buyer", "prose"), Column("Paid"), Column("From"), Column("Until")]
    columns += [Column("Category", "prose"), figures.column("Amount"), Column("Source")]
    rows = [
        [d.supplier_name, d.buyer_name, d.paid, d.start, d.end, d.category, d.amount, d.sources] for d in result.rows
    ]
    suppliers = list(dict.fromkeys(row.supplier_name for row in result.rows))
    whole = len(rows) == result.count
    return Report(
        f"Dealings with {some(suppliers, 2, ' and ')}" if whole and 0 < len(suppliers) <= 2 else "Dealings",
        sentence(f"{count(result.count, 'dealing')}, with a total of {figures.money(result.total)}"),
        [Table("The dealings", columns, rows, when(not whole, f"These are the largest {len(rows):,}."))],
        ["A credit lowers the total. A payment that several files list is here once."],
        basis=figures.basis(),
        limits=figures.limits(),
    )
