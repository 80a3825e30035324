"""The measurements that need a server: `expand` and `recommend`, beside the first release and a bare `UNWIND`."""

from __future__ import annotations

import json
import os
import sys
from statistics import median

import numpy as np

import supplygraph
from benchmarks.data import real_network
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import command, load, own_server
from tests.promises import release
from tests.support import Neo4j

RELEASE = "d3e7352"
RELEASE_UP_TO = 100_000  # its time is quadratic, so beyond that it takes hours
TEXT = "We make brake systems for cars and trucks."
SAMPLE = 50_000
BARE_WRITE = """UNWIND $rows AS row MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
                CREATE (a)-[r:BARE]->(b) SET r = row[2], r.first_seen = datetime()"""
EDIT = "MATCH (a:Company {id: $a}), (b:Company {id: $b}) CREATE (a)-[:SUPPLIES]->(b)"
CLEAR = """MATCH ()-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES|DESCRIBED_LIKE|BARE]->()
           CALL (r) { DELETE r } IN TRANSACTIONS"""


def expand(home, *arguments, **options):
    printed, spent, peak = command(home, "expand", *arguments, **options)
    result = json.loads(printed) | {"seconds": spent, "gigabytes": peak}
    print(f"expand: {result}", file=sys.stderr)  # the table may be an hour away
    return result


def first_expand(server, **options):
    """On a server that has just started, as one that has written before is much quicker at it."""
    server.stop()
    server.start()
    return expand(server.home, **options)


def bare_writing(db, edges):
    """Seconds for one plain statement to write so many inferred edges, scaled up from a sample of them."""
    rows = db(f"MATCH (a)-[r:INFERRED_CONSUMES]->(b) RETURN a.id, b.id, r {{.*, first_seen: null}} LIMIT {SAMPLE}")
    spent = sum(seconds(db, BARE_WRITE, rows=rows[start : start + 10_000]) for start in range(0, len(rows), 10_000))
    return spent * edges / len(rows)


def released_expand(db, server):
    """The same companies and edges, made to look like a graph of format 1 that has never been expanded."""
    with db.driver.session() as session:
        session.run(CLEAR).consume()
    db("MATCH (n:SupplyGraphModel|SupplyGraphRun) DELETE n")
    db("MATCH (f:SupplyGraphFormat) SET f.version = 1")
    code = release.unpack(RELEASE, server.home / "release")
    return first_expand(server, cwd=code, env=os.environ | {"PYTHONPATH": str(code)})


def after_changes(graph, db, pairs):
    """The median seconds of a `recommend` after no change, a verdict, an edit in Cypher, and a new company."""

    def after(change, some):
        timings = []
        for company, other in some:
            change(company, other)
            timings.append(seconds(graph.recommend, company))
        return median(timings)

    graph.recommend(pairs[0][1])
    return {
        "unchanged": after(lambda *_: None, pairs[:9]),
        "verdict": after(lambda a, b: graph.accept(a, b, "suppliers"), pairs[9:16]),
        "edit": after(lambda a, b: db(EDIT, a=a, b=b), pairs[16:19]),
        "added": after(lambda a, _: graph.add(f"Brakes for {a}", TEXT), pairs[19:]),
    }


