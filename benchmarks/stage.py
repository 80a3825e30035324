"""A throwaway server with listed companies and synthetic edges in it, and commands that are timed against it."""

from __future__ import annotations

import csv
import subprocess
import sys
import time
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


def command(home, *arguments, **options):
    """In a process of its own: what it printed, its seconds, and its peak memory in GB."""
    started = time.perf_counter()
    words = [sys.executable, "-m", "supplygraph", "--home", home, *arguments]
    job = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **options)
    peak, status = 0, Path(f"/proc/{job.pid}/status")
    while True:
        try:
            printed = job.communicate(timeout=0.5)[0]
            break
        except subprocess.TimeoutExpired:  # its own high-water mark: `ru_maxrss` would inherit this process's
            peak = max(peak, int([*status.read_text().partition("VmHWM:")[2].split(), 0][0]))
    assert job.returncode == 0, arguments
    return printed, time.perf_counter() - started, peak * 1024 / 1e9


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
