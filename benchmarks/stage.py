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
from supplygraph.server.local import LocalServer


@contextmanager
def own_server() -> Iterator[LocalServer]:
    with TemporaryDirectory() as home:
        server = LocalServer(Path(home))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def write_files(folder: Path, companies, vectors, edges) -> None:
    tables = {
        "companies.csv": [
            ("id", "name", "description", "country", "industry"),
            *((c.id, c.name, c.description, *c.properties.values()) for c in companies),
        ],
        "edges.csv": [("source", "target", "type"), *(edge.key for edge in edges)],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    np.save(folder / "vectors.npy", vectors)


def loaded(server: LocalServer, size: int) -> SupplyGraph:
    companies, vectors = listed_companies(size)
    graph = supplygraph.connect(home=server.home)
    write_files(server.home, companies, vectors, synthetic_edges(companies))
    files = server.home / "companies.csv", server.home / "edges.csv"
    graph.load(*files, source="synthetic", vectors=server.home / "vectors.npy")
    return graph
