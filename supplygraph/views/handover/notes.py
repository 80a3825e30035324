"""What the reports on risk say of their own figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from supplygraph.support.context import spell
from supplygraph.support.wording import count, when
from supplygraph.views.handover.figures import Figures
from supplygraph.views.handover.report import Column, Table

if TYPE_CHECKING:
    from supplygraph.analysis.links import Lapsed

KNOWN_ONLY = "Shares are of what the graph knows. A supplier that no source states is missing from them."
PURCHASES = (
    "A company's purchases are its known ones, but at least 40% of its known sales, which is about the US economy's "
    "ratio. So a few small known suppliers do not stand for all that it buys. A link with no amount passes nothing on."
)
CONFIDENCE = (
    "An inferred link is a lead to check. Its confidence is an estimate of the chance that it is true, "
    "and along a path those are multiplied. With too few known links to learn from, it is only an order."
)
QUOTED = Column("A document says", "prose")
LAST_SEEN = Column("Last seen", "day", unknown="undated")


def capped(left_out: int, kept: str) -> str:
    return f"Each has an inference on its path. A tier lists only {kept}." + when(
        left_out, f" That leaves out {left_out:,}."
    )


def hints(inferred_left_out: int, lapsed: Sequence[Lapsed]) -> list[str]:
    return [
        when(inferred_left_out, f"{spell('max_inferred')} lists more inferred paths."),
        when(lapsed, f"{spell('since')} and {spell('as_of')} choose another period."),
    ]


def lapsed_links(lapsed: Sequence[Lapsed], figures: Figures) -> list[Table]:
    columns = [Column("Supplier", "name"), Column("Buyer", "prose"), Column("Last seen", "day", unknown="not begun")]
    rows = [[link.supplier_name, link.buyer_name, figures.last_seen(link.last_seen)] for link in lapsed]
    return (
        [Table("Lapsed links", columns, rows, "These have no dealing in the period, and are in no total.")]
        if rows
        else []
    )


def lapsed_count(lapsed: Sequence[Lapsed]) -> list[str]:
    return [f"Left out as lapsed: {count(len(lapsed), 'link')} with no dealing in the period."] if lapsed else []
