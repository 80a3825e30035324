"""The daily commands on a graph with many edges, at one size and at ten times that. Usage: `[SIZE...]`."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import replace
from statistics import median

import numpy as np

import supplygraph
from benchmarks.data import listed_companies, synthetic_edges
from benchmarks.groups import LISTS
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import command, load, own_server, write_files
from tests.support import Neo4j

BARE_LOAD = """UNWIND $rows AS row MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
               CREATE (a)-[:BARE {amount: row[2], sources: ['edges']}]->(b)"""
BARE_WALK = """MATCH (:Company {id: $id})
               ((s)-[r:SUPPLIES|CONSUMES]-(c) WHERE (type(r) = 'SUPPLIES') = (startNode(r) = s)){1,3} (hit)
               RETURN DISTINCT hit.id, hit.name"""
COMPANIES_PER_DOCUMENT, PARTNERS_NAMED = 100, 20


def priced_edges(companies):
    amounts = np.random.default_rng(0).lognormal(10, 2, 6 * len(companies)).round()
    return [replace(e, properties={"amount": a}) for e, a in zip(synthetic_edges(companies), amounts, strict=False)]


def documents(folder, companies):
    """Each is named after its author, and names one supplier after each of some descriptions."""
    folder.mkdir()
    for start in range(0, len(companies), COMPANIES_PER_DOCUMENT):
        author, *others = companies[start : start + 1 + PARTNERS_NAMED]
        paragraphs = (f"{other.description}\n\n{other.name} is a supplier to {author.name}." for other in others)
        (folder / f"{start}.txt").write_text("\n\n".join([author.name, *paragraphs]), encoding="utf-8")
    return folder


def timed(home, *arguments):
    return "{1:.3g} s, {2:.2f} GB".format(*command(home, *arguments))


def bare_load(db, edges):
    rows = [[edge.source, edge.target, float(edge.get("amount"))] for edge in edges]
    spent = sum(seconds(db, BARE_LOAD, rows=rows[start : start + 10_000]) for start in range(0, len(rows), 10_000))
    with db.driver.session() as session:
        session.run("MATCH ()-[r:BARE]->() CALL (r) { DELETE r } IN TRANSACTIONS").consume()
    return spent


def impact(graph, db, suppliers):
    """Return the median seconds of `impact` on an open connection, and of a bare walk."""
    walks = [seconds(db, BARE_WALK, id=id_) for id_ in suppliers]
    return median(seconds(graph.impact, id_, tiers=3) for id_ in suppliers), median(walks)


def at_size(size):
    companies, vectors = listed_companies(size)
    edges = priced_edges(companies)
    by_customers = [id_ for id_, _ in Counter(edge.source for edge in edges).most_common()]
    busiest, typical = by_customers[0], by_customers[len(by_customers) // 2 :][:15]
    with own_server() as server, Neo4j(server.address) as db, supplygraph.connect(home=server.home) as graph:
        home = server.home
        load(graph, home, companies, vectors, [])
        file = write_files(home, [], vectors[:0], edges)[1]
        (_, loading, peak), again = command(home, "load", file), command(home, "load", file)[1]
        found = {
            "`load` of the edges": f"{loading:.3g} s, {peak:.2f} GB",
            "against a bare `UNWIND`": ratio(loading, bare_load(db, edges)),
            "the same file again, against the first `load`": ratio(again, loading),
        }
        for arguments in (["spend"], ["impact", busiest], ["screen", *LISTS]):
            found |= {f"`{arguments[0]}`, {call}": timed(home, *arguments) for call in ("first", "again")}
        graph.impact(busiest)
        found["`impact` of the busiest supplier, against a bare walk"] = ratio(*impact(graph, db, [busiest] * 3))
        found["`impact` of a typical supplier, against a bare walk"] = ratio(*impact(graph, db, typical))
        return found | {"`read`": timed(home, "read", documents(home / "documents", companies))}


if __name__ == "__main__":
    sizes = [int(word) for word in sys.argv[1:]] or [3600, 36_000]
    results = [at_size(size) for size in sizes]
    header = ["", *(f"{size:,} companies" for size in sizes)]
    table("Daily work", header, [[work, *(result[work] for result in results)] for work in results[0]])
