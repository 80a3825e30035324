"""Rank every company's ten likeliest customers once, in memory and on one core. Usage: `[SIZE]`."""

from __future__ import annotations

import resource
import sys
import time
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import real_network
from benchmarks.report import table
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.scoring.arrays import blocks
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot


def task_of(size):
    companies, vectors, edges = real_network(size)
    snapshot = Snapshot(Catalogue(companies, vectors, DEFAULT_ENCODER.name), edges)
    return replace(snapshot.task(Relation.CUSTOMERS, Settings()), bulk=True)


def gigabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def rank(size):
    task, scorer, started = task_of(size), SCORERS["evidence"], time.process_time()
    inferrer = Inferrer(scorer, task, Model.fit(scorer, task))
    fitted, offered = time.process_time(), 0
    for number, rows in enumerate(blocks(np.arange(size), inferrer.ranker.block_size)):
        offered += len(inferrer.offers(task.catalogue.queries(rows), 10)[1].at)
        if number % 100 == 0:
            print(f"{rows[-1] + 1:,}: {time.process_time() - started:.0f} s, {gigabytes():.1f} GB", file=sys.stderr)
    row = [f"{size:,}", f"{offered:,}", f"{fitted - started:.0f} s", f"{time.process_time() - fitted:.0f} s"]
    header = ["companies", "targets offered", "fitting", "ranking", "peak memory"]
    table("Processor time of `evidence`", header, [[*row, f"{gigabytes():.1f} GB"]])


if __name__ == "__main__":
    import faiss  # noqa: F401  (the limit covers only the libraries that are loaded)

    with threadpool_limits(1):
        rank(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
