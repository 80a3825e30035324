"""A file that is loaded again from the same path replaces its own dealings, but only those that it now covers.

It covers the buyers that it names, from its first date to its last. So a corrected file corrects, and next month's
`export.csv` adds to last month's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.properties import joined
from supplygraph.loaders.batch import Origin
from supplygraph.provenance.counting import stated_on
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.statements import Key, Statement
from supplygraph.support.context import spell
from supplygraph.support.wording import count

_MANY_ROWS = 10


@dataclass
class NewLedger:
    """The dealings that one file of a load states."""

    origin: Origin
    statements: list[tuple[TrackedItem, Key, Statement]] = field(default_factory=list)
    """Each statement comes with its edge, and the seller and buyer that it is about."""
    restated: set[int] = field(default_factory=set)
    """These are the `id`s of the statements whose pair the file had before, with nothing left to settle."""


@dataclass
class Reload:
    """What loading one file again takes from the graph."""

    state: GraphState
    ledger: NewLedger
    keep_old_rows: bool
    removed: int = 0
    kept: int = 0
    _old_days: set[date] = field(default_factory=set)

    def run(self, *, insist: bool) -> None:
        """With `insist`, rows that another file had superseded are up for decision again."""
        origin, new = self.ledger.origin, self.ledger.statements
        sheets = {statement.file.sheet for *_, statement in new}
        old = [
            (item, pair, statement)
            for item, edge in self._edges()
            for pair, statement in stated_on(edge, item.statements)
            if statement.file.path == origin.path and (statement.file.sheet in sheets or not origin.one_sheet)
        ]
        days = [dealing.day for *_, statement in new for dealing in statement.dealings if dealing.day]
        first, last = (min(days), max(days)) if days else (date.max, date.min)
        buyers, sources = {pair[1] for _, pair, _ in new}, {statement.source for *_, statement in new}
        # An undated row belongs to the version of the file that had the dated rows around it.
        outlasting = {p[1] for _, p, s in old if any(d.day and not first <= d.day <= last for d in s.dealings)}
        successors: dict[tuple[TrackedItem, Key], list[Statement]] = defaultdict(list)
        for item, pair, statement in new:
            successors[item, pair].append(statement)
        for item, pair, statement in old:
            again = Counter(_stated(d) for successor in successors[item, pair] for d in successor.dealings)
            self._inherit(statement, successors[item, pair], insist=insist)
            left = []
            for dealing in statement.dealings:
                self._old_days.add(dealing.day or date.min)
                covered = first <= dealing.day <= last if dealing.day else pair[1] not in outlasting
                if again[_stated(dealing)] > 0:
                    again[_stated(dealing)] -= 1
                    left += [] if statement.source in sources else [dealing]  # another source goes on stating it
                elif covered and pair[1] in buyers and not self.keep_old_rows:
                    self.removed += 1
                else:
                    self.kept += 1
                    left.append(dealing)
            item.replace_statement(statement, _with_only(statement, left, has_successor=bool(successors[item, pair])))

    def question(self) -> str | None:
        """Ask if the new file seems to be a later period's, with a few stray dates that reach into the old one."""
        first, last = min(self._old_days, default=date.max), max(self._old_days, default=date.min)
        days = [d.day or date.min for *_, statement in self.ledger.statements for d in statement.dealings]
        within = sum(first <= day <= last for day in days)
        if self.removed < max(_MANY_ROWS, 2 * within):
            return None
        return (
            f"{self.ledger.origin.path} was loaded before. Going ahead removes {count(self.removed, 'dealing')} that "
            f"it no longer lists, though it now has only {count(within, 'row')} from that time. To keep them, give "
            f"{spell('add', True)}."
        )

    def _edges(self) -> Iterator[tuple[TrackedItem, tuple[str, str, str]]]:
        sources = {name for name, s in self.state.sources.items() if self.ledger.origin.path in s.files.values()}
        for key, stating in self.state.edge_keys() if sources else ():
            if stating is None or not sources.isdisjoint(stating):
                yield self.state.edge(key), key

    def _inherit(self, old: Statement, successors: Sequence[Statement], *, insist: bool) -> None:
        """What was settled about a pair's amounts is not asked again."""
        for new in successors:
            new.added = old.added
            unchanged = list(map(_stated, old.dealings)) == list(map(_stated, new.dealings))
            if unchanged and not insist:
                new.superseded_by = old.superseded_by
            if new.superseded_by or not old.superseded_by:
                self.ledger.restated.add(id(new))


def _stated(dealing: Dealing) -> tuple[object, ...]:
    """This leaves out the other columns, which a correction may change."""
    return dealing.amount, dealing.paid, dealing.start, dealing.end


def _with_only(statement: Statement, left: list[Dealing], *, has_successor: bool) -> Statement | None:
    if len(left) == len(statement.dealings):
        return statement
    if left:
        return replace(statement, dealings=tuple(left), values=_values_of(statement, left))
    # An edge goes with its last amount. One that never had any stays, as that of any other table would.
    if has_successor or any(dealing.amount is not None for dealing in statement.dealings):
        return None
    return Statement(statement.source, statement.values, statement.original_ids)


def _values_of(statement: Statement, dealings: list[Dealing]) -> dict[str, object]:
    """Return a statement's values, with the columns that its dealings have joined afresh from these."""
    file = statement.file
    if file.from_format_2:
        return statement.values
    rows: list[Mapping[str, object]] = [{**dict(d.details), file.category_column: d.category} for d in dealings]
    values = dict(statement.values)
    for name in values.keys() & {*file.columns, file.category_column}:
        cells = [row[name] for row in rows if row.get(name) not in (None, "")]
        if not cells:
            del values[name]
        elif isinstance(values[name], str):
            values[name] = joined(map(str, dict.fromkeys(cells)))
    return values
