"""This chooses the page for each kind of plot, and writes it."""

from pathlib import Path

from supplygraph.analysis.plotted import Comparison, Descriptions, Map, Plotted, RouteMap, ScoreSample
from supplygraph.views.plots import charts, maps, routes, scores
from supplygraph.views.plots.page import PlotPage, write_page


def write_plot(path: Path, data: Plotted) -> None:
    write_page(path, _page(data))


def _page(data: Plotted) -> PlotPage:
    match data:
        case Map():
            return maps.map_page(data)
        case RouteMap():
            return routes.routes_page(data)
        case ScoreSample():
            return scores.scores_page(data)
        case Comparison():
            return charts.scorers_page(data)
        case Descriptions():
            return charts.descriptions_page(data)
