"""What can be chosen wherever a scorer runs."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from supplygraph.domain import limits
from supplygraph.domain.conditions import Condition
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.support.errors import InputError

Names = str | Sequence[str] | None
"""One name or several."""


def many(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def relations_named(names: Names) -> tuple[Relation, ...]:
    """In their usual order; all of them where none is named."""
    asked = set(map(Relation.parse, many(names)))
    return tuple(relation for relation in Relation if relation in asked or not asked)


def check_top(top: int) -> None:
    if not 1 <= top <= limits.TOP:
        raise InputError(f"--top must be from 1 to {limits.TOP:,}, not {top:,}.")


def check_threshold(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"--min-confidence must be from 0 to 1, not {min_confidence}.")


class ScorerOptions(NamedTuple):
    """The settings of one call. None leaves one as the graph has it saved."""

    relations: Names = None
    scorer: str | None = None
    top: int | None = None
    min_confidence: float | None = None
    l1: int | None = None
    l2: int | None = None
    inverses: bool | None = None
    sources: Names = None
    where: Names = None
    where_edge: Names = None
    signal_columns: Names = None
    ignore_columns: Names = None

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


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
    signal_columns: tuple[str, ...] = ()
    """Columns for `evidence` to read, beside those that it finds itself."""
    ignore_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_top(self.top)
        check_threshold(self.min_confidence)
        if not all(0 <= (limit or 0) <= limits.VOTERS for limit in (self.l1, self.l2)):
            raise InputError(f"--l1 and --l2 must be from 0 (no limit) to {limits.VOTERS:,}.")
        for text in (*self.where, *self.where_edge):
            Condition.parse(text)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Settings:
        """From saved or given values, where one string stands for a list of one."""
        keys = "sources", "where", "where_edge", "signal_columns", "ignore_columns"
        lists: dict[str, Any] = {key: many(values.get(key)) for key in keys}
        return cls(**{**values, **lists, "relations": relations_named(values.get("relations"))})

    @property
    def model_key(self) -> str:
        """The settings that a fitted model depends on."""
        edges = [sorted(self.sources), sorted(self.where_edge)]
        columns = [sorted(own) for own in (self.signal_columns, self.ignore_columns)]
        return json.dumps([self.scorer, self.l1, self.l2, self.inverses, *edges, *columns * any(columns)])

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
