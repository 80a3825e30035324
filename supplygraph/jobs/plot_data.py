"""What the plots show, as plain values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from supplygraph.analysis.layout import layout
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, Inference
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.metrics import reliability
from supplygraph.graph import companies
from supplygraph.jobs.recommend import Subject, recommend
from supplygraph.jobs.snapshot import Snapshot, check_properties, chosen_settings
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.registry import scorer_named


@dataclass(frozen=True)
class Map:
    companies: list[Company]
    places: Array
    """Each company's x and y; NaN for one with no description."""
    edges: Array
    """Pairs of places in `companies`."""


@dataclass(frozen=True)
class ScoreSample:
    scorer: str
    calibration: str
    true: Array
    false: Array
    reliability: list[dict[str, Any]]


def company_map(workspace: Workspace, relation: Relation, colour: str | None, options: dict[str, Any]) -> Map:
    database = workspace.graph()
    check_properties(database, [colour] if colour else [])
    task = Snapshot.of(workspace).task(relation, chosen_settings(database, options))
    edges = task.labels.claims(relation).tocoo()
    return Map(task.catalogue.companies, _places(workspace), np.stack([edges.row, edges.col], axis=1))


def routes_map(
    workspace: Workspace, company: str, relation: Relation, options: dict[str, Any]
) -> tuple[Map, list[Inference]]:
    subject = Subject.find(workspace, company, None, cold=False)
    inferences = recommend(workspace, subject, (), options | {"relations": [relation]})
    if not inferences:
        raise InputError(f"There are no routes to draw, as no {relation} can be offered. Try another --relation.")
    return Map(Snapshot.of(workspace).catalogue.companies, _places(workspace), np.empty((0, 2), int)), inferences


def _places(workspace: Workspace) -> Array:
    return workspace.kept("layout", lambda: layout(Snapshot.of(workspace).catalogue.vectors))


def score_sample(workspace: Workspace, relation: Relation, options: dict[str, Any]) -> ScoreSample:
    settings = chosen_settings(workspace.graph(), options)
    outcome = hold_out(scorer_named(settings.scorer), Snapshot.of(workspace).task(relation, settings), warm=False)
    if outcome is None:
        raise InputError(
            f"There are no known {relation} to check scores against. Load some, or try another --relation."
        )
    kind, (confidence, truth, raw) = outcome.pairs()
    return ScoreSample(
        settings.scorer, kind, raw[truth > 0], raw[truth == 0], reliability(confidence, truth)["reliability"]
    )


def all_companies(workspace: Workspace) -> list[Company]:
    return companies.read_all(workspace.graph())
