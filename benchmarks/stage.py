"""A throwaway server with listed companies and synthetic edges in it."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import supplygraph
from benchmarks.data import listed_companies, synthetic_edges
from supplygraph.api import SupplyGraph
from supplygraph.local_neo4j.local import LocalServer

_AT_ONCE = 120_000


@contextmanager
def own_server() -> Iterator[LocalServer]:
    with TemporaryDirectory() as home:
        server = LocalServer(Path(home))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def write_files(folder: Path, companies, vectors, edges) -> list[Path]:
    columns = sorted({key for company in companies for key in company.properties})
    tables = {
        "companies.csv": [
            ("id", "name", "description", *columns),
            *((c.id, c.name, c.description, *map(c.properties.get, columns)) for c in companies),
        ]
    }
    if edges:
        more = list(edges[0].properties)
        tables["edges.csv"] = [("source", "target", "type", *more), *((*e.key, *map(e.get, more)) for e in edges)]
    for name, rows in tables.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    np.save(folder / "vectors.npy", vectors)
    return [folder / name for name in tables]


def load(graph: SupplyGraph, folder: Path, companies, vectors, edges) -> None:
    """In parts that are within the limit of one load. The edges come with the last."""
    for start in range(0, len(companies), _AT_ONCE):
        end = start + _AT_ONCE
        files = write_files(folder, companies[start:end], vectors[start:end], edges if end >= len(companies) else [])
        graph.load(*files, source="listed", vectors=folder / "vectors.npy")


def loaded(server: LocalServer, size: int) -> SupplyGraph:
    companies, vectors = listed_companies(size)
    graph = supplygraph.connect(home=server.home)
    load(graph, server.home, companies, vectors, synthetic_edges(companies))
    return graph
