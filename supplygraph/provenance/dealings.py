"""Reading the dealings of every supply edge: from its record, or else from the properties that it shows."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeGuard

from supplygraph.domain.days import day_of
from supplygraph.domain.dealings import Amount, Dealing, total
from supplygraph.domain.money import Denomination
from supplygraph.domain.properties import JOINED_BY
from supplygraph.domain.relations import CONSUMES, MANUAL, SUPPLIES
from supplygraph.domain.values import KnownEdge, not_overruled
from supplygraph.graph import known, records, sources
from supplygraph.graph.database import Database
from supplygraph.loaders.rates import ExchangeRates
from supplygraph.provenance import format_2
from supplygraph.provenance.counting import Stated, count_once, stated_on
from supplygraph.provenance.currencies import value_in
from supplygraph.provenance.serialization import CompanyRecords
from supplygraph.provenance.statements import Statement
from supplygraph.support.context import check_cancelled


class EdgeDealings(NamedTuple):
    """The dealings that count under one statement about one edge."""

    edge: KnownEdge
    statement: Statement
    dealings: Sequence[Dealing]
    sources: tuple[str, ...]
    """These are the sources that list any of them."""
    edited: bool
    overruled: bool

    @property
    def seller_and_buyer(self) -> tuple[str, str]:
        return _seller_and_buyer(self.edge)

    def column(self, name: str) -> list[Any]:
        """Return each dealing's value of a column, whose name is in lower case. Failing that, the edge's is taken."""
        file, dealings = self.statement.file, self.dealings
        if name in ("category", "categories", file.category_column.lower()):
            return [dealing.category for dealing in dealings]
        if name in ("amount", "amounts", file.amount_column.lower(), file.total_in.lower()):
            return [dealing.value for dealing in dealings]
        if name in ("date", "dates", "since", *(column.lower() for column in file.date_columns[:1])):
            return [dealing.day for dealing in dealings]
        if name in ("until", *(column.lower() for column in file.date_columns[1:][-1:])):
            return [dealing.end for dealing in dealings]
        if name == "currency":
            return [dealing.currency or self.statement.default_currency or None for dealing in dealings]
        if detail := next((column for column in file.columns if column.lower() == name), None):
            return [dict(dealing.details).get(detail) for dealing in dealings]
        value = self.sources if name == "sources" else self._of_edge(name)
        return [tuple(value) if isinstance(value, list) else value] * len(dealings)

    def _of_edge(self, name: str) -> Any:
        """A text that joins the values of several rows says nothing of any one of them."""
        value = self.edge.get(name)
        return None if self.statement.file.path and isinstance(value, str) and JOINED_BY in value else value


def read_dealings(
    database: Database, to: Denomination, pairs: Collection[tuple[str, str]] | None = None
) -> Iterator[EdgeDealings]:
    """Yield the dealings of every pair of companies, or of these. Each pair's come together."""
    edges = known.read_without_lists(database) if pairs is None else known.between(database, pairs)
    ids, stating = None if pairs is None else {id_ for pair in pairs for id_ in pair}, sources.read_all(database)
    texts = {id_: text for id_, _, text in records.read_texts(database, edges=True, ids=ids)}
    standing = {edge.key for edge in not_overruled(edges)}
    supply = {edge.key: edge for edge in edges if edge.type in (SUPPLIES.type, CONSUMES.type)}
    stated: dict[tuple[str, str, str], list[Stated]] = {}
    leaving: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for key in supply:
        leaving[key[0]].append(key)
    for id_, text in texts.items():
        check_cancelled()
        stored = CompanyRecords(None, text)
        # After a buyer and its supplier are merged they have no edge, but the money was still spent.
        loops = [(id_, id_, kind.type) for kind in (SUPPLIES, CONSUMES) if pairs is None or (id_, id_) in pairs]
        for key in {*leaving[id_], *loops} if text else ():
            if record := stored.edge(key):
                present = supply[key].sources if key in supply else ()
                statements = format_2.upgraded(record, stating).statements
                kept = [s for s in statements if s.source in present or (key[0] == key[1] and s.original_ids)]
                if ledgers := stated_on(key, kept):
                    stated[key] = ledgers
                    supply.setdefault(key, KnownEdge(*key))
    by_hand = {key[0] for key, edge in supply.items() if key not in stated and edge.properties.get("dates")}
    with_lists = {edge.key: edge for edge in known.touching(database, by_hand)} if by_hand else {}
    claims: dict[tuple[str, str], list[KnownEdge]] = defaultdict(list)
    for key, edge in sorted(supply.items()):
        claims[_seller_and_buyer(edge)].append(edge if key in stated else with_lists.get(key, edge))
    for spellings in claims.values():
        yield from _of_claim(spellings, stated, standing, to)


