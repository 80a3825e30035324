"""Adding what sources state now, and removing what they no longer state. Only items in memory change."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import ALIASES
from supplygraph.domain.relations import KEPT
from supplygraph.graph.records import EdgeKey
from supplygraph.graph.sources import Source
from supplygraph.loaders.resolve.resolver import Statements
from supplygraph.provenance.currencies import commonest_currencies
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem, same
from supplygraph.provenance.money import MoneyOptions, MoneyUpdate
from supplygraph.provenance.statements import Statement
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some


@dataclass(frozen=True)
class ApplyOptions:
    replaced: Collection[str] = ()
    """These sources state nothing from now on but what is being applied."""
    keep_existing: bool = False
    overwrite_edits: bool = False
    refresh: bool = False
    """In a refresh of attached nodes, a statement that is only repeated stays behind those of later loads."""
    unloaded: str | None = None
    """In a refresh, this is the attached source that is being unloaded."""
    money: MoneyOptions = field(default_factory=MoneyOptions)


@dataclass
class Applied:
    money: MoneyUpdate
    sources: dict[str, Source] = field(default_factory=dict)
    """These are the sources that state anything, as they are to be saved."""
    ledger_paths: dict[str, frozenset[str]] = field(default_factory=dict)
    """For each of those sources, this has the files whose dealings it was just given."""
    unstated: set[str] = field(default_factory=set)
    """These are the ids of the companies that no source states any longer."""
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)

    @property
    def takes_most(self) -> bool:
        """Say whether over half of the companies, or of the edges, of the replaced sources are withdrawn."""
        return any(
            self.counts[f"{kind}_withdrawn"] * 2 > self.counts[f"{kind}_before"] for kind in ("companies", "edges")
        )


def apply(state: GraphState, stated: Statements, options: ApplyOptions) -> Applied:
    return _Application(state, stated, options).run()


class _Application:
    def __init__(self, state: GraphState, stated: Statements, options: ApplyOptions) -> None:
        self.state, self.stated, self.options, self.into = state, stated, options, state.merged_into
        self.money = MoneyUpdate(state, stated, options.money, options.replaced)
        self.out = Applied(self.money)
        self.new: dict[TrackedItem, list[tuple[Statement, bool]]] = defaultdict(list)

    def run(self) -> Applied:
        self._gather()
        self.money.convert(self.options.replaced)
        if self.options.refresh:  # which compares the new statements with the old, so they need their values first
            self.money.prepare(reload=False)
        withdrawing = self._withdraw() if self.options.replaced else {}
        if not self.options.refresh:
            self.money.prepare(reload=not self.options.keep_existing)
        for item, statements in self.new.items():
            for statement, exported in statements:
                self._state(item, statement, exported=exported)
        for item, (had_them, values) in withdrawing.items():
            kind = "companies" if item.is_company else "edges"
            self.out.counts.update(
                {f"{kind}_before": bool(had_them), f"{kind}_withdrawn": bool(had_them - {*(item.sources() or ())})}
            )
            if item.is_company and not item.has_sources:
                item.keep(values)
                self.out.unstated.add(item.key[0])
        self._report_edits()
        self.money.finish()
        self._note_sources()
        return self.out

    def _note_sources(self) -> None:
        paths: dict[str, dict[str, str]] = {}
        for statement, _ in (entry for new in self.new.values() for entry in new if entry[0].source != KEPT):
            paths.setdefault(statement.source, {}).update({statement.file.path: statement.file.path})
        currencies = commonest_currencies(self.stated)
        for name, files in paths.items():
            before = self.state.sources.get(name, Source())
            if name in self.options.replaced:
                before = replace(before, files={}, currency=None, spellings={}, unfinished=frozenset())
            files = before.files | {path: path for path in files if path}
            currency = before.currency or currencies.get(name, before.currency)
            spellings = before.spellings | self.stated.spellings
            self.out.ledger_paths[name] = loaded = frozenset(filter(None, paths[name]))
            self.out.sources[name] = replace(
                before, files=files, currency=currency, spellings=spellings, unfinished=before.unfinished - loaded
            )

    def _gather(self) -> None:
        """Turn what was read into statements, each on the item that holds its ids after any merges."""
        for (_, source, id_), said in sorted(self.stated.companies.items(), key=lambda entry: entry[0][0].place):
            item = self.state.company(self.into.get(id_, id_))
            if not item.existed and not item.record.initial_name and said.called != id_:
                item.record.initial_name = said.called
            statement = Statement(source, said.values, original_ids=(id_,) if id_ in self.into else ())
            self.new[item].append((statement, said.exported))
        for (_, _, source, key), edge in self.stated.edges.items():
            statement, home = Statement(source, edge.values), self._home(key)
            statement.original_ids = () if home == key else key[:2]
            if edge.dealings:
                self.money.add(self.state.edge(home), statement, edge)
            self.new[self.state.edge(home)].append((statement, edge.table.exported))

    def _home(self, key: EdgeKey) -> EdgeKey:
        return self.into.get(key[0], key[0]), self.into.get(key[1], key[1]), key[2]

    def _withdraw(self) -> dict[TrackedItem, tuple[set[str], dict[str, object]]]:
        """Remove the replaced sources' statements. Return for each item which of them it had, and its old values."""
        state, replaced = self.state, set(self.options.replaced)
        named = {(source, end) for _, _, source, key in self.stated.edges for end in key[:2]}
        stating = {id_: stored.sources for id_, stored in state.companies.items() if stored.sources is not None}
        items = [state.company(id_) for id_, sources in stating.items() if not sources or replaced & {*sources}]
        items += [state.edge(key) for key, sources in state.edge_keys() if sources is None or replaced & {*sources}]
        found, asked_about = {}, {self.options.unloaded} if self.options.unloaded else replaced
        for item in items:

            def spared(old: Statement, item: TrackedItem = item) -> bool:
                # A company that was made only for an edge is stated for as long as its source's edges name it.
                bare = item.is_company and not old.values and (old.source, *(old.original_ids or item.key)) in named
                return (bare and not self.options.refresh) or (
                    self.options.refresh and (old, False) in self.new.get(item, ())
                )

            found[item] = asked_about & {*(item.old_sources or ())}, item.stated() if item.is_company else {}
            item.withdraw(replaced, spared)
        return found

    def _state(self, item: TrackedItem, statement: Statement, *, exported: bool) -> None:
        if self.options.refresh and statement in item.record.statements:
            item.replace_statement(item.record.statements[item.record.statements.index(statement)], statement)
            return
        if exported and item.existed and statement.source in (*(item.sources() or ()), KEPT):
            # An export shows every source's values and the user's own, so only what was typed over them is news.
            values = {name: v for name, v in statement.values.items() if not same(v, item.properties.get(name))}
            if not values:
                return
            statement = Statement(statement.source, values, original_ids=statement.original_ids)
        item.state(statement, keep_existing=self.options.keep_existing, overwrite_edits=self.options.overwrite_edits)

    def _report_edits(self) -> None:
        """Warn of the values that a file states but that do not show, because the user has edited them."""
        standing: Counter[str] = Counter()
        for item, statements in self.new.items():
            if item.edited and not self.options.keep_existing:
                wanted = item.stated()
                given = {
                    n
                    for s, _ in statements
                    for n in (*s.values, *((s.file.total_in, *DEALING_PROPERTIES) if s.dealings else ()))
                }
                clashing = (given & item.edited.keys() & wanted.keys()) - {ALIASES}
                standing.update(name for name in clashing if not same(wanted[name], item.properties.get(name)))
        if standing and not self.options.refresh:
            listed = some((f"{name} ({number:,})" for name, number in sorted(standing.items())), 10)
            self.out.warnings.append(
                f"Kept {count(standing.total(), 'value')} that you set or removed in Cypher, where a file says "
                f"otherwise: {listed}. To take the file's, give {spell('overwrite_edits', True)}."
            )
