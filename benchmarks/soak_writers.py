"""`kill -9` of the writers other than `expand`, each checked against an undisturbed run. Usage: `[KILLS]`."""

from __future__ import annotations

import os
import sys
import threading
import time
from contextlib import suppress
from itertools import permutations

import httpx
import numpy as np

import supplygraph
from benchmarks.report import table
from benchmarks.stage import own_server
from tests import faults
from tests.promises.make_graph import HERE
from tests.support import Neo4j
from tests.web.serving import serving

COMPANIES = "MATCH (c:Company) RETURN c.id, c.name ORDER BY c.id"
STORED_VERDICTS = "MATCH (a)-[r:SUPPLIES|CONSUMES]->(b) WHERE r.reviewed_by = 'Ann' RETURN count(r)"


def commits(db):
    """The number of commits that jobs have made, as the lease counts them."""
    counted = "MATCH (l:SupplyGraphLease) RETURN sum(coalesce(l.derived_commits, 0) + coalesce(l.content_commits, 0))"
    return db(counted)[0][0]


def killed_command(db, graph, arguments, generator, count):
    """Kill a command after a random number of its commits, and run it again. Return the kills and the damage."""

    def outcome():
        assert faults.finish(db.spawn(*arguments)) == 0
        return db.dump(), graph.spend(since="all").total, len(graph.verdicts())

    start, first = db.copy(), commits(db)
    undisturbed = outcome()
    needed, killed, damaged = commits(db) - first, 0, 0
    for _ in range(count):
        db.paste(start)
        last, job = commits(db) + generator.integers(1, needed), db.spawn(*arguments)
        while job.poll() is None and commits(db) < last:
            time.sleep(0.002)
        job.kill()
        killed += faults.finish(job) < 0
        time.sleep(int(faults.LEASE["SUPPLYGRAPH_LEASE_SECONDS"]))
        damaged += outcome() != undisturbed
    return killed, damaged


def killed_workbench(db, graph, server, generator, count):
    """Kill the server amid verdicts. Each that it acknowledged must be there, and each that is there must be whole."""
    pairs, acknowledged, damaged = permutations([id_ for id_, _ in db(COMPANIES)], 2), set(), 0
    for _ in range(count):
        with serving(server.address, server.home) as workbench, workbench.client("Ann") as client:
            killer = threading.Timer(generator.uniform(0.2, 2), workbench.process.kill)
            with suppress(httpx.TransportError):
                for company, other in (pair for pair in pairs if pair[0] < pair[1]):
                    claim = {"company": company, "other": other, "relation": "customers"}
                    client.post("/api/accept", json=claim | {"settle": True}).raise_for_status()
                    acknowledged.add(frozenset((company, other)))
                    if killer.ident is None:  # a new server's first answer is slow
                        killer.start()
        logged = {frozenset((v.company, v.id)) for v in graph.verdicts() if v.by == "Ann"}
        ((edges,),) = db(STORED_VERDICTS)
        print(f"{len(acknowledged)} verdicts acknowledged, {len(logged)} logged, {edges} edges", file=sys.stderr)
        damaged += not (acknowledged <= logged and edges == len(logged))
    return count, damaged


def documents(db, folder):
    folder.mkdir()
    names = [name for _, name in db(COMPANIES)]
    for number, (name, other) in enumerate(zip(names[:20], names[20:], strict=False)):
        (folder / f"{number}.txt").write_text(f"{name} is a supplier to {other}.", encoding="utf-8")
    return folder


def soak(count):
    generator, rows = np.random.default_rng(0), []
    with own_server() as server, supplygraph.connect(home=server.home) as graph:
        graph.restore(HERE / "format-2.dump", yes=True)
        with Neo4j(server.address) as db:
            adding = ["add", "New Firm", "--text", "It bakes."]
            rows.append(["the migration from format 2", *killed_command(db, graph, adding, generator, count)])
            reading = ["read", documents(db, server.home / "documents")]
            rows.append(["`read` of a folder", *killed_command(db, graph, reading, generator, count)])
            rows.append(["the workbench, amid verdicts", *killed_workbench(db, graph, server, generator, count)])
    table("Other writers", ["`kill -9` of", "times", "damaged"], rows)
    return sum(row[-1] for row in rows)


if __name__ == "__main__":
    os.environ |= faults.LEASE
    sys.exit(bool(soak(int(sys.argv[1]) if sys.argv[1:] else 5)))