def _of_claim(
    spellings: list[KnownEdge],
    stated: dict[tuple[str, str, str], list[Stated]],
    standing: set[tuple[str, str, str]],
    to: Denomination,
) -> Iterator[EdgeDealings]:
    """`a SUPPLIES b` and `b CONSUMES a` are one claim, so a payment that both list counts once."""
    ledgers: list[Stated] = []
    edge_of: dict[int, tuple[KnownEdge, bool]] = {}
    for edge in spellings:
        on_edge, edited = stated.pop(edge.key, []), False
        counted = [dealing for _, dealings in count_once(on_edge).counted for dealing in dealings]
        if on_edge and edge.properties and edge.get("amount") != total(dealing.value for dealing in counted):
            # An edited total can stand for one dealing, but cannot be shared out among months or categories.
            edited = any(dealing.paid for dealing in counted) or len({d.category for d in counted}) > 1
            on_edge = on_edge if edited else []
        if not on_edge:
            source, category = next(iter(edge.sources), MANUAL), counted[0].category if counted else ""
            shown = Statement(source, dealings=_in_currency(_as_shown(edge, category), edge.get("currency"), to))
            on_edge = [(_seller_and_buyer(edge), shown)]
        ledgers += on_edge
        edge_of |= {id(statement): (edge, edited) for _, statement in on_edge}
    counting = count_once(ledgers)
    with_dealings = {statement.source for _, statement in ledgers}
    others = {source for edge in spellings for source in edge.sources} - with_dealings
    says_much = any(dealing[:4] != Dealing()[:4] for _, dealings in counting.counted for dealing in dealings)
    for statement, dealings in counting.counted:
        edge, edited = edge_of[id(statement)]
        names = {statement.source, *others, *(again.source for again, first in counting.repeats if first is statement)}
        # A row with no amount and no date must not keep a link alive whose payments are all long past.
        rows = [dealing for dealing in dealings if dealing[:4] != Dealing()[:4]] if says_much else dealings
        yield EdgeDealings(edge, statement, rows, tuple(sorted(names)), edited, edge.key not in standing)


def _seller_and_buyer(edge: KnownEdge) -> tuple[str, str]:
    return (edge.source, edge.target) if edge.type == SUPPLIES.type else (edge.target, edge.source)


def _as_shown(edge: KnownEdge, category: str) -> tuple[Dealing, ...]:
    """Return the dealings of an edge that was made or edited in Cypher, where any property may hold anything."""
    amount = edge.get("amount") if _is_amount(edge.get("amount")) else None
    since, until = day_of(edge.get("since")), day_of(edge.get("until"), last=True)
    dates, amounts, categories = (
        items if isinstance(items := edge.properties.get(name), list) else []
        for name in ("dates", "amounts", "categories")
    )
    payments = [
        Dealing(paid, day_of(day), category=str(what))
        for day, paid, what in zip(dates, amounts, [*categories, *[""] * len(dates)], strict=False)
        if _is_amount(paid)
    ]
    category = category or (what if isinstance(what := edge.get("category"), str) else "")
    if not payments:
        return (Dealing(amount, None, since, until, category=category),)
    rest = total([amount, -(total(payment.amount for payment in payments) or 0)]) if amount is not None else 0
    return (*payments, Dealing(rest)) if rest else tuple(payments)


def _in_currency(dealings: tuple[Dealing, ...], currency: Any, to: Denomination) -> tuple[Dealing, ...]:
    """An edge that was made in Cypher may name another currency. If that has no rate, its amount is not known."""
    if not isinstance(currency, str) or not to.currency or (code := currency.upper()) in ("", to.currency):
        return dealings
    if not (rates := ExchangeRates()).has(code, to.currency):
        return tuple(dealing._replace(amount=None) for dealing in dealings)
    return tuple(d._replace(currency=code, converted=value_in(d.amount, code, d, 1, to, rates)) for d in dealings)


def _is_amount(value: Any) -> TypeGuard[Amount]:
    return type(value) in (int, float) and math.isfinite(value)
