"""The IWSC and BEA tables of docs/accuracy.md. Needs the public data, but no server."""

from __future__ import annotations

import sys

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import public
from benchmarks.report import table
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.metrics import spread_of_offers
from supplygraph.evaluation.paper import paper
from supplygraph.scoring.arrays import blocks
from supplygraph.scoring.evidence.scorer import Evidence
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS

TRADE = (Relation.CUSTOMERS, Relation.SUPPLIERS)
COMPARED = ("evidence", "tsr-e", "popularity", "cosine", "random")
SETS = {"SL": "iwsc-sl", "ES": "iwsc-es"}


def task(data, relation, source=None, *, embed=False):
    return public(data, embed=embed).task(relation, Settings(sources=(source,) if source else ()))


def run(name, task, *, warm=False, **options):
    return hold_out(scorer_for(name, task), task, warm=warm, **options).summary(len(task.catalogue), task.seed)


def scorer_for(name, task):
    """The industry tables are a later year of BEA's own links, so there they would give the answers away."""
    on_bea = task.catalogue is public("bea", embed=False).catalogue
    return Evidence(["industries"]) if name == "evidence" and on_bea else SCORERS[name]


def with_interval(row, key):
    return "{:.3f} ({:.2f}-{:.2f})".format(row[key], *row[f"{key}_interval"])


def cold():
    tasks = {f"{short} {r}": (r, source) for short, source in SETS.items() for r in Relation}
    rows, key = [], "sampled_hr_at_10"
    for name in COMPARED:
        results = [run(name, task("iwsc", *case)) for case in tasks.values()]
        cells = [with_interval(r, key) if name == "evidence" else r[key] for r in results]
        rows.append([name, *cells, np.mean([r[key] for r in results])])
    table("IWSC, cold, sampled HR@10", ["scorer", *tasks, "mean"], rows)
    rows = []
    for name in COMPARED:
        results = [run(name, task("bea", r)) for r in TRADE]
        rows.append([name, *(x for r in results for x in (r[key], with_interval(r, "mrr")))])
    table("BEA, cold", ["scorer", "customers HR@10", "MRR", "suppliers HR@10", "MRR"], rows)


def warm():
    tasks = {
        f"{title} {r}": task(data, r, source)
        for title, data, source in (("SL", "iwsc", "iwsc-sl"), ("BEA", "bea", None))
        for r in TRADE
    }
    rows = [
        ["evidence, own edges hidden", *(run("evidence", t, warm=True, own_edges=False)["mrr"] for t in tasks.values())]
    ]
    rows += [
        [name, *(run(name, t, warm=True)["mrr"] for t in tasks.values())] for name in (*COMPARED[:3], "lir", "lir-span")
    ]
    table("Warm, MRR", ["scorer", *tasks], rows)


def confidence():
    keys = ("calibration", "base_rate", "mean_confidence", "ece", "brier_skill")
    tasks = [("IWSC", task("iwsc", r)) for r in Relation] + [("BEA", task("bea", r)) for r in TRADE]
    rows = [[f"{data} {t.relation}", *map(run("evidence", t).get, keys)] for data, t in tasks]
    table("Confidence of evidence, cold, sources pooled", ["task", *keys], rows)


def offers():
    rows = []
    for relation in Relation:
        for name in COMPARED[:2]:
            posed = task("iwsc", relation, embed=True)
            catalogue, inferrer = posed.catalogue, Inferrer(SCORERS[name], posed, Model.fit(SCORERS[name], posed))
            found = [
                i for b in blocks(np.arange(len(catalogue)), 256) for i in inferrer.lists(catalogue.queries(b), 10)
            ]
            spread = spread_of_offers(np.array([catalogue.row_of[i.id] for i in found]), len(catalogue))
            listed = len({i.company for i in found}) / len(catalogue)
            rows.append([f"{relation}, {name}", listed, np.mean([i.route_count > 0 for i in found]), *spread.values()])
    table(
        "What expand offers on IWSC", ["", "companies with a list", "with a route", "coverage", "to the top ten"], rows
    )


def published():
    tasks = {f"{short} {r}": task("iwsc", r, source) for short, source in SETS.items() for r in TRADE}
    rows = []
    for name in ("tsr-a", "tsr-e", "evidence", "popularity"):
        results = [paper(SCORERS[name], t) for t in tasks.values()]
        rows.append([name, *(f"{r['sampled_hr_at_10']:.3f} / {r['f1_at_r']:.3f}" for r in results)])
    table("The paper's protocol, HR@10 / F1@R", ["scorer", *tasks], rows)


if __name__ == "__main__":
    sections = {f.__name__: f for f in (cold, warm, confidence, offers, published)}
    with threadpool_limits(1):
        for section in sys.argv[1:] or sections:
            sections[section]()
