"""The tables of docs/performance.md: each piece of work beside its reference, in one run.

Usage: `[SIZE...] [PART...]`, where a part is start, embedding, scoring, index, graph, alone or changes.
"""

from __future__ import annotations

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from benchmarks.data import listed_companies, synthetic_edges
from benchmarks.report import ratio, seconds, table
from benchmarks.speed_in_neo4j import alone, changes, graph
from supplygraph.domain.encoders import DEFAULT_ENCODER, INT8_ENCODER
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.embedding.choose import open_encoder
from supplygraph.scoring.arrays import blocks
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.scoring.search import Pool
from supplygraph.scoring.shortlist import shortlist
from supplygraph.session.snapshot import Snapshot


def bare_top_50(vectors):
    for start in range(0, len(vectors), 512):
        cosines = vectors[start : start + 512] @ vectors.T
        top = np.argpartition(cosines, -50, axis=1)[:, -50:]
        np.argsort(np.take_along_axis(cosines, top, axis=1), axis=1)


def score_all(name, size):
    """Seconds to rank every company's top ten, and to explain them too. Nothing is cached beforehand."""
    companies, vectors = listed_companies(size)
    edges, scorer = synthetic_edges(companies), SCORERS[name]

    def task():
        return Snapshot(Catalogue(companies, vectors), edges).task(Relation.CUSTOMERS, Settings())

    model, fresh, explaining = Model.fit(scorer, task(), warm=False), replace(task(), bulk=True), []

    def work():
        inferrer = Inferrer(scorer, fresh, model)
        for rows in blocks(np.arange(size), inferrer.ranker.block_size):
            queries = fresh.catalogue.queries(rows)
            scores = inferrer.ranker.score(queries)
            pairs = shortlist(scores, queries, inferrer.settled, None, 10)
            explaining.append(seconds(inferrer.explained, scores, queries, pairs))

    whole = seconds(work)
    return whole - sum(explaining), whole


def scoring(sizes):
    rows = []
    for size in sizes:
        bare = median(seconds(bare_top_50, listed_companies(size)[1]) for _ in range(3 if size < 10_000 else 1))
        timings = [timing for name in ("tsr-e", "evidence") for timing in score_all(name, size)]
        rows.append([f"{size:,}", f"{bare:.2f} s", *(ratio(timing, bare) for timing in timings)])
    header = ["companies", "bare numpy", "tsr-e, ranked", "and explained", "evidence, ranked", "and explained"]
    table("Scoring all companies for one relation", header, rows)


def index(sizes):
    rows = []
    for size in sizes:
        vectors, asked = listed_companies(size)[1], np.arange(0, size, size // 2000)
        with patch("supplygraph.scoring.search.INDEX_FROM", 0):
            exact, indexed = (Pool(vectors, np.ones(size, dtype=bool), bulk=bulk) for bulk in (False, True))
        building = seconds(indexed.nearest, vectors[:1], 10)
        timings = [seconds(pool.nearest, vectors[asked], 10, asked) * size / len(asked) for pool in (exact, indexed)]
        true, found = (pool.nearest(vectors[asked], 10, asked) for pool in (exact, indexed))
        kept = np.isin(true.at * size + true.to, found.at * size + found.to).mean()
        rows.append([f"{size:,}", *(f"{timing:.1f} s" for timing in (*timings, building)), kept])
    header = ["companies", "exact search", "indexed search", "building the index", "exact top 10 kept"]
    table("Every company's ten nearest, scaled up from 2,000", header, rows)


def embedding(_):
    from sentence_transformers import SentenceTransformer

    texts = [company.description for company in listed_companies(1500)[0]]
    encoders = {"sentence-transformers": SentenceTransformer(DEFAULT_ENCODER.name, device="cpu")}
    encoders |= {"supplygraph": open_encoder(DEFAULT_ENCODER.name), "--model int8": open_encoder(INT8_ENCODER.name)}
    for encoder in encoders.values():
        encoder.encode(texts[:50])
    timings = [seconds(encoder.encode, texts) for encoder in encoders.values()]
    row = [f"{len(texts) / timing:.0f}, {timings[0] / timing:.2f}x" for timing in timings]
    table("Embedding, texts a second", list(encoders), [row])


def start(_):
    commands = [sys.executable, "-c", "import click"], [Path(sys.executable).with_name("supplygraph"), "--help"]
    runs = [[seconds(subprocess.run, c, capture_output=True, check=True) for c in commands] for _ in range(21)]
    bare, product = np.median(runs, axis=0)
    table("Starting", ["import click", "supplygraph --help"], [[f"{bare:.3f} s", ratio(product, bare)]])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, embedding, scoring, index, graph)}
    chosen_sizes = [int(word) for word in sys.argv[1:] if word.isdigit()] or [3600, 36000]
    for part in [word for word in sys.argv[1:] if not word.isdigit()] or parts:
        (parts | {"alone": alone, "changes": changes})[part](chosen_sizes)
