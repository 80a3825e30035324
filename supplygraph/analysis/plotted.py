"""What the plots show. A job gathers one of these, and a view draws it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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
    allowed: NDArray[Any]
    known: Mapping[Relation, NDArray[Any]]
    """Pairs of places in `companies`."""
    likely: Mapping[Relation, Sequence[tuple[int, int, float]]]
    """The same for the top of each stored list, with the confidence."""
    relation: Relation
    colour: str | None


@dataclass(frozen=True)
class RouteMap(Placed):
    inferences: list[Inference]


@dataclass(frozen=True)
class ScoreSample:
    scorer: str
    relation: Relation
    protocol: str
    calibration: str
    true: NDArray[Any]
    false: NDArray[Any]
    """The scores of held-out pairs."""
    reliability: list[dict[str, Any]]
    confidences: NDArray[Any]
    """Of the edges that `expand` would write for a share of the companies, which is `sampled`."""
    sampled: float


@dataclass(frozen=True)
class Comparison:
    rows: list[dict[str, Any]]
    baselines: Sequence[str]
    left_out: Sequence[str]


@dataclass(frozen=True)
class Descriptions:
    companies: list[Company]
    filtered_out: int


Plotted = Map | RouteMap | ScoreSample | Comparison | Descriptions
