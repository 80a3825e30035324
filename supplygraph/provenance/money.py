"""The steps by which one load changes the graph's dealings."""

from collections.abc import Collection
from dataclasses import dataclass, field

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.money import Denomination, Reconciliation, scale_of
from supplygraph.loaders.batch import Origin
from supplygraph.loaders.rates import ExchangeRates
from supplygraph.loaders.resolve.statements import SaidOfEdge, Statements
from supplygraph.provenance import currencies
from supplygraph.provenance.counting import stated_on
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.reconciliation import reconcile
from supplygraph.provenance.reloading import NewLedger, Reload
from supplygraph.provenance.statements import EXPORTED, LedgerFile, Statement
from supplygraph.provenance.undated import UndatedAmounts, settle_undated
from supplygraph.support.wording import count, some


@dataclass(frozen=True)
class MoneyOptions:
    undated: UndatedAmounts = UndatedAmounts.ASK
    report_currency: str | None = None
    rates: ExchangeRates = field(default_factory=ExchangeRates)


class MoneyUpdate:
    """Its methods are called in turn. The new statements are applied between `prepare` and `finish`."""

    def __init__(self, state: GraphState, stated: Statements, options: MoneyOptions, replaced: Collection[str]) -> None:
        self._state, self._stated, self._options = state, stated, options
        self.denomination = currencies.choose_denomination(
            state.denomination, state.sources, replaced, stated, options.report_currency
        )
        self._to, before = self.denomination or Denomination(), state.denomination or Denomination()
        self.converts_graph = before.converting or before.currency != self._to.currency
        self._ledgers: dict[Origin, NewLedger] = {}
        self._new: list[Statement] = []
        self._default_currencies: dict[str, str] = {}
        self.reconciliation = Reconciliation()
        self.questions: list[str] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []

    def add(self, item: TrackedItem, statement: Statement, said: SaidOfEdge) -> None:
        table = said.table
        headers = table.category_column or "", table.amount_column or "", table.date_columns, table.total_in
        statement.file = LedgerFile(
            EXPORTED if table.exported else table.origin.path, table.part, table.columns, *headers
        )
        statement.dealings = tuple(said.dealings)
        self._new.append(statement)
        for old in item.statements:
            if old.default_currency and (old.source == statement.source or old.file.path == statement.file.path):
                self._default_currencies[statement.source] = old.default_currency
        if not table.exported:
            ((pair, _),) = stated_on(item.edge_key, [statement])
            self._ledgers.setdefault(table.origin, NewLedger(table.origin)).statements.append((item, pair, statement))

    def convert(self, leaving: Collection[str]) -> None:
        """Convert what the graph holds, if its currency changes. The sources that are `leaving` need no rates."""
        for key, _ in self._state.edge_keys() if self.converts_graph else ():
            for _, statement in self._state.edge(key).ledgers():
                if statement.source not in leaving and statement.valued_in != self._to.currency:
                    currencies.convert(statement, self._to, self._options.rates)

    def prepare(self, *, reload: bool) -> None:
        """Take out what the files replace of their own earlier versions, and convert their dealings."""
        rule = self._options.undated
        for ledger in self._ledgers.values() if reload else ():
            again = Reload(self._state, ledger, keep_old_rows=rule is UndatedAmounts.ADD)
            again.run(insist=rule is UndatedAmounts.REPLACE)
            self.questions += filter(None, [again.question()])
            if again.kept:
                self.notes.append(
                    f"Kept {count(again.kept, 'dealing')} from an earlier load of {ledger.origin.path}, which it no "
                    "longer covers."
                )
        for statement in self._new:
            # A source that states no currency stays in the one that it was first loaded in.
            statement.default_currency = self._default_currencies.get(statement.source, "")
            currencies.convert(statement, self._to, self._options.rates)

    def finish(self) -> None:
        ledgers, to, rates = list(self._ledgers.values()), self._to, self._options.rates
        questions, self.warnings = settle_undated(self._state, ledgers, self._options.undated)
        self.questions += questions
        unread = [
            currencies.value_in(
                row.amount, row.currency, Dealing(), scale_of(table.amount_column or "") / to.scale, to, rates
            )
            for table in self._stated.tables
            for row in table.left_out
        ]
        self.reconciliation, notes = reconcile(self._state, ledgers, unread)
        for origin in sorted(set(rates.used.values())):
            converted = some(sorted(code for code, used in rates.used.items() if used == origin), 10)
            self.notes.append(f"Converted {converted} to {to.currency} at each dealing's date, by {origin}.")
        self.notes += notes
