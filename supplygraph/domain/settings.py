"""The settings that a scorer runs with."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from supplygraph.domain.conditions import Condition
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, KnownEdge

Names = str | Sequence[str] | None
"""One name or several."""


def many(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def relations_named(names: Names) -> tuple[Relation, ...]:
    """Return the named relations in their usual order, or all of them if none is named."""
    asked = set(map(Relation.parse, many(names)))
    return tuple(relation for relation in Relation if relation in asked or not asked)


# The keys under which the graph keeps settings, in the order of the fields. They are part of its format.
_STORED_KEYS = ("scorer", "relations", "top", "min_confidence", "l1", "l2", "inverses")
_STORED_LISTS = ("sources", "where", "where_edge", "signal_columns", "ignore_columns")


@dataclass(frozen=True)
class Settings:
    scorer: str = "evidence"
    relations: tuple[Relation, ...] = tuple(Relation)
    top: int = 10
    min_confidence: float = 0.0
    l1: int | None = None
    """This many similar companies vote. None is the scorer's default, and 0 is no limit."""
    l2: int | None = None
    """This many targets that resemble each related company are reached."""
    inverses: bool | None = None
    sources: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    where_edge: tuple[str, ...] = ()
    signal_columns: tuple[str, ...] = ()
    """`evidence` reads these columns, beside those that it finds itself."""
    ignore_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for text in (*self.where, *self.where_edge):
            Condition.parse(text)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Settings:
        """Read the form that the graph keeps. A key that is missing has its default."""
        values = cls().stored() | dict(stored)
        values |= {key: many(values[key]) for key in _STORED_LISTS} | {
            "relations": relations_named(values["relations"])
        }
        return cls(*(values[key] for key in (*_STORED_KEYS, *_STORED_LISTS)))

    def stored(self) -> dict[str, Any]:
        return dict(zip((*_STORED_KEYS, *_STORED_LISTS), astuple(self), strict=True))

    @property
    def model_key(self) -> str:
        """Return the settings that a fitted model depends on, as text."""
        edges = [sorted(self.sources), sorted(self.where_edge)]
        columns = [sorted(self.signal_columns), sorted(self.ignore_columns)]
        return json.dumps([self.scorer, self.l1, self.l2, self.inverses, *edges, *(columns if any(columns) else ())])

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
