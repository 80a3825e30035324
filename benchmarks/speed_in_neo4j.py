"""The measurements that need a server: `expand`, writing and `recommend`."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

import supplygraph
from benchmarks.data import listed_companies
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import loaded, own_server
from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.graph.lease import writing
from supplygraph.scoring.evidence.scorer import Evidence
from supplygraph.scoring.inference import Inferrer
from tests.support import Neo4j

BARE_WRITE = """UNWIND $rows AS row MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
                CREATE (a)-[r:INFERRED_SUPPLIES]->(b) SET r = row[2], r.first_seen = datetime()"""
CLEAR = "MATCH ()-[r:INFERRED_SUPPLIES]->() CALL (r) { DELETE r } IN TRANSACTIONS"


def expand_apart(home):
    """One `expand` in a process of its own, so that its memory is its own."""
    command = [sys.executable, "-m", "benchmarks.speed_in_neo4j", str(home)]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    print(f"expand: {result}", file=sys.stderr)  # at 100,000 companies, the table is over an hour away
    return result


def measured_expand(home):
    spent = Counter()

    def timed(owner, name):
        function = getattr(owner, name)

        def wrapper(*arguments, **options):
            started = time.perf_counter()
            result = function(*arguments, **options)
            spent[name] += time.perf_counter() - started
            return result

        return patch.object(owner, name, wrapper)

    started = time.perf_counter()
    with timed(Inferrer, "lists"), timed(Inferrer, "explained"), timed(Evidence, "fit"):
        result = supplygraph.connect(home=home).expand()
    # The high-water mark of this process alone: `ru_maxrss` would inherit its parent's.
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return {
        "seconds": time.perf_counter() - started,
        "ranking": spent["lists"] - spent["explained"],
        "fitting": spent["fit"],
        "written": result.created + result.updated,
        "gigabytes": peak * 1024 / 1e9,
    }


def writing_times(graph, db, ids):
    """The same 20,000 edges through the product and through one bare statement: the best of three turns each."""
    lists = {id_: graph.recommend(id_, "customers", scorer="tsr-e") for id_ in ids[:20]}
    models = [inference for own in lists.values() for inference in own]
    generator = np.random.default_rng(0)
    lists = {
        id_: [replace(models[to % len(models)], id=ids[to]) for to in generator.choice(len(ids), 10, replace=False)]
        for id_ in ids[:2000]
    }
    rows = [[id_, i.id, inferred.properties(i, "bench")] for id_, own in lists.items() for i in own]
    database = Database(db.address)

    def bare():
        for start in range(0, len(rows), 10_000):
            db(BARE_WRITE, rows=rows[start : start + 10_000])

    def own():
        with writing(database, "benchmark") as writer:
            inferred.replace_lists(writer, Relation.CUSTOMERS, lists, {}, "bench", 0)

    def turn(work):
        with db.driver.session() as session:
            session.run(CLEAR).consume()
        return seconds(work)

    timings = np.min([[turn(bare), turn(own)] for _ in range(3)], axis=0)
    database.close()
    return timings


def at_size(size):
    companies = listed_companies(size + 10)[0]
    ids = [company.id for company in companies[:size]]
    with own_server() as server, Neo4j(server.address) as db, loaded(server, size) as graph:
        found = {"first": expand_apart(server.home), "idle": expand_apart(server.home)}
        for company in companies[size:]:
            graph.add(company.name, company.description, id=company.id)
        pairs = np.random.default_rng(0).choice(ids, (10, 2), replace=False).tolist()
        db("UNWIND $p AS p MATCH (a:Company {id: p[0]}), (b:Company {id: p[1]}) MERGE (a)-[:SUPPLIES]->(b)", p=pairs)
        found["small"] = expand_apart(server.home)
        asking = [seconds(graph.recommend, id_, "customers", scorer="tsr-e") for id_ in ids[:70]]
        return found | {"recommend": median(asking[20:]), "writing": writing_times(graph, db, ids)}


def graph(sizes):
    results = [at_size(size) for size in sizes]
    base = results[0]

    def aside(result):
        return result["first"]["seconds"] - result["first"]["ranking"]

    rows = {
        "first `expand`": lambda r: "{seconds:.0f} s, {written:,} edges, {gigabytes:.2f} GB".format(**r["first"]),
        "of which fitting": lambda r: f"{r['first']['fitting']:.0f} s",
        "all but the all-pairs ranking": lambda r: ratio(aside(r), aside(base)),
        "nothing changed": lambda r: (
            f"{r['idle']['seconds'] / r['first']['seconds']:.1%} of the time, {r['idle']['written']} edges"
        ),
        "10 new companies and 10 new edges": lambda r: (
            f"{r['small']['written'] / r['first']['written']:.1%} of the edges, {r['small']['seconds']:.0f} s"
        ),
        "writing 20,000 edges, against bare": lambda r: ratio(r["writing"][1], r["writing"][0]),
        "`recommend --scorer tsr-e`": lambda r: ratio(r["recommend"], base["recommend"]),
    }
    header = ["", *(f"{size:,} companies" for size in sizes)]
    table("With Neo4j", header, [[title, *map(cell, results)] for title, cell in rows.items()])


if __name__ == "__main__":
    print(json.dumps(measured_expand(sys.argv[1])))
