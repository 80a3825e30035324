"""A file that is loaded again from the same path replaces its own dealings, but only those that it now covers.

It covers the buyers that it names, from its first date to its last. So a corrected file corrects, and next month's
`export.csv` adds to last month's. A table from Python has no path to know it by, so it takes no dated dealing away.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from supplygraph.domain.dealings import Dealing, total
from supplygraph.domain.properties import joined
from supplygraph.loaders.batch import Origin
from supplygraph.provenance.counting import stated_on
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.statements import Key, Statement
from supplygraph.support.context import spell
from supplygraph.support.wording import count

_Placed = tuple[TrackedItem, Key, Statement]
"""A statement after its edge, and the seller and buyer that it is about."""


@dataclass
class NewLedger:
    """The dealings that one file of a load states."""

    origin: Origin
    statements: list[_Placed] = field(default_factory=list)
    settled: set[int] = field(default_factory=set)
    """These are the `id`s of the statements whose pair the file had before, with nothing left to settle."""


@dataclass
class Reload:
    """What loading one file again takes from the graph."""

    state: GraphState
    ledger: NewLedger
    keep_old_rows: bool
    removed: list[tuple[Key, Dealing]] = field(default_factory=list)
    kept: list[Dealing] = field(default_factory=list)
    """These and `removed` are the old dealings that the file no longer lists."""
    listed_again: int = 0

    def run(self, *, insist: bool) -> None:
        """With `insist`, rows that another file had superseded are up for decision again."""
        old, sources = self._old_statements(), {statement.source for *_, statement in self.ledger.statements}
        is_covered = self._coverage(old)
        successors: dict[tuple[TrackedItem, Key], list[Statement]] = defaultdict(list)
        for item, pair, statement in self.ledger.statements:
            successors[item, pair].append(statement)
        for item, pair, statement in old:
            unmatched = Counter(_stated(d) for successor in successors[item, pair] for d in successor.dealings)
            self._inherit(statement, successors[item, pair], insist=insist)
            left = []
            for dealing in statement.dealings:
                if unmatched[_stated(dealing)] > 0:
                    unmatched[_stated(dealing)] -= 1
                    self.listed_again += 1
                    left += [] if statement.source in sources else [dealing]  # another source goes on stating it
                elif is_covered(pair, dealing) and not self.keep_old_rows:
                    self.removed.append((pair, dealing))
                else:
                    self.kept.append(dealing)
                    left.append(dealing)
            item.replace_statement(statement, _with_only(statement, left, has_successor=bool(successors[item, pair])))

    def question(self) -> str | None:
        """Ask if the file has too little in common with what it would replace, as when one stray date reaches back.

        A removed row looks corrected if the file has one of the same day, for the same pair or the same amount.
        """
        rows = [(pair, d) for _, pair, statement in self.ledger.statements for d in statement.dealings]
        marks = {(d.day, mark) for pair, d in rows for mark in (pair, d.amount)} if self.removed else set()
        corrected = sum((d.day, pair) in marks or (d.day, d.amount) in marks for pair, d in self.removed)
        if len(self.removed) - corrected <= 2 * (self.listed_again + min(corrected, len(rows))):
            return None
        return (
            f"{self.ledger.origin.path} was loaded before, with mostly other rows. Going ahead removes "
            f"{_described([dealing for _, dealing in self.removed])} that it no longer lists. To keep them, give "
            f"{spell('add', True)}."
        )

    def about_kept(self) -> str:
        return (
            f"Kept {_described(self.kept)} from an earlier load of {self.ledger.origin.path}, which it no longer "
            f"covers. If they were wrong, load the whole of it with {spell('source')} and {spell('replace', True)}."
        )

    def _old_statements(self) -> list[_Placed]:
        origin, sheets = self.ledger.origin, {statement.file.sheet for *_, statement in self.ledger.statements}
        return [
            (item, pair, statement)
            for item, edge in self._edges()
            for pair, statement in stated_on(edge, item.statements)
            if statement.file.path == origin.path and (statement.file.sheet in sheets or not origin.one_sheet)
        ]

    def _coverage(self, old: Sequence[_Placed]) -> Callable[[Key, Dealing], bool]:
        """Return a test of whether the file now covers an old dealing's buyer and day."""
        new = self.ledger.statements
        days = [dealing.day for *_, statement in new for dealing in statement.dealings if dealing.day]
        first, last = (min(days), max(days)) if days and self.ledger.origin.is_file else (date.max, date.min)
        buyers = {buyer for _, (_, buyer), _ in new}
        with_other_days = {
            buyer for _, (_, buyer), s in old if any(d.day and not first <= d.day <= last for d in s.dealings)
        }

        def is_covered(pair: Key, dealing: Dealing) -> bool:
            _, buyer = pair
            # An undated row belongs to the version of the file that had the dated rows around it.
            return buyer in buyers and (first <= dealing.day <= last if dealing.day else buyer not in with_other_days)

        return is_covered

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
                self.ledger.settled.add(id(new))


def _described(dealings: Sequence[Dealing]) -> str:
    amount = total(dealing.value for dealing in dealings)
    return count(len(dealings), "dealing") + ("" if amount is None else f" ({amount:,.2f})")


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
