"""Companies, known edges and inferences."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from supplygraph.domain.documents import Quote
from supplygraph.domain.paid_for import PAID_FOR
from supplygraph.domain.relations import POSITIVE_TYPES, REVIEW, UNRELATED, Claim, Relation, Role, claim
from supplygraph.domain.results import Result

Properties = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Company(Result):
    """A company as the graph holds it. `properties` are its other columns."""

    id: str
    name: str
    description: str = ""
    properties: Properties = field(default_factory=dict)
    sources: tuple[str, ...] | None = None
    """None for a company made in Cypher."""
    embedding_of: str | None = None
    derived: bool = False
    """Whether nobody has described it, so that `description` says what it is paid for: "Paid for: …"."""

    @property
    def stated_description(self) -> str:
        return "" if self.derived else self.description

    def get(self, key: str) -> Any:
        """Return a property by its name in the graph, in any letter case."""
        if self.derived and key.lower() in ("description", PAID_FOR):
            return self.description if key.lower() == PAID_FOR else ""
        return _property(self, key, ("id", "name", "description", "sources"))


@dataclass(frozen=True, slots=True)
class KnownEdge(Result):
    """A statement that a relation holds, or does not, between two companies."""

    source: str
    target: str
    type: str
    sources: tuple[str, ...] = ()
    properties: Properties = field(default_factory=dict)

    @property
    def key(self) -> tuple[str, str, str]:
        return self.source, self.target, self.type

    @property
    def positive(self) -> bool:
        return self.type in POSITIVE_TYPES

    def claims(self) -> list[Claim]:
        """Return the claims that this edge affirms or denies."""
        relations: list[Role] = [*Relation] if self.type == UNRELATED else [Role.of_type(self.type)]
        return [claim(relation, self.source, self.target) for relation in relations]

    def get(self, key: str) -> Any:
        found = _property(self, key, ("type", "sources"))
        return self.properties.get("categories") if found is None and key.lower() == "category" else found


def _property(item: Company | KnownEdge, key: str, fields: tuple[str, ...]) -> Any:
    if key in item.properties:
        return item.properties[key]
    if key.lower() in fields:
        return getattr(item, key.lower())
    return next((value for name, value in item.properties.items() if name.lower() == key.lower()), None)


def not_overruled(edges: Iterable[KnownEdge]) -> list[KnownEdge]:
    """Return the edges that no verdict contradicts. If one contradicts an UNRELATED, its other denials remain."""
    edges = list(edges)
    verdicts = {key: edge.positive for edge in edges if REVIEW in edge.sources for key in edge.claims()}
    judged = {company for _, company, _ in verdicts}
    kept = []
    for edge in edges:
        if edge.source not in judged and edge.target not in judged:
            kept.append(edge)
            continue
        agrees = [verdicts.get(key, edge.positive) == edge.positive for key in edge.claims()]
        if all(agrees):
            kept.append(edge)
        elif edge.type == UNRELATED:
            kept += [
                KnownEdge(edge.source, edge.target, relation.negative, edge.sources, edge.properties)
                for relation, stands in zip(Relation, agrees, strict=True)
                if stands
            ]
    return kept


@dataclass(frozen=True, slots=True)
class Route(Result):
    """`company ~ similar -[known edge]-> related ~ target`, by id."""

    similar: str
    related: str
    strength: float
    company_similarity: float
    """Cosine of the company and `similar`."""
    target_similarity: float
    """Cosine of `related` and the target."""


@dataclass(frozen=True, slots=True)
class Inference(Result):
    """One target on a company's list. `id` and `name` are the target's."""

    company: str | None
    """The id of the company asked about; None for a text."""
    id: str
    name: str
    relation: Relation
    rank: int
    score: float
    confidence: float
    calibration: str
    scorer: str
    reason: str
    route_count: int
    routes: tuple[Route, ...]
    signals: tuple[str, ...]
    contributions: tuple[float, ...]
    base_rate: float | None = None
    """The share of true pairs among those that the confidence was calibrated on."""
    properties: Properties | None = None
    """The target's properties that were asked for."""
    same_group: bool = False
    """Whether the two are of one known group, or `evidence` guesses that they are."""
    quotes: tuple[Quote, ...] = ()
    """A claim that was read in documents has their words. Its `calibration` is `read`, and its `rank` is 0."""
    lead: str | None = None
    """`strong` from a confidence of 0.3, `fair` from 0.1, and else `weak`. None if `calibration` is `none`."""
    leads_judged: int = 0
    """How many of this graph's leads with that word had a verdict when the model was fitted."""
    leads_confirmed: int = 0
    """How many of those verdicts were a yes."""
    known_share: float | None = None
    """Under `known` calibration, the estimated share of the graph's true links that are known."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the properties asked for beside the other fields, unless they would hide one."""
        return [row_with_properties(self, self.properties)]


def row_with_properties(result: Any, properties: Properties | None) -> dict[str, Any]:
    row = asdict(result)
    return row | {name: value for name, value in (properties or {}).items() if name not in row}


@dataclass(frozen=True, slots=True)
class InferredEdge(Result):
    """An inference as the graph stores it. One that was made in Cypher may lack any property."""

    source: str
    target: str
    relation: Role
    properties: Properties

    @property
    def confidence(self) -> float:
        return float(self._property_or("confidence", int | float, 0))

    @property
    def rank(self) -> int:
        return int(self._property_or("rank", int, 0))

    @property
    def calibration(self) -> str:
        return str(self._property_or("calibration", str, "none"))

    @property
    def reason(self) -> str:
        return str(self._property_or("reason", str, "Made by hand"))

    def _property_or(self, name: str, kind: Any, otherwise: Any) -> Any:
        value = self.properties.get(name)
        return value if isinstance(value, kind) else otherwise


def strongest(edges: Iterable[InferredEdge]) -> list[InferredEdge]:
    """Return each claim once, in the spelling with the higher confidence. The most confident come first."""
    best: dict[Claim, InferredEdge] = {}
    for edge in sorted(edges, key=lambda e: (-e.confidence, e.source, e.relation, e.rank)):
        best.setdefault(claim(edge.relation, edge.source, edge.target), edge)
    return list(best.values())
