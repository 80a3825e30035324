"""The map of all companies, and one company's routes on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly import graph_objects as go

from supplygraph.analysis.plotted import Map, Placed, RouteMap
from supplygraph.views.plots.page import COLOURS, GREY, label

_MOST_EDGES = 2000
_NO_AXES = {"xaxis": {"visible": False}, "yaxis": {"visible": False}, "hovermode": "closest"}
_ROLES = ("the company", "similar companies", "their known partners", "targets")
_ROLE_COLOURS = ("#d62728", "#1f77b4", "#2f9e44", "#f08c00")
_HOPS = (
    ("described alike", "#7b8794", "dot"),
    ("known edge", "#1f3a5f", "solid"),
    ("described alike", "#7b8794", "dot"),
)


def map_figure(data: Map) -> Any:
    relation, colour = data.relation, data.colour
    placed: list[int] = np.flatnonzero(~np.isnan(data.places[:, 0])).tolist()
    edges = data.edges[np.isin(data.edges, placed).all(axis=1)]
    drawn = edges[np.random.default_rng(0).permutation(len(edges))[:_MOST_EDGES]]
    name = f"known {relation}" + (f" ({len(drawn):,} of {len(edges):,})" if len(drawn) < len(edges) else "")
    x, y = _segments(data.places[drawn[:, 0]], data.places[drawn[:, 1]])
    line = {"width": 0.7, "color": f"rgba(60, 70, 90, {0.3 if len(drawn) < 300 else 0.12})"}
    figure = go.Figure(go.Scattergl(x=x, y=y, mode="lines", line=line, name=name, hoverinfo="skip"))

    values = {row: data.companies[row].get(colour) if colour else None for row in placed}
    numbers = [row for row, value in values.items() if type(value) in (int, float)]
    groups: list[tuple[str, Sequence[int], dict[str, Any]]] = []
    if len({values[row] for row in numbers}) > len(COLOURS):
        bar = {"title": label(colour), "len": 0.6}
        groups.append((label(colour), numbers, {"color": [values[row] for row in numbers], "colorbar": bar}))
    else:
        texts = {row: str(value) for row, value in values.items() if value is not None}
        for (text, _), shade in zip(Counter(texts.values()).most_common(), COLOURS, strict=False):
            groups.append((label(text, 30), [row for row in texts if texts[row] == text], {"color": shade}))
    rest = np.setdiff1d(placed, [row for _, rows, _ in groups for row in rows]).tolist()
    groups.insert(0, ("other", rest, {"color": GREY}) if colour else ("companies", rest, {"color": COLOURS[0]}))
    for title, rows, marker in groups:
        hover = [label(data.companies[r].name) + ("" if values[r] is None else f"<br>{label(values[r])}") for r in rows]
        if rows:
            figure.add_trace(_dots(data, rows, hover, title, marker))
    title = f"{len(placed):,} companies by description" + (f", coloured by {label(colour)}" if colour else "")
    return figure.update_layout(title=title, legend={"itemsizing": "constant"}, **_NO_AXES)


def routes_figures(data: RouteMap) -> list[Any]:
    """The routes on the flat map, and the same with each step on a floor of its own."""
    inferences = data.inferences
    row_of = {company.id: row for row, company in enumerate(data.companies)}
    places = np.nan_to_num(data.places)  # a partner with no description stands at the centre
    company = row_of[str(inferences[0].company)]
    routes = np.array(
        [(company, row_of[r.similar], row_of[r.related], row_of[i.id]) for i in inferences for r in i.routes],
        dtype=int,
    ).reshape(-1, 4)
    members = [
        [company],
        *(np.unique(routes[:, step]).tolist() for step in (1, 2)),
        [row_of[i.id] for i in inferences],
    ]
    notes = {row_of[i.id]: f"<br>rank {i.rank}, confidence {i.confidence}" for i in inferences}
    names = [label(c.name) for c in data.companies]

    flat = go.Figure(_dots(data, range(len(names)), names, "other companies", {"color": GREY}))
    floor = {"size": 2, "color": GREY}
    raised = go.Figure(
        go.Scatter3d(**_xyz(places, 0), mode="markers", marker=floor, name="all companies", **_hover(names))
    )
    for step, (hop, shade, dash) in enumerate(_HOPS):
        ends = np.unique(routes[:, step : step + 2], axis=0)
        x, y, z = _segments(*(np.column_stack([places[ends[:, k]], np.full(len(ends), step + k)]) for k in (0, 1)))
        shared = {
            "mode": "lines",
            "name": hop,
            "legendgroup": hop,
            "showlegend": step < 2,
            "hoverinfo": "skip",
        }
        flat.add_scattergl(x=x, y=y, line={"color": shade, "dash": dash, "width": 1.2}, **shared)
        raised.add_scatter3d(x=x, y=y, z=z, line={"color": shade, "width": 3}, **shared)
    for step in (2, 1, 3, 0):
        rows = members[step]
        hover = _hover([names[row] + (notes[row] if step == 3 else "") for row in rows])
        marker = {"color": _ROLE_COLOURS[step], "line": {"color": "white", "width": 1}}
        x, y = places[rows].T
        flat.add_scattergl(x=x, y=y, mode="markers", marker=marker | {"size": 14}, name=_ROLES[step], **hover)
        raised.add_scatter3d(
            **_xyz(places[rows], step),
            mode="markers",
            marker=marker | {"size": 6},
            name=_ROLES[step],
            **hover,
        )
    captions = {company: names[company]} | {row_of[i.id]: f"{i.rank}. {label(i.name, 24)}" for i in inferences[:10]}
    for turn, (row, caption) in enumerate(sorted(captions.items(), key=lambda item: places[item[0], 1])):
        # Fanned out, as targets tend to lie close together.
        offset = {"ax": 90 if turn % 2 else -90, "ay": 9 * len(captions) - 18 * turn - 9}
        flat.add_annotation(
            x=places[row, 0], y=places[row, 1], text=caption, arrowcolor=GREY, bgcolor="white", **offset
        )

    title = f"Routes from {names[company]} to its likely {inferences[0].relation}"
    floors = {"title": "", "tickvals": [0, 1, 2, 3], "ticktext": _ROLES}
    scene = {"xaxis": {"visible": False}, "yaxis": {"visible": False}, "zaxis": floors, "aspectmode": "cube"}
    return [
        flat.update_layout(title=title, **_NO_AXES),
        raised.update_layout(title=f"{title}: drag to turn", scene=scene),
    ]


def _dots(data: Placed, rows: Sequence[int], hover: list[str], name: str, marker: dict[str, Any]) -> Any:
    size = 9 if len(data.companies) < 200 else 6 if len(data.companies) < 5000 else 3
    x, y = data.places[list(rows)].astype(np.float32).T
    return go.Scattergl(x=x, y=y, mode="markers", name=name, marker=marker | {"size": size}, **_hover(hover))


def _hover(texts: list[str]) -> dict[str, Any]:
    return {"hovertext": texts, "hoverinfo": "text"}


def _xyz(places: Any, floor: int) -> dict[str, Any]:
    return {"x": places[:, 0], "y": places[:, 1], "z": np.full(len(places), floor)}


def _segments(starts: Any, ends: Any) -> Any:
    """Each coordinate of many lines, with a gap after each line."""
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, starts.shape[1]).T
