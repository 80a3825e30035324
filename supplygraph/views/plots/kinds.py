"""From the kind of plot asked for to its file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.jobs import plot_data
from supplygraph.jobs.evaluate import compare_all
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.registry import BASELINES
from supplygraph.views.plots import charts, maps
from supplygraph.views.plots.page import write_page

KINDS = ("map", "routes", "scores", "scorers", "descriptions")


def plot(
    workspace: Workspace,
    kind: str,
    path: Path,
    company: str | None,
    relation: Relation,
    colour: str | None,
    scorers: Sequence[str],
    options: dict[str, Any],
) -> None:
    if kind not in KINDS:
        raise InputError(f"Unknown plot {kind!r}. Choose from {', '.join(KINDS)}.")
    if path.suffix.lower() not in (".html", ".htm") or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}. --out needs a name that ends with .html, in a folder that exists.")
    if (kind == "routes") != (company is not None):
        raise InputError("`plot routes` needs a COMPANY, and the other plots take none.")
    every = plot_data.all_companies(workspace)
    if not every:
        raise InputError("There is nothing to plot: load some companies first.")
    one_scorer = options | {"scorer": scorers[0] if scorers else None}
    if company is not None:
        figures = maps.routes_figures(*plot_data.routes_map(workspace, company, relation, one_scorer))
    elif kind == "map":
        figures = [maps.map_figure(plot_data.company_map(workspace, relation, colour, options), relation, colour)]
    elif kind == "scores":
        figures = [charts.scores_figure(plot_data.score_sample(workspace, relation, one_scorer), relation)]
    elif kind == "scorers":
        figures = [charts.scorers_figure(compare_all(workspace, relation, scorers, options), BASELINES)]
    else:
        figures = [charts.descriptions_figure(every)]
    write_page(path, f"supplygraph: {kind}", figures)
