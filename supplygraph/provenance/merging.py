"""Moving statements and the user's edges when companies are merged or unmerged."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from supplygraph.graph.merges import OtherNode, OwnEdge
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.item import TrackedItem
from supplygraph.provenance.records import UserEdits
from supplygraph.provenance.statements import Key, Statement

Into = Mapping[str, str]
"""This maps each merged id to the company that holds it."""


def move_statements(state: GraphState, company: str, into: Into) -> None:
    """Move the statements of one company and its edges to the items that their original ids now lead to."""
    keys = [key for key, _ in state.edge_keys() if company in key[:2]]
    for item, edge_type in [(state.company(company), ""), *((state.edge(key), key[2]) for key in keys)]:
        for home, (statements, merged_edits) in _leaving(item, into).items():
            target = state.edge((home[0], home[1], edge_type)) if edge_type else state.company(home[0])
            target.receive(
                [replace(s, original_ids=() if s.original_ids == home else s.original_ids) for s in statements],
                [moved for moved in merged_edits if moved.original_ids != home],
            )
            for moved in reversed(merged_edits):
                if moved.original_ids == home:
                    target.restore_user_edits(moved)


def _leaving(item: TrackedItem, into: Into) -> dict[Key, tuple[list[Statement], list[UserEdits]]]:
    """Take from an item what no longer belongs on it, and return that by the key of its new item."""

    def home(original_ids: Key) -> Key:
        return tuple(into.get(id_, id_) for id_ in original_ids or item.key)

    leaving: dict[Key, tuple[list[Statement], list[UserEdits]]] = defaultdict(lambda: ([], []))
    users_part = item.take_user_edits() if item.existed and home(item.key) != item.key else None
    for record in (item.record, item.dormant):
        for statement in record.statements:
            leaving[home(statement.original_ids)][0].append(
                replace(statement, original_ids=statement.original_ids or item.key)
            )
        for moved in record.merged_edits:
            leaving[home(moved.original_ids)][1].append(moved)
        record.statements = [s for s in record.statements if home(s.original_ids) == item.key]
        record.merged_edits = [moved for moved in record.merged_edits if home(moved.original_ids) == item.key]
    leaving.pop(item.key, None)
    if users_part:
        leaving[home(item.key)][1].append(users_part)
    elif len(leaving) == 1 and item.edited and not item.is_company and not item.has_sources:
        # The edge was there only for what leaves, so what the user has put on it since goes along.
        ((key, (_, merged_edits)),) = leaving.items()
        merged_edits.append(replace(item.take_user_edits(), original_ids=key))
    return leaving


def own_edges_back(
    now: Mapping[str, OwnEdge], journal: Sequence[OwnEdge], before: Into, after: Into
) -> dict[str, tuple[str | OtherNode, ...]]:
    """Return the new ends of each of the user's edges that a merge had moved, by element id."""

    def ends(edge: OwnEdge, into: Into) -> tuple[str | OtherNode, ...]:
        return tuple(into.get(end, end) if isinstance(end, str) else end for end in edge.ends)

    def shape(edge: OwnEdge, into: Into) -> tuple[object, ...]:
        return edge.type, *(end if isinstance(end, str) else end.number for end in ends(edge, into))

    def is_same(old: OwnEdge, edge: OwnEdge, exactly: bool) -> bool:
        nodes = [(a, b) for a, b in zip(old.ends, edge.ends, strict=True) if isinstance(a, OtherNode)]
        same_nodes = all(isinstance(b, OtherNode) and a.is_still(b) for a, b in nodes)
        return same_nodes and (old.properties == edge.properties or not exactly)

    unclaimed: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for element, edge in now.items():
        unclaimed[shape(edge, {})].append(element)
    moves, unfound = {}, Counter(journal)
    for exactly in (True, False):  # an edge that has been edited since is recognised by its ends alone
        for old in list(unfound.elements()):
            candidates = unclaimed[shape(old, before)]
            if found := next((element for element in candidates if is_same(old, now[element], exactly)), None):
                candidates.remove(found)
                unfound[old] -= 1
                if shape(old, before) != shape(old, after):
                    moves[found] = ends(old, after)
    return moves
