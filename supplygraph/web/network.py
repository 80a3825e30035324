"""Laying out a company's network: suppliers to its left and customers to its right, a column for each tier.

Only one company of a column is opened at a time, and only a few partners of each are drawn. So no two lines cross,
however many links there are.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from supplygraph.operations.company import Partner, Profile

WIDTH, HEIGHT, _COLUMN, _ROW, _TOP = 204, 32, 250, 40, 28
_KNOWN, _LIKELY, _DEEPEST = 7, 3, 5


class Node(NamedTuple):
    x: int
    y: int
    id: str
    name: str
    basis: str
    """This is a partner's basis, `self` for the company itself, or `more` for the count of those left out."""
    way: tuple[str, ...] = ()
    """These are the ids that lead to it from the company, with its own last."""
    is_open: bool = False
    side: str = ""


class Line(NamedTuple):
    path: str
    basis: str


class Network(NamedTuple):
    nodes: list[Node]
    lines: list[Line]
    titles: list[tuple[int, str]]
    box: tuple[int, int, int]
    """This is the left edge, the width and the height of the whole."""


def network(start: Profile, opened: Mapping[str, Sequence[str]], profile_of: Callable[[str], Profile]) -> Network:
    """`opened` has the ids that are open among `suppliers` and among `customers`, from the nearest tier outwards."""
    columns: dict[int, list[Node]] = {0: [Node(0, 0, start.id, start.name, "self", is_open=True)]}
    for side, step in (("suppliers", -1), ("customers", 1)):
        profile, way = start, tuple[str, ...]()
        for tier in range(1, _DEEPEST + 1):
            following = opened[side][tier - 1] if tier <= min(len(opened[side]), _DEEPEST - 1) else None
            drawn, more = _drawn(profile, side)
            nodes = [Node(0, 0, p.id, p.name, p.basis, (*way, p.id), p.id == following, side) for p in drawn]
            if more or not drawn:
                nodes.append(Node(0, 0, profile.id, f"and {more:,} more" if more else "none known", "more", side=side))
            columns[step * tier] = nodes
            if following not in {partner.id for partner in drawn}:
                break
            profile, way = profile_of(str(following)), (*way, str(following))
    rows = max(map(len, columns.values()))
    for place, nodes in columns.items():
        top = _TOP + (rows - len(nodes)) * _ROW // 2
        columns[place] = [node._replace(x=place * _COLUMN, y=top + row * _ROW) for row, node in enumerate(nodes)]
    lines = [
        _line(inner, node)
        for place, nodes in columns.items()
        if place
        for inner in columns[place - 1 if place > 0 else place + 1]
        for node in nodes
        if inner.is_open and node.basis != "more"
    ]
    titles = [(place * _COLUMN, _title(place)) for place in columns if place]
    box = min(columns) * _COLUMN, (len(columns) - 1) * _COLUMN + WIDTH, _TOP + rows * _ROW
    return Network([node for place in sorted(columns) for node in columns[place]], lines, titles, box)


def _drawn(profile: Profile, side: str) -> tuple[list[Partner], int]:
    """Return the largest known partners and the likeliest others, and how many known ones that leaves out."""
    partners = [partner for partner in profile.partners if partner.relation == side]
    known = [partner for partner in partners if partner.basis == "known"][:_KNOWN]
    likely = [partner for partner in partners if partner.basis in ("read", "inferred")][:_LIKELY]
    return known + likely, profile.counts[side]["known"] - len(known)


def _line(inner: Node, outer: Node) -> Line:
    left, right = sorted((inner, outer), key=lambda node: node.x)
    x1, y1, x2, y2 = left.x + WIDTH, left.y + HEIGHT // 2, right.x, right.y + HEIGHT // 2
    return Line(f"M{x1} {y1}C{(x1 + x2) // 2} {y1} {(x1 + x2) // 2} {y2} {x2} {y2}", outer.basis)


def _title(place: int) -> str:
    side = "suppliers" if place < 0 else "customers"
    return side.capitalize() if abs(place) == 1 else f"Tier {abs(place)} {side}"
