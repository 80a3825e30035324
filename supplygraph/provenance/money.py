"""The steps by which one load changes the graph's dealings."""

from collections.abc import Collection
from dataclasses import dataclass, field

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.money import Denomination, Reconciliation, scale_of
from supplygraph.loaders.batch import Origin
from supplygraph.loaders.rates import ExchangeRates
from supplygraph.loaders.resolve.statements import SaidOfEdge, Statements
from supplygraph.provenance import currencies, doubts
from supplygraph.provenance.counting import stated_on
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.reconciliation import reconcile
from supplygraph.provenance.reloading import NewLedger, Reload
from supplygraph.provenance.statements import EXPORTED, LedgerFile, Statement
from supplygraph.provenance.undated import UndatedAmounts, settle_undated
from supplygraph.support.context import spell
from supplygraph.support.wording import some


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
        self._signs_guessed: set[Origin] = set()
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
            EXPORTED if table.exported else table.origin.path, table.part, table.columns, *headers, table.negated
        )
        statement.dealings = tuple(said.dealings)
        self._new.append(statement)
        for old in item.statements:
            if old.default_currency and (old.source == statement.source or old.file.path == statement.file.path):
                self._default_currencies[statement.source] = old.default_currency
        if table.signs_guessed:
            self._signs_guessed.add(table.origin)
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
                # Where most rows are listed again, the others may be mistakes that the user meant to take out.
                (self.warnings if again.listed_again > len(again.kept) else self.notes).append(again.about_kept())
        for statement in self._new:
            # A source that states no currency stays in the one that it was first loaded in.
            statement.default_currency = self._default_currencies.get(statement.source, "")
            currencies.convert(statement, self._to, self._options.rates)

    def finish(self) -> None:
        ledgers, to, rates = list(self._ledgers.values()), self._to, self._options.rates
        questions, warnings = settle_undated(self._state, ledgers, self._options.undated)
        self.questions += questions
        self.questions += filter(None, map(doubts.about_sheets, ledgers))
        self.questions += filter(None, (doubts.about_signs(x) for x in ledgers if x.origin in self._signs_guessed))
        self.warnings += [*warnings, *self._about_unmarked()]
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

    def _about_unmarked(self) -> list[str]:
        """Warn where amounts that state no currency are taken for one that only another source or a report chose."""
        to, sources = self._to, self._state.sources
        if to.chosen:
            stated = currencies.commonest_currencies(self._stated)
            is_foreign = any(source.currency not in (None, "", to.currency) for source in sources.values())
            unmarked = [name for name, code in stated.items() if not code and is_foreign and name not in sources]
        else:
            unmarked = [name for name, source in sources.items() if source.currency == "" and self.converts_graph]
        if not unmarked or not to.currency:
            return []
        return [
            f"The amounts of {some(sorted(unmarked))} state no currency, and count as {to.currency}. If they are in "
            f"another, load them again with {spell('currency')}."
        ]
