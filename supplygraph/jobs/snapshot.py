"""The whole graph in memory, and the scoring task that some settings make of it."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.errors import InputError
from supplygraph.domain.names import nearest_names, some
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge, standing
from supplygraph.graph import bookkeeping, companies, known, vectors
from supplygraph.graph.database import Database
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.registry import scorer_named

log = logging.getLogger(__name__)


@dataclass
class Snapshot:
    catalogue: Catalogue
    edges: list[KnownEdge]

    def __post_init__(self) -> None:
        row_of = self.catalogue.row_of  # the edges were read a moment apart from the companies
        self.edges = [edge for edge in standing(self.edges) if edge.source in row_of and edge.target in row_of]
        self.labels = Labels.of(self.edges, row_of)

    @classmethod
    def of(cls, workspace: Workspace) -> Snapshot:
        def read() -> Snapshot:
            database = workspace.graph()
            every = companies.read_all(database)
            dimensions = (bookkeeping.encoder(database) or DEFAULT_ENCODER).dimensions
            found = vectors.read(database, [company.id for company in every], dimensions, every=True)
            return cls(Catalogue(every, found), known.read_all(database))

        return workspace.kept("snapshot", read)

    def task(self, relation: Relation, settings: Settings, seed: int = 0) -> Task:
        labels, allowed = self.labels, None
        if settings.sources or settings.where_edge:
            labels = labels.keep(np.array([settings.uses(edge) for edge in self.edges], dtype=bool))
        if settings.where:
            allowed = np.array([settings.allows(company) for company in self.catalogue.companies], dtype=bool)
        return Task(self.catalogue, labels, relation, settings.l1, settings.l2, settings.inverses, allowed, seed)


def chosen_settings(database: Database, options: dict[str, Any]) -> Settings:
    """The graph's saved settings, changed by the options given. A misspelt name would just match nothing."""
    settings = bookkeeping.settings(database).with_options(**options)
    scorer_named(settings.scorer)
    check_properties(database, (c.key for c in (*settings.target_conditions, *settings.edge_conditions)))
    if settings.sources:
        named = set(bookkeeping.source_properties(database))
        if not named >= set(settings.sources):
            named |= {source for edge in known.read_all(database) for source in edge.sources}
        if unknown := set(settings.sources) - named:
            raise InputError(f"No source is named {min(unknown)!r}. The graph has: {some(sorted(named), 20)}.")
    return settings


def check_properties(database: Database, names: Iterable[str]) -> None:
    if names := list(names):
        keys = [*database.column("schema.property_keys"), "type"]
        for name in names:
            if name.lower() not in map(str.lower, keys):
                nearest = nearest_names(name, keys)
                raise InputError(
                    f"Nothing has the property {name!r}." + (f" Did you mean {some(nearest)}?" if nearest else "")
                )


def advice(relation: Relation, has_edges: bool) -> str:
    """What to do about a relation for which nothing could be inferred."""
    if has_edges or relation is Relation.COMPETITORS:
        return "Known edges for a company of the same kind would help, or looser filters."
    return (
        f"There are no known {relation} to learn from: load a table with Supplier and Customer columns, "
        "or answer a few questions in `review`."
    )
