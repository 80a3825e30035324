"""This module gathers the rows of a table into what it states of each edge, once their companies are known."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import MOST_JOINED, joined
from supplygraph.domain.relations import NEGATIVE_TYPES, REVIEW, Role, as_stored
from supplygraph.domain.verdicts import Verdict
from supplygraph.loaders.batch import EdgeRow, EdgeTable, LeftOut, Mention
from supplygraph.loaders.resolve.statements import SaidOfEdge, Statements, join_rows
from supplygraph.loaders.tables.relationships import REVIEW_COLUMNS
from supplygraph.support.context import check_cancelled
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some


class EdgeResolver:
    def __init__(self, out: Statements, holder: Callable[[str], str], reviewer: str) -> None:
        """`holder` gives the company that a merged one is now part of."""
        self.out, self.holder, self.reviewer = out, holder, reviewer

    def add_table(self, table: EdgeTable, ids: Mapping[Mention, list[str]]) -> None:
        """`ids` has the companies of each mention. The batch's table is copied, so that it can be resolved again."""
        table = replace(table, left_out=list(table.left_out))
        self.out.tables.append(table)
        by_edge: dict[tuple[str, str, str], list[EdgeRow]] = defaultdict(list)
        self_payments = []
        for row in table.rows:
            if row.number % 10_000 == 0:
                check_cancelled()
            sources, targets = ids[row.source], ids[row.target]
            if table.is_ledger and (not sources or not targets or sources == targets) and row.dealings:
                amount, currency = row.dealings[0].amount, row.dealings[0].currency
                if amount is not None:
                    reason = "self-payment" if sources and targets else "unknown company"
                    table.left_out.append(LeftOut(row.number, amount, currency, reason))
                    self_payments += [row.number] if sources and targets else []
                    continue
            if table.of_ownership and sources == targets:  # a group's head is often listed as its own parent
                continue
            for source in sources:
                for target in targets:
                    by_edge[as_stored(source, target, row.type)].append(row)
                    if row.verdict is not None or REVIEW in row.sources:
                        self._record_verdict(self.holder(source), self.holder(target), row, table)
        table.left_out.sort()
        if self_payments:
            self.out.warnings.append(f"{table.name}, row {some(self_payments)}: left out, as the buyer pays itself.")
        for edge, rows in by_edge.items():
            check_cancelled()
            for source in dict.fromkeys(source for row in rows for source in row.sources if source != REVIEW):
                self._state(table, source, edge, [row for row in rows if source in row.sources])

    def _state(self, table: EdgeTable, source: str, edge: tuple[str, str, str], rows: list[EdgeRow]) -> None:
        said = self.out.edges.setdefault((table.origin, table.part, source, edge), SaidOfEdge(table, {}, []))
        said.dealings += [dealing for row in rows for dealing in row.dealings]
        said.rows += [row for row in rows for _ in row.dealings]
        if table.exported:
            for row in rows:
                apart = (*REVIEW_COLUMNS, *(DEALING_PROPERTIES if row.dealings else ()))
                values = zip(table.property_names, row.values, strict=True)
                join_rows(said.values, {name: v for name, v in values if v is not None and name not in apart})
        else:
            columns = zip(table.property_names, zip(*(row.values for row in rows), strict=True), strict=True)
            join_rows(said.values, {name: v for name, column in columns if (v := _joined_value(column)) is not None})

    def _record_verdict(self, source: str, target: str, row: EdgeRow, table: EdgeTable) -> None:
        origin, place = table.origin, table.at(row)
        if row.verdict is not None:
            (holds, _, comment), (by, workbook) = row.verdict, row.verdict.giver(origin, self.reviewer)
            verdict = Verdict(source, target, Role.of_type(row.type), holds, by, origin.saved, comment, False, workbook)
            answers = self.out.sheets.setdefault(origin.path, {})
            if answers.setdefault((verdict.claim, verdict.person), verdict).holds != holds:
                raise InputError(f"{place}: an earlier row gives the opposite verdict on this pair. Keep one.")
            return
        by, at = (row.values[table.property_names.index(column)] for column in REVIEW_COLUMNS)
        try:
            when, relation = datetime.fromisoformat(at).astimezone(UTC), Role.of_type(row.type)
        except ValueError as error:
            raise InputError(f"{place}: this verdict's type or reviewed_at was edited. Export it again.") from error
        self.out.carried_verdicts.append(Verdict(source, target, relation, row.type not in NEGATIVE_TYPES, by, when))


def _joined_value(column: tuple[Any, ...]) -> Any:
    """Return what `join_rows` would make of one column's values, without a step for each row."""
    first = next((value for value in column if value is not None), None)
    if not isinstance(first, str) or len(column) == 1:
        return first
    texts = [value for value in dict.fromkeys(column) if isinstance(value, str)]
    return joined(texts[:MOST_JOINED]) if len(texts) > 1 else first
