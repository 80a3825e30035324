"""What can be chosen wherever a scorer runs."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from supplygraph.domain import limits
from supplygraph.domain.conditions import Condition
from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, KnownEdge


@dataclass(frozen=True)
class Settings:
    scorer: str = "evidence"
    relations: tuple[Relation, ...] = tuple(Relation)
    top: int = 10
    min_confidence: float = 0.0
    l1: int | None = None
    """How many similar companies vote. None is the scorer's default and 0 is no limit."""
    l2: int | None = None
    """How many targets like each related company are reached."""
    inverses: bool | None = None
    sources: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    where_edge: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.top <= limits.TOP:
            raise InputError(f"--top must be from 1 to {limits.TOP:,}, not {self.top:,}.")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"--min-confidence must be from 0 to 1, not {self.min_confidence}.")
        if min(self.l1 or 0, self.l2 or 0) < 0:
            raise InputError("--l1 and --l2 must be 0 (no limit) or more.")
        for text in (*self.where, *self.where_edge):
            Condition.parse(text)

    def with_options(self, **options: Any) -> Settings:
        """These settings, changed by the options that were given. One string stands for a list of one."""
        known = {item.name for item in fields(self)}
        if unknown := options.keys() - known:
            raise InputError(f"Unknown option {min(unknown)!r}. Choose from {', '.join(sorted(known))}.")
        given = {key: value for key, value in options.items() if value is not None}
        for key in given.keys() & {"relations", "sources", "where", "where_edge"}:
            given[key] = (given[key],) if isinstance(given[key], str) else tuple(given[key])
        if "relations" in given:
            asked = set(map(Relation.parse, given["relations"])) or set(Relation)
            given["relations"] = tuple(relation for relation in Relation if relation in asked)
        return replace(self, **given)

    @property
    def model_key(self) -> str:
        """The settings that a fitted model depends on."""
        edges = [sorted(self.sources), sorted(self.where_edge)]
        return json.dumps([self.scorer, self.l1, self.l2, self.inverses, *edges])

    @cached_property
    def target_conditions(self) -> list[Condition]:
        return [Condition.parse(text) for text in self.where]

    @cached_property
    def edge_conditions(self) -> list[Condition]:
        return [Condition.parse(text) for text in self.where_edge]

    def allows(self, company: Company) -> bool:
        return all(c.holds(company.get(c.key)) for c in self.target_conditions)

    def uses(self, edge: KnownEdge) -> bool:
        if self.sources and not any(source in self.sources for source in edge.sources):
            return False
        return all(c.holds(edge.get(c.key)) for c in self.edge_conditions)
