"""Routes: why this target? Each target gets a diagram, and the same again above the map."""

import textwrap
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from plotly import graph_objects as go

from supplygraph.analysis.plotted import RouteMap
from supplygraph.domain.values import Inference
from supplygraph.support.wording import count
from supplygraph.views.confidence import meaning
from supplygraph.views.handover.report import Column, Table
from supplygraph.views.plots.page import GREY, PlotPage, label, plain

_ROLES = ("the company", "a similar company", "a known partner of that", "the target")
_COLOURS = ("#d62728", "#1f77b4", "#2f9e44", "#f08c00")
_MOST_TARGETS, _MOST_DOTS = 30, 2000
_COLUMNS = [Column("Rank", "number"), Column("Company", "name"), Column("Confidence", "number"), Column("Why", "prose")]
_HOP_LOOKS = {"bgcolor": "white", "borderwidth": 0, "borderpad": 0, "font_size": 11}
_STOP_SIZE, _CAPTION_SIZE = np.array([1.0, 0.52]), np.array([0.8, 0.17])
"""These are the most that a box takes on a phone: its width in slots, and its height in steps."""
_BARE = {"showlegend": False, "margin": dict.fromkeys("lrtb", 0)}


class Stop(NamedTuple):
    step: int
    id: str


Hops = dict[tuple[Stop, Stop], tuple[str, bool]]
"""Each hop maps to its caption and whether it is a known edge."""


