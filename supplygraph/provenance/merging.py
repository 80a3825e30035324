"""Moving what was stated to where its ids lead. A statement remembers those ids, so a move can be taken back."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from supplygraph.domain.relations import Claim
from supplygraph.domain.values import Verdict
from supplygraph.graph.merges import OwnEdge
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import Item
from supplygraph.provenance.records import Former, Key, Statement

Into = Mapping[str, str]
"""For each merged id, the company that holds it."""


def move_statements(state: GraphState, company: str, into: Into) -> None:
    """For one company and its edges, now that ids lead to `into`."""
    keys = [key for key, _ in state.edge_keys() if company in key[:2]]
    for item, edge_type in [(state.company(company), ""), *((state.edge(key), key[2]) for key in keys)]:
        for home, (statements, formers) in _leaving(item, into).items():
            target = state.edge((home[0], home[1], edge_type)) if edge_type else state.company(home[0])
            target.receive(
                [replace(s, under=() if s.under == home else s.under) for s in statements],
                [former for former in formers if former.under != home],
            )
            for former in reversed(formers):
                if former.under == home:
                    target.resume(former)


def _leaving(item: Item, into: Into) -> dict[Key, tuple[list[Statement], list[Former]]]:
    def home(under: Key) -> Key:
        return tuple(into.get(id_, id_) for id_ in under or item.key)

    leaving: dict[Key, tuple[list[Statement], list[Former]]] = defaultdict(lambda: ([], []))
    users_part = item.as_former() if item.existed and home(item.key) != item.key else None
    for record in (item.record, item.waiting):
        for statement in record.statements:
            leaving[home(statement.under)][0].append(replace(statement, under=statement.under or item.key))
        for former in record.formers:
            leaving[home(former.under)][1].append(former)
        record.statements = [s for s in record.statements if home(s.under) == item.key]
        record.formers = [former for former in record.formers if home(former.under) == item.key]
    leaving.pop(item.key, None)
    if users_part:
        leaving[home(item.key)][1].append(users_part)
    elif len(leaving) == 1 and item.edited and not item.is_company and not item.has_sources:
        # The edge was there only for what leaves, so what the user has put on it since goes along.
        ((key, (_, formers)),) = leaving.items()
        formers.append(replace(item.as_former(), under=key))
    return leaving


def move_verdicts(
    remembered: Sequence[Verdict], shown: Sequence[Verdict], before: Into, after: Into
) -> tuple[list[Verdict], list[Verdict]]:
    """The verdicts to give or withdraw, and those to remember as they were given. On each claim the newest shows."""
    now, was = {verdict.claim: verdict for verdict in shown}, _newest(remembered, before)
    given = [v for v in remembered if (moved := _moved(v, before)) is None or moved.claim in now]
    given += [verdict for claim, verdict in now.items() if was.get(claim) != verdict]
    given = list(_newest(given, {}).values())
    wanted = _newest(given, after)
    writes = [replace(verdict, holds=None) for claim, verdict in now.items() if claim not in wanted]
    writes += [verdict for claim, verdict in wanted.items() if now.get(claim) != verdict]
    crowded = {moved.claim for v in given if (moved := _moved(v, after)) and moved != v}
    return writes, [v for v in given if (moved := _moved(v, after)) is None or moved.claim in crowded]


def _moved(verdict: Verdict, into: Into) -> Verdict | None:
    """None if its two companies have become one."""
    source, target = (into.get(id_, id_) for id_ in (verdict.source, verdict.target))
    return (
        None
        if source == target and verdict.source != verdict.target
        else replace(verdict, source=source, target=target)
    )


def _newest(verdicts: Sequence[Verdict], into: Into) -> dict[Claim, Verdict]:
    oldest_first = sorted(
        verdicts, key=lambda v: (v.at or datetime.min.replace(tzinfo=UTC), v.source not in into, v.target not in into)
    )
    return {moved.claim: moved for verdict in oldest_first if (moved := _moved(verdict, into))}


def own_edges_back(
    now: Mapping[str, OwnEdge], journal: Sequence[OwnEdge], before: Into, after: Into
) -> dict[str, tuple[str | int, ...]]:
    """The new ends of each edge that a merge had moved. One that has been edited since is known by its ends."""

    def led(edge: OwnEdge, into: Into) -> OwnEdge:
        return edge._replace(ends=tuple(into.get(end, end) if isinstance(end, str) else end for end in edge.ends))

    moves, unclaimed, unfound = {}, dict(now), Counter(journal)
    for fields in (3, 2):
        alike: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for element, edge in unclaimed.items():
            alike[edge[:fields]].append(element)
        for old in list(unfound.elements()):
            if elements := alike[led(old, before)[:fields]]:
                element, unfound[old] = elements.pop(), unfound[old] - 1
                if unclaimed.pop(element).ends != led(old, after).ends:
                    moves[element] = led(old, after).ends
    return moves
