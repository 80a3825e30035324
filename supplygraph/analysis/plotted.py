"""What the plots show. A job gathers one of these, and a view draws it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, Inference


@dataclass(frozen=True)
class Placed:
    companies: Sequence[Company]
    places: NDArray[Any]
    """Each company's x and y; NaN for one with no description."""


@dataclass(frozen=True)
class Map(Placed):
    edges: NDArray[Any]
    """Pairs of places in `companies`."""
    relation: Relation
    colour: str | None


@dataclass(frozen=True)
class RouteMap(Placed):
    inferences: list[Inference]


@dataclass(frozen=True)
class ScoreSample:
    scorer: str
    relation: Relation
    calibration: str
    true: NDArray[Any]
    false: NDArray[Any]
    reliability: list[dict[str, Any]]


@dataclass(frozen=True)
class Comparison:
    rows: list[dict[str, Any]]
    baselines: Sequence[str]


@dataclass(frozen=True)
class Descriptions:
    companies: list[Company]


Plotted = Map | RouteMap | ScoreSample | Comparison | Descriptions