def at_size(size, beside_release):
    companies, vectors, edges = real_network(size + 10)
    ids, generator = [company.id for company in companies[:size]], np.random.default_rng(0)
    with own_server() as server, Neo4j(server.address) as db, supplygraph.connect(home=server.home) as graph:
        home = server.home
        load(graph, home, companies[:size], vectors[:size], edges)
        found = {"first": first_expand(server), "idle": expand(home)}
        timed = {
            "query": ["query", "--cypher", "RETURN 1"],
            "text": ["recommend", "--text", TEXT],
            "find": ["find", "lithium battery separators"],
        }
        for name, arguments in timed.items():
            first, *later = (command(home, *arguments)[1] for _ in range(4))
            found[name] = first, median(later)
        page = home / "map.html"
        found["map"] = command(home, "plot", "map", "--out", page)[1], page.stat().st_size / 1e6
        first, *later = (seconds(graph.recommend, id_) for id_ in generator.choice(ids, 30).tolist())
        found["open"] = first, median(later)
        graph.load([{"id": c.id, "name": c.name, "description": c.description} for c in companies[size:]], source="new")
        pairs = generator.choice(ids, (10, 2), replace=False).tolist()
        db("UNWIND $p AS p MATCH (a:Company {id: p[0]}), (b:Company {id: p[1]}) MERGE (a)-[:SUPPLIES]->(b)", p=pairs)
        graph.close()
        found |= {"small": expand(home), "bare": bare_writing(db, found["first"]["created"])}
        found |= after_changes(graph, db, generator.choice(ids, (22, 2), replace=False).tolist())
        print(found, file=sys.stderr)
        return found | {"release": released_expand(db, server) if beside_release else None}


def graph(sizes, beside_release=True):
    results = [at_size(size, beside_release and size <= RELEASE_UP_TO) for size in sizes]

    def beside_first(r, name):
        return f"{r[name]['seconds']:.1f} s, {r[name]['seconds'] / r['first']['seconds']:.1%}"

    rows = {
        "first `expand`": lambda r: "{seconds:.0f} s, {created:,} edges, {gigabytes:.2f} GB".format(**r["first"]),
        f"{RELEASE}'s": lambda r: ratio(r["release"]["seconds"], r["first"]["seconds"]) if r["release"] else "",
        "a bare `UNWIND`": lambda r: ratio(r["bare"], r["first"]["seconds"]),
        "nothing changed": lambda r: beside_first(r, "idle"),
        "ten new companies and edges": lambda r: f"{beside_first(r, 'small')}, {r['small']['rescored']:,} lists",
        "its memory": lambda r: f"{r['small']['gigabytes']:.2f} GB",
        "`query`, new process": lambda r: f"{r['query'][1]:.2f} s",
        "`recommend --text`, new process": lambda r: (
            f"first {r['text'][0]:.1f} s; {ratio(r['text'][1], r['query'][1])}"
        ),
        "`find`, new process": lambda r: "first {:.1f} s; {:.1f} s".format(*r["find"]),
        "`recommend`, open": lambda r: f"first {r['open'][0]:.1f} s; {ratio(r['open'][1], results[0]['open'][1])}",
        "the same after a verdict": lambda r: ratio(r["verdict"], r["unchanged"]),
        "the same after an edit in Cypher": lambda r: ratio(r["edit"], r["unchanged"]),
        "the same after `add`": lambda r: ratio(r["added"], r["unchanged"]),
        "`plot map`, new process": lambda r: "{:.0f} s, {:.1f} MB".format(*r["map"]),
    }
    header = ["", *(f"{size:,} companies" for size in sizes)]
    table("With Neo4j", header, [[title, *map(cell, results)] for title, cell in rows.items()])


def alone(sizes):
    """Without the release, which at 100,000 companies takes half an hour or more."""
    graph(sizes, beside_release=False)


def changes(sizes):
    """Only the questions after a change. The `expand` before them keeps one edge of each list, to be quicker."""
    rows = []
    for size in sizes:
        companies, vectors, edges = real_network(size)
        pairs = np.random.default_rng(0).choice([company.id for company in companies], (22, 2), replace=False).tolist()
        with own_server() as server, Neo4j(server.address) as db, supplygraph.connect(home=server.home) as graph:
            load(graph, server.home, companies, vectors, edges)
            graph.close()
            expand(server.home, "--top", "1")
            found = after_changes(graph, db, pairs)
        rows.append([f"{size:,}", *(ratio(spent, found["unchanged"]) for spent in found.values())])
    table("`recommend` after a change", ["companies", *found], rows)
