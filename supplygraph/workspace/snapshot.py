"""The whole graph in memory, and the scoring task that some settings make of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from supplygraph.domain.encoders import DEFAULT_ENCODER, EncoderId
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge, standing
from supplygraph.graph import bookkeeping, companies, known, vectors
from supplygraph.graph.database import Database
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import Labels
from supplygraph.workspace.connection import Workspace


@dataclass(frozen=True)
class Contents:
    """All but the vectors, which are most of the reading and not always needed."""

    database: Database
    companies: list[Company]
    edges: list[KnownEdge]
    encoder: EncoderId

    @classmethod
    def read(cls, database: Database) -> Contents:
        encoder = bookkeeping.encoder(database) or DEFAULT_ENCODER
        return cls(database, companies.read_all(database), known.read_all(database), encoder)

    def snapshot(self, unsaved: Iterable[tuple[Sequence[Company], Array]] = ()) -> Snapshot:
        """`unsaved` vectors stand in for the stored ones of their companies."""
        row_of = {company.id: row for row, company in enumerate(self.companies)}
        found = vectors.read(self.database, list(row_of), self.encoder.dimensions, every=True)
        found[[not company.description for company in self.companies]] = 0
        for block, fresh in unsaved:
            found[[row_of[company.id] for company in block]] = fresh
        return Snapshot(Catalogue(self.companies, found, self.encoder.name), self.edges)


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
        return workspace.kept("snapshot", lambda: Contents.read(workspace.graph()).snapshot())

    def task(self, relation: Relation, settings: Settings, seed: int = 0, hidden: str | None = None) -> Task:
        """`hidden` is a company whose edges are left out."""
        labels, allowed = usable(self.labels, self.edges, self.catalogue.row_of, settings, hidden), None
        if settings.where:
            allowed = np.array([settings.allows(company) for company in self.catalogue.companies], dtype=bool)
        task = Task(self.catalogue, labels, relation, settings.l1, settings.l2, settings.inverses, allowed, seed)
        return replace(task, signal_columns=settings.signal_columns, ignored_columns=settings.ignore_columns)


def usable(
    labels: Labels, edges: Sequence[KnownEdge], row_of: Mapping[str, int], settings: Settings, hidden: str | None
) -> Labels:
    """Of the labels made from `edges`, those that a scorer may see."""
    if settings.sources or settings.where_edge:
        labels = labels.keep(np.array([settings.uses(edge) for edge in edges], dtype=bool))
    return labels.without(np.array([row_of[hidden]])) if hidden is not None and hidden in row_of else labels