def routes_page(data: RouteMap) -> PlotPage:
    first, drawn = data.inferences[0], data.inferences[:_MOST_TARGETS]
    names = {company.id: company.name for company in data.companies}
    scaled = data.places / (np.abs(np.nan_to_num(data.places)).max() or 1)
    places = dict(zip(names, np.nan_to_num(scaled).tolist(), strict=True))
    dots = scaled[~np.isnan(scaled[:, 0])]
    dots = dots[:: 1 + len(dots) // _MOST_DOTS].round(2)
    floor = go.Scatter3d(x=dots[:, 0], y=dots[:, 1], z=np.zeros(len(dots)), mode="markers", hoverinfo="skip")
    targets = [
        {
            "name": f"{target.rank}. {target.name}",
            "reason": f"{target.name}, confidence {target.confidence}. {target.reason}. {_routes_shown(target)}",
            "flat": _bare(_flat(hops := _hops(target), names)),
            "raised": _bare(_raised(hops, names, places)),
        }
        for target in drawn
    ]
    contents = {"targets": targets, "floor": plain(go.Figure(floor.update(marker={"size": 2, "color": GREY})))["data"]}
    rows = [[target.rank, target.name, target.confidence, target.reason] for target in data.inferences]
    left_out = [
        "All but each target's three strongest routes. `explain` lists the rest.",
        f"Pictures for the targets after the first {_MOST_TARGETS}." if len(drawn) < len(data.inferences) else "",
        f"The floor shows {len(dots):,} of {count(len(names), 'company')}." if len(dots) < len(names) else "",
    ]
    return PlotPage(
        "routes.html",
        f"Why these are likely {first.relation} of {names[str(first.company)]}",
        "Choose a target. A route runs through a company like this one, and one of that company's known partners.",
        contents,
        left_out,
        [Table("All targets", _COLUMNS, rows, f"Here {meaning(first.calibration, first.base_rate)}.")],
        list(zip(_ROLES, _COLOURS, strict=True)),
    )


def _routes_shown(inference: Inference) -> str:
    if not inference.routes:
        return "It has no route."
    return f"Routes drawn: {len(inference.routes)} of {inference.route_count}."


def _hops(inference: Inference) -> Hops:
    """Merge the routes into hops. A route skips a step if its known edge touches the company or the target."""
    start, end, hops = Stop(0, str(inference.company)), Stop(3, inference.id), {}
    for route in inference.routes:
        similar = start if route.similar == start.id else Stop(1, route.similar)
        related = end if route.related == end.id else Stop(2, route.related)
        verb = inference.relation.verb
        captions = f"like {route.company_similarity:.2f}", verb, f"like {route.target_similarity:.2f}"
        for step, pair in enumerate(pairwise((start, similar, related, end))):
            if pair[0] != pair[1]:
                hops[pair] = captions[step], step == 1
    return hops or {(start, end): ("no route", False)}


def _stops(hops: Hops) -> list[Stop]:
    return sorted(dict.fromkeys(stop for pair in hops for stop in pair), key=lambda stop: stop.step)


def _slots(hops: Hops) -> dict[Stop, float]:
    """Spread each step's stops from -1 to 1, moving them aside where a hop passes through that step."""
    slots: dict[Stop, float] = {}
    for step in range(4):
        stops = [stop for stop in _stops(hops) if stop.step == step]
        passed = any(a.step < step < b.step for a, b in hops)
        spread = [(0,), (-0.7, 0.7), (-1, 0, 1)][len(stops) - 1] if stops else ()
        slots |= dict(zip(stops, (1, -1, 0) if passed else spread, strict=False))
    return slots


def _caption(stop: Stop, names: Mapping[str, str]) -> dict[str, Any]:
    lines = textwrap.wrap(names[stop.id], 12, max_lines=3, placeholder="…")
    looks = {"bgcolor": "white", "bordercolor": _COLOURS[stop.step], "borderwidth": 2, "borderpad": 2, "font_size": 11}
    return {"text": "<br>".join(map(label, lines)), **looks}


def _line(known: bool, width: float) -> dict[str, Any]:
    return {"color": "#1f3a5f", "width": 2 * width} if known else {"color": "#7b8794", "width": width, "dash": "dash"}


def _flat(hops: Hops, names: Mapping[str, str]) -> Any:
    slots, figure = _slots(hops), go.Figure()
    shares = _along(hops, slots)
    for (a, b), (caption, known) in hops.items():
        figure.add_scatter(x=[slots[a], slots[b]], y=[a.step, b.step], mode="lines", line=_line(known, 1.5))
        along = shares[a, b]
        x, y = slots[a] + along * (slots[b] - slots[a]), a.step + along * (b.step - a.step)
        figure.add_annotation(x=x, y=y, text=caption, showarrow=False, **_HOP_LOOKS)
    for stop, slot in slots.items():
        figure.add_annotation(x=slot, y=stop.step, showarrow=False, **_caption(stop, names))
    axis = {"visible": False, "fixedrange": True}
    return figure.update_layout(
        xaxis=axis | {"range": [-1.55, 1.55]}, yaxis=axis | {"range": [3.3, -0.3]}, hovermode=False
    )


def _raised(hops: Hops, names: Mapping[str, str], places: Mapping[str, list[float]]) -> Any:
    """Draw the diagram in 3D above the map, with a line down to each company, as they lie too close to label."""
    slots, figure = _slots(hops), go.Figure()
    spots = {stop: np.array([0, slot, 4 - stop.step]) for stop, slot in slots.items()}
    captions = [_xyz(spot) | _caption(stop, names) for stop, spot in spots.items()]
    shares = _along(hops, slots)
    for (a, b), (caption, known) in hops.items():
        figure.add_scatter3d(**_xyz([spots[a], spots[b]]), mode="lines", line=_line(known, 3))
        captions.append(_xyz(spots[a] + shares[a, b] * (spots[b] - spots[a])) | {"text": caption, **_HOP_LOOKS})
    for stop, spot in spots.items():
        looks = {"color": _COLOURS[stop.step]}
        thread = {"line": looks | {"width": 1}, "marker": looks | {"size": [0, 9]}, "opacity": 0.5}
        figure.add_scatter3d(**_xyz([spot, [*places[stop.id], 0]]), **thread)
    scene = {f"{axis}axis": {"visible": False, "range": [-1.3, 1.3]} for axis in "xy"} | {
        "zaxis": {"visible": False, "range": [0, 4.2]},
        "annotations": [caption | {"showarrow": False} for caption in captions],
        "aspectmode": "manual",
        "aspectratio": {"x": 1.25, "y": 1.25, "z": 1.85},
        "camera": {
            "eye": {"x": 2, "y": 0, "z": 0.38},
            "center": {"z": -0.05},
            "projection": {"type": "orthographic"},
        },
        "hovermode": False,
    }
    return figure.update_layout(scene=scene)


def _xyz(points: Any) -> dict[str, Any]:
    return dict(zip("xyz", np.transpose(points).round(2).tolist(), strict=True))


def _along(hops: Hops, slots: Mapping[Stop, float]) -> dict[tuple[Stop, Stop], float]:
    """Return how far along each hop its caption goes, so that on a phone it covers no company and no other caption."""
    taken = [(np.array([slot, stop.step]), _STOP_SIZE) for stop, slot in slots.items()]
    found = {}
    for a, b in sorted(hops, key=lambda hop: hop[1].step - hop[0].step):
        start, end = (np.array([slots[stop], stop.step]) for stop in (a, b))
        # Hops meet at the company and at the target, so a caption is best half a step from the other end.
        half_step = 0.5 / (b.step - a.step)
        shares = np.linspace(0.1, 0.9, 81)
        shares = shares[np.argsort(abs(shares - (1 - half_step if a.step == 0 else half_step)))]
        points = [start + share * (end - start) for share in shares]
        overlaps = [
            sum(np.maximum((_CAPTION_SIZE + size) / 2 - abs(point - middle), 0).prod() for middle, size in taken)
            for point in points
        ]
        found[a, b] = shares[best := int(np.argmin(overlaps))]
        taken.append((points[best], _CAPTION_SIZE))
    return found


def _bare(figure: Any) -> Any:
    drawn = plain(figure.update_layout(**_BARE))
    del drawn["layout"]["template"]  # larger than the figure itself, and nothing of it would show
    return drawn
