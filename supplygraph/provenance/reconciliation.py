"""Accounting for every amount that a load has read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from supplygraph.domain.dealings import Amount, Dealing, total
from supplygraph.domain.money import Reconciliation
from supplygraph.provenance.counting import Stated, count_once, stated_on
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.reloading import NewLedger
from supplygraph.provenance.statements import Statement
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some


class _Row(NamedTuple):
    """As much of a dealing as makes it the same money."""

    day: object
    value: Amount


def reconcile(
    state: GraphState, ledgers: Sequence[NewLedger], unread: Sequence[Amount | None]
) -> tuple[Reconciliation, list[str]]:
    """Compare the dealings that counted before with those that count now. Return the sums, and notes on other files.

    `unread` are the amounts of the rows that became no dealing, such as totals.
    """
    new = {(s.source, s.file.path) for ledger in ledgers for *_, s in ledger.statements}
    added: list[Amount] = []
    replaced: list[Amount] = []
    involved: dict[str, Counter[str]] = {what: Counter() for what in ("repeats", "lookalikes", "replaced")}
    differing: set[str] = set()
    done: set[TrackedItem] = set()
    for item in list(state.opened_edges.values()):
        if item in done:
            continue
        done.update(edges := state.both_spellings(item))
        was = [stated for edge in edges for stated in stated_on(edge.edge_key, edge.old_statements)]
        now = [stated for edge in edges for stated in edge.ledgers()]
        counting = count_once(now)
        if not was and len(now) == 1 and (now[0][1].source, now[0][1].file.path) in new:  # there is nothing to compare
            added += [value for _, dealings in counting.counted for d in dealings if (value := d.value) is not None]
            continue
        before, after = _rows(count_once(was).counted), _rows(counting.counted)
        read = _rows((s, s.dealings) for _, s in now if (s.source, s.file.path) in new)
        added += [row.value for row in ((after - before) & read).elements()]
        if lost := before - after:
            replaced += [row.value for row in lost.elements()]
            involved["replaced"].update(_files_with(lost, was))
        for what in ("repeats", "lookalikes"):
            for later, first in getattr(counting, what):
                if (later.source, later.file.path) in new:
                    involved[what][first.file.path] += 1
                elif (first.source, first.file.path) in new:
                    involved[what][later.file.path] += 1
        differing |= counting.differing
    statements = [(item, s) for ledger in ledgers for item, _, s in ledger.statements]
    # A statement that only fills blanks loses its dealings if the edge has some already.
    refused = [s for item, s in statements if not any(kept.dealings is s.dealings for kept in item.statements)]
    left_out = _sum([*unread, *(dealing.value for s in refused for dealing in s.dealings)])
    whole = _sum([*unread, *(dealing.value for _, s in statements for dealing in s.dealings)])
    gained = _sum(added)
    money = Reconciliation(whole, gained, _sum([whole, -gained, -left_out]), _sum(replaced), left_out)
    notes = _notes(involved, some(sorted(differing), 3))
    if rows := sum(len(statement.dealings) for statement in refused):
        notes.append(
            f"Left out {count(rows, 'row')} for pairs that have some, because of {spell('keep_existing', True)}."
        )
    return money, notes


def _rows(counted: Iterable[tuple[Statement, Sequence[Dealing]]]) -> Counter[_Row]:
    return Counter(_Row(d.day, value) for _, dealings in counted for d in dealings if (value := d.value) is not None)


def _files_with(rows: Counter[_Row], stated: list[Stated]) -> set[str]:
    return {s.file.path for _, s in stated if not rows.keys().isdisjoint(_rows([(s, s.dealings)]))}


def _sum(amounts: Iterable[Amount | None]) -> Amount:
    return total(amounts) or 0


def _notes(involved: dict[str, Counter[str]], columns: str) -> list[str]:
    wording = {
        "repeats": "Counted once: {rows} that {files} has too.",
        "lookalikes": "Counted apart: {rows} with the date and amount of one in {files}, as they differ in {columns}.",
        "replaced": "Amounts from {files} no longer count.",
    }
    return [
        wording[what].format(rows=count(files.total(), "row"), files=some(sorted(files), 3), columns=columns)
        for what, files in involved.items()
        if files
    ]
