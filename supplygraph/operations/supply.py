"""Who supplies whom on a given day, and for how much. Both spellings of a claim make one line."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeGuard

from supplygraph.analysis.lines import Line
from supplygraph.domain.days import day_of
from supplygraph.domain.dealings import DEALING_PROPERTIES, Amount, Dealing, SourceDealings, Window, summarise, total
from supplygraph.domain.relations import MANUAL, Relation
from supplygraph.domain.values import KnownEdge
from supplygraph.graph import records
from supplygraph.graph.database import Database
from supplygraph.provenance.serialization import CompanyRecords

_SELLS, _BUYS = Relation.CUSTOMERS.known, Relation.SUPPLIERS.known


def supply_lines(database: Database, edges: Iterable[KnownEdge], window: Window) -> tuple[list[Line], int]:
    """The lines in force, and how many more had ended or not begun."""
    claims: dict[tuple[str, str], list[KnownEdge]] = defaultdict(list)
    for edge in edges:
        if edge.type in (_SELLS, _BUYS) and edge.source != edge.target:
            claims[edge.key[:2] if edge.type == _SELLS else edge.key[1::-1]].append(edge)
    dated = {edge.source for pair in claims.values() for edge in pair if _is_dated(edge)}
    stored = {id_: CompanyRecords(None, text) for id_, text in records.edge_texts(database, dated).items()}
    lines = []
    for (seller, buyer), pair in claims.items():
        left = window.left_of([source for edge in pair for source in _dealings(edge, stored)])
        if left is not None:
            sources = tuple(sorted({source for edge in pair for source in edge.sources or (MANUAL,)}))
            lines.append(Line(seller, buyer, total(dealing.amount for dealing in left), sources))
    return lines, len(claims) - len(lines)


def _is_dated(edge: KnownEdge) -> bool:
    return "since" in edge.properties or "until" in edge.properties


def _dealings(edge: KnownEdge, stored: dict[str, CompanyRecords]) -> list[SourceDealings]:
    """Only the records tell one contract from another. They hold unless the edge has been edited since."""
    shown = {name: edge.properties[name] for name in DEALING_PROPERTIES if name in edge.properties}
    record = stored[edge.source].edge(edge.key) if edge.source in stored else None
    contracts = record.dealings() if record else []
    return contracts if contracts and summarise(contracts) == shown else [[_as_shown(shown)]]


def _as_shown(shown: dict[str, Any]) -> list[Dealing]:
    amount = shown["amount"] if _is_amount(shown.get("amount")) else None
    since, until = day_of(shown.get("since")), day_of(shown.get("until"), last=True)
    dates, amounts = (values if isinstance(values := shown.get(name), list) else [] for name in ("dates", "amounts"))
    payments = [Dealing(paid, day_of(day)) for day, paid in zip(dates, amounts, strict=False) if _is_amount(paid)]
    if not payments:
        return [Dealing(amount, None, since, until)]
    rest = total([amount, -(total(payment.amount for payment in payments) or 0)]) if amount is not None else 0
    ending = [Dealing(None, None, since, until)] if until else []
    return [*payments, *([Dealing(rest)] if rest else []), *ending]


def _is_amount(value: Any) -> TypeGuard[Amount]:
    return type(value) in (int, float) and math.isfinite(value)
