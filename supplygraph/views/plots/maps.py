"""The map: where is this company, and who is near it? `map.js` draws it."""

import base64
import gzip
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from plotly.colors import sample_colorscale

from supplygraph.analysis.plotted import Map
from supplygraph.domain.relations import Relation
from supplygraph.support.context import spell
from supplygraph.support.wording import count
from supplygraph.views.plots.page import COLOURS, GREY, PlotPage
from supplygraph.views.text import shown

_MOST_EDGES, _BANDS, _GRID = 1500, 6, 50_000


def map_page(data: Map) -> PlotPage:
    described = ~np.isnan(data.places[:, 0])
    placed = described & data.allowed
    edges = data.known[data.relation]
    edges = edges[placed[edges].all(axis=1)]
    drawn = edges[np.random.default_rng(0).permutation(len(edges))[:_MOST_EDGES]]
    values = [
        company.get(data.colour) if data.colour and on else None
        for company, on in zip(data.companies, placed, strict=True)
    ]
    legend, groups = _bands(values) or _commonest(values)
    legend.append(("other, or none", GREY) if data.colour else ("companies", COLOURS[0]))
    size = len(data.companies)
    contents = {
        "names": [company.name for company in data.companies],
        "ids": ["" if company.id == company.name else company.id for company in data.companies],
        "values": list(map(shown, values)),
        "places": [place if on else None for place, on in zip(_on_a_grid(data.places, placed), placed, strict=True)],
        "groups": groups,
        "legend": legend,
        "lines": drawn.tolist(),
        "relations": [
            {
                "name": r,
                "colour": r.declared.colour,
                "known": _by_company(size, data.known[r].tolist()),
                "read": _by_company(size, ((a, b) for a, b, _, was_read in data.likely[r] if was_read)),
                "likely": _by_company(size, (edge[:3] for edge in data.likely[r] if not edge[3])),
            }
            for r in Relation
        ],
    }
    blank, excluded = int((~described).sum()), int((~data.allowed).sum())
    left_out = [
        f"{count(blank, 'company')} with no description." if blank else "",
        f"{count(excluded, 'company')} that {spell('where')} excludes." if excluded else "",
        f"Other links: the faint lines are {len(drawn):,} of {count(len(edges), f'known {data.relation.noun} link')}. "
        "A click shows all of one company's.",
        "Inferred partners beyond the first three of each list, and the names that don't fit until you zoom in.",
    ]
    title = f"{count(int(placed.sum()), 'company')} by description"
    if data.colour:
        title += f", coloured by {data.colour}"
    answer = "Those described alike lie together; long distances mean little. Search for one, or click it."
    return PlotPage("map.html", title, answer, _packed(contents), left_out, legend=legend if data.colour else ())


def _on_a_grid(places: NDArray[Any], placed: NDArray[Any]) -> list[list[int]]:
    """Return the places as whole numbers from 0 to `_GRID`, which take little room on the page."""
    on_map = places[placed] if placed.any() else np.zeros((1, 2))
    scaled = (np.nan_to_num(places) - on_map.min(axis=0)) * _GRID / (np.ptp(on_map, axis=0).max() or 1)
    return list(scaled.round().astype(int).tolist())


def _by_company(size: int, edges: Iterable[Sequence[float]]) -> list[list[float]]:
    """Return one flat list for each company, with what follows it in each of its edges."""
    lists: list[list[float]] = [[] for _ in range(size)]
    for edge in edges:
        lists[int(edge[0])] += edge[1:]
    return lists


def _packed(contents: dict[str, Any]) -> str:
    text = json.dumps(contents, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


def _bands(values: list[Any]) -> tuple[list[tuple[str, str]], list[int]] | None:
    numbers = [value for value in values if _is_number(value)]
    if len(set(numbers)) <= len(COLOURS):
        return None
    limits = np.unique(np.quantile(numbers, np.arange(1, _BANDS + 1) / _BANDS, method="higher"))
    colours = sample_colorscale("Viridis", np.linspace(0, 0.9, len(limits)).tolist())
    legend = [(f"up to {limit:,.6g}", colour) for limit, colour in zip(limits, colours, strict=True)]
    return legend, [int(np.searchsorted(limits, value)) if _is_number(value) else len(legend) for value in values]


def _commonest(values: list[Any]) -> tuple[list[tuple[str, str]], list[int]]:
    texts = Counter(shown(value) for value in values if value is not None).most_common(len(COLOURS))
    group_of = {text: group for group, (text, _) in enumerate(texts)}
    return list(zip(group_of, COLOURS, strict=False)), [group_of.get(shown(value), len(texts)) for value in values]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and bool(np.isfinite(value))
