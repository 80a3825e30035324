"""`plot`: what each kind of plot shows, as plain values."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from supplygraph.analysis.layout import layout
from supplygraph.analysis.plotted import Comparison, Descriptions, Map, Plotted, RouteMap, ScoreSample
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Choices
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.metrics import reliability
from supplygraph.graph import companies
from supplygraph.jobs.evaluate import evaluate
from supplygraph.jobs.recommend import Subject, recommend
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.lir import Lir
from supplygraph.scoring.registry import BASELINES, SCORERS, scorer_named
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.settings import check_company_properties, chosen_settings
from supplygraph.workspace.snapshot import Snapshot

KINDS = ("map", "routes", "scores", "scorers", "descriptions")


def plotted(
    workspace: Workspace,
    kind: str,
    company: str | None,
    relation: Relation,
    colour: str | None,
    scorers: Sequence[str],
    choices: Choices,
) -> Plotted:
    if kind not in KINDS:
        raise InputError(f"Unknown plot {kind!r}. Choose from {', '.join(KINDS)}.")
    if (kind == "routes") != (company is not None):
        raise InputError("`plot routes` needs a COMPANY, and the other plots take none.")
    database = workspace.populated()
    choices = choices._replace(relations=relation, scorer=scorers[0] if scorers else None)
    if company is not None:
        return _routes(workspace, company, relation, choices)
    if kind == "map":
        return _map(workspace, relation, colour, choices)
    if kind == "scores":
        return _scores(workspace, relation, choices)
    if kind == "scorers":
        # LIR cannot score a company that has no known edges.
        compared = scorers or [name for name, scorer in SCORERS.items() if not isinstance(scorer, Lir)]
        return Comparison(evaluate(workspace, "cold", compared, 0, choices), BASELINES)
    return Descriptions(companies.read_all(database))


def _map(workspace: Workspace, relation: Relation, colour: str | None, choices: Choices) -> Map:
    database = workspace.graph()
    check_company_properties(database, [colour] if colour else [])
    task = Snapshot.of(workspace).task(relation, chosen_settings(database, choices))
    edges = task.labels.claims(relation).tocoo()
    return Map(task.catalogue.companies, _places(workspace), np.stack([edges.row, edges.col], axis=1), relation, colour)


def _routes(workspace: Workspace, company: str, relation: Relation, choices: Choices) -> RouteMap:
    inferences = recommend(workspace, Subject.find(workspace, company, None, cold=False), (), choices)
    if not inferences:
        raise InputError(f"There are no routes to draw, as no {relation} can be offered. Try another --relation.")
    return RouteMap(Snapshot.of(workspace).catalogue.companies, _places(workspace), inferences)


def _places(workspace: Workspace) -> Array:
    return workspace.kept("layout", lambda: layout(Snapshot.of(workspace).catalogue.vectors))


def _scores(workspace: Workspace, relation: Relation, choices: Choices) -> ScoreSample:
    settings = chosen_settings(workspace.graph(), choices)
    outcome = hold_out(scorer_named(settings.scorer), Snapshot.of(workspace).task(relation, settings), warm=False)
    if outcome is None:
        raise InputError(
            f"There are no known {relation} to check scores against. Load some, or try another --relation."
        )
    kind, (confidence, truth, raw) = outcome.pairs()
    table = reliability(confidence, truth)["reliability"]
    return ScoreSample(settings.scorer, relation, kind, raw[truth > 0], raw[truth == 0], table)
