"""`verdicts` as a report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from supplygraph.domain.verdicts import DISPUTED
from supplygraph.support.wording import count
from supplygraph.views.handover.report import Column, Report, Table
from supplygraph.views.text import shown

if TYPE_CHECKING:
    from supplygraph.operations.review.history import LoggedVerdict

_STATES = (
    "A person's later verdict replaces their own. A claim on which people differ is disputed, and counts for nothing."
)


def of_verdicts(given: Sequence[LoggedVerdict]) -> Report:
    columns = [Column("Company", "name"), Column("Has as its"), Column("Partner", "prose")]
    columns += [*map(Column, ("Answer", "By", "When", "State")), Column("Said", "prose")]
    rows = [
        [v.company_name, v.relation.noun, v.name, v.verdict, v.by, shown(v.at)[:16], v.state, v.comment] for v in given
    ]
    disputed = sum(verdict.state == DISPUTED for verdict in given)
    answer = f"{count(len(given), 'verdict')}, of which {disputed:,} in dispute."
    return Report("Verdicts", answer, [Table("The latest first", columns, rows)], [_STATES])
