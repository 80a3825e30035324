"""`load`, `spend` and `impact` on a graph with many edges, each beside its reference. Usage: `[SIZE...]`."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import replace
from statistics import median

import numpy as np

import supplygraph
from benchmarks.data import listed_companies, synthetic_edges
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import load, own_server, write_files
from tests.support import Neo4j

BARE_LOAD = """UNWIND $rows AS row MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
               CREATE (a)-[:BARE {amount: row[2], sources: ['edges']}]->(b)"""
BARE_WALK = """MATCH (:Company {id: $id})
               ((s)-[r:SUPPLIES|CONSUMES]-(c) WHERE (type(r) = 'SUPPLIES') = (startNode(r) = s)){1,3} (hit)
               RETURN DISTINCT hit.id, hit.name"""


def priced_edges(companies):
    amounts = np.random.default_rng(0).lognormal(10, 2, 6 * len(companies)).round()
    return [replace(e, properties={"amount": a}) for e, a in zip(synthetic_edges(companies), amounts, strict=False)]


def loading(graph, db, file, edges):
    first, again = (seconds(graph.load, file) for _ in range(2))
    rows = [[edge.source, edge.target, float(edge.get("amount"))] for edge in edges]
    bare = sum(seconds(db, BARE_LOAD, rows=rows[start : start + 10_000]) for start in range(0, len(rows), 10_000))
    with db.driver.session() as session:
        session.run("MATCH ()-[r:BARE]->() CALL (r) { DELETE r } IN TRANSACTIONS").consume()
    return {
        "loading the edges, against a bare `UNWIND`": ratio(first, bare),
        "loading them again, against the first load": ratio(again, first),
    }


def impact(graph, db, edges):
    busiest = Counter(edge.source for edge in edges).most_common(1)[0][0]
    first, *later = (seconds(graph.impact, busiest, tiers=3) for _ in range(4))
    walk = median(seconds(db, BARE_WALK, id=busiest) for _ in range(3))
    return {
        "`impact` of the busiest supplier, first call": f"{first:.3g} s",
        "later calls, against a bare walk": ratio(median(later), walk),
    }


def spend(graph):
    first, *later = (seconds(graph.spend) for _ in range(4))
    return {"`spend`, first call": f"{first:.3g} s", "later calls": f"{median(later):.3g} s"}


def at_size(size):
    companies, vectors = listed_companies(size)
    edges = priced_edges(companies)
    with own_server() as server, Neo4j(server.address) as db, supplygraph.connect(home=server.home) as graph:
        found = {"loading the companies": f"{seconds(load, graph, server.home, companies, vectors, []):.3g} s"}
        found |= loading(graph, db, write_files(server.home, [], vectors[:0], edges)[1], edges)
        return found | spend(graph) | impact(graph, db, edges)


if __name__ == "__main__":
    sizes = [int(word) for word in sys.argv[1:]] or [3600, 36_000]
    results = [at_size(size) for size in sizes]
    header = ["", *(f"{size:,} companies" for size in sizes)]
    table("On an open connection", header, [[work, *(result[work] for result in results)] for work in results[0]])
