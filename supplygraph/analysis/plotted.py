"""What the plots show. A job gathers one of these, and a view draws it."""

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
    """This holds each company's x and y, or NaN if it has no description."""


@dataclass(frozen=True)
class Map(Placed):
    allowed: NDArray[Any]
    known: Mapping[Relation, NDArray[Any]]
    """Each known edge is a pair of positions in `companies`."""
    likely: Mapping[Relation, Sequence[tuple[int, int, float, bool]]]
    """Each of the top inferences of a stored list is two positions, a confidence and whether it was read."""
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
    """`true` and `false` are the scores of held-out pairs."""
    reliability: list[dict[str, Any]]
    confidences: NDArray[Any]
    """These belong to the edges that `expand` would write for the `sampled` share of the companies."""
    sampled: float


@dataclass(frozen=True)
class Comparison:
    rows: list[dict[str, Any]]
    in_use: str
    """This is the scorer that `expand` uses on this graph."""
    baselines: Sequence[str]
    left_out: Sequence[str]


@dataclass(frozen=True)
class Descriptions:
    companies: list[Company]
    filtered_out: int


Plotted = Map | RouteMap | ScoreSample | Comparison | Descriptions
