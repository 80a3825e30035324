"""An undated amount for a pair that has amounts from another file is ambiguous: it may add to them, or replace them."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from supplygraph.provenance.counting import count_once
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.reloading import NewLedger
from supplygraph.provenance.statements import Key, Statement
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some


class UndatedAmounts(Enum):
    ASK = auto()
    ADD = auto()
    REPLACE = auto()
    REFRESH = auto()
    """A whole source is replaced. Its amounts supersede other undated ones, and give way to dated payments."""


def settle_undated(
    state: GraphState, ledgers: Sequence[NewLedger], rule: UndatedAmounts
) -> tuple[list[str], list[str]]:
    """Mark the statements that are in the graph by now as `rule` says. Return the questions, and the warnings."""
    questions, warnings = [], []
    place = {ledger.origin.path: ledger.origin.place for ledger in ledgers}
    for ledger in ledgers:
        path, dated = ledger.origin.path, any(d.day for *_, s in ledger.statements for d in s.dealings)
        priced = [entry for entry in ledger.statements if any(d.amount is not None for d in entry[2].dealings)]
        clashes = []
        for item, pair, statement in (entry for entry in priced if id(entry[2]) not in ledger.settled):
            others = _counting_beside(state, item, pair, path)
            # Between two files of one load, the undated one decides, or else the later.
            if dated:
                others = [(i, s) for i, s in others if s.has_undated_amounts_only and s.file.path not in place]
            else:
                later = {other for other, at in place.items() if at > place[path]}
                others = [(i, s) for i, s in others if not (s.has_undated_amounts_only and s.file.path in later)]
            clashes += [(item, pair, statement, others)] if others else []
        if not clashes:
            continue
        files = some(sorted({other.file.path for *_, others in clashes for _, other in others}), 3)
        pairs = count(len(clashes), "pair")
        is_copy = len(clashes) == len(priced) and all(_repeats(s, [o for _, o in others]) for *_, s, others in clashes)
        if rule in (UndatedAmounts.REPLACE, UndatedAmounts.REFRESH):
            for *_, statement, others in clashes:
                _supersede(statement, others, yields=rule is UndatedAmounts.REFRESH)
        elif dated:
            warnings.append(
                f"{path} adds payments to {pairs} with an undated amount from {files}, and both count. If that amount "
                f"is their total, unload its source."
            )
        elif rule is UndatedAmounts.ASK and is_copy:
            warnings.append(
                f"{path} has no dates, and only repeats {files}. If it is new money, give {spell('add', True)}."
            )
        else:
            for *_, statement, _ in clashes:
                statement.added = True
            if rule is UndatedAmounts.ASK:
                questions.append(
                    f"{path} has no dates, and gives amounts for {pairs} that {files} has amounts for. Give "
                    f"{spell('add', True)} if they are further payments, or {spell('replace', True)} if they take the "
                    "place of those. Going ahead adds them."
                )
    return questions, warnings


def _counting_beside(state: GraphState, item: TrackedItem, pair: Key, path: str) -> list[tuple[TrackedItem, Statement]]:
    """Return the other files' statements of amounts for a pair, in either spelling of its edge."""
    return [
        (edge, statement)
        for edge in state.both_spellings(item)
        for other_pair, statement in edge.ledgers()
        if other_pair == pair and statement.file.path != path
        if any(dealing.amount is not None for dealing in statement.dealings)
    ]


def _repeats(statement: Statement, others: list[Statement]) -> bool:
    def rows(statements: list[Statement]) -> int:
        return sum(len(dealings) for _, dealings in count_once([((), s) for s in statements]).counted)

    return rows([*others, statement]) == rows(others)


def _supersede(new: Statement, others: list[tuple[TrackedItem, Statement]], *, yields: bool) -> None:
    payments = tuple(other.file.path for _, other in others if not other.has_undated_amounts_only)
    if yields and payments:
        new.superseded_by = payments
        return
    for edge, other in others:
        paths = tuple(dict.fromkeys((*other.superseded_by, new.file.path)))
        edge.replace_statement(other, replace(other, superseded_by=paths))
