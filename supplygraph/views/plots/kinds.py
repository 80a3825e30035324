"""From what is to be shown to its page."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from supplygraph.analysis.plotted import Comparison, Descriptions, Map, Plotted, RouteMap, ScoreSample
from supplygraph.views.plots import charts, maps
from supplygraph.views.plots.page import write_page


def write_plot(path: Path, kind: str, data: Plotted) -> None:
    write_page(path, kind, _figures(data))


def _figures(data: Plotted) -> list[Any]:
    match data:
        case Map():
            return [maps.map_figure(data)]
        case RouteMap():
            return maps.routes_figures(data)
        case ScoreSample():
            return [charts.scores_figure(data)]
        case Comparison():
            return [charts.scorers_figure(data.rows, data.baselines)]
        case Descriptions():
            return [charts.descriptions_figure(data.companies)]
