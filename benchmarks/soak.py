"""Many real faults in a row against a real server, each checked against an undisturbed run. Usage: `[FAULTS]`."""

from __future__ import annotations

import os
import sys
from collections import Counter, defaultdict

import numpy as np

from benchmarks.report import table
from benchmarks.stage import loaded, own_server
from tests import faults
from tests.support import Neo4j

COMPANIES, TEXT = 150, "We make industrial pumps."
MIX = {faults.kill_job: 12, faults.freeze_holder: 3, faults.two_jobs: 2, faults.kill_server: 2, faults.little_memory: 1}
# Lists that are missing and lists that are wrong, so that a run has both to create and to replace.
SPOIL = """MATCH (a:Company)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]->()
           WHERE r.rank > $keep OR size(a.name) % 2 = $keep % 2 DELETE r"""
LISTS = """MATCH (a:Company)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]->()
           RETURN a.id, type(r), count(r), count(DISTINCT r.run)"""


def soak(count):
    generator = np.random.default_rng(0)
    plan = np.resize(np.repeat(np.array(list(MIX)), list(MIX.values())), count)
    endings, midway, damaged = defaultdict(Counter), Counter(), Counter()
    with own_server() as server, Neo4j(server.address) as db, loaded(server, COMPANIES) as graph:
        total = graph.expand().created
        undisturbed, known = db.dump(), db.dump(inferred=False)
        answer, full = graph.recommend(text=TEXT), set(db(LISTS))
        for number, fault in enumerate(generator.permutation(plan), 1):
            keep, name = int(generator.integers(1, 9)), fault.__name__
            db(SPOIL, keep=keep)
            spoiled = set(db(LISTS))
            endings[name][" and ".join(map(str, fault(db, server, int(generator.integers(total * 0.7)))))] += 1
            whole = {"known edges": db.dump(inferred=False) == known, "lists": set(db(LISTS)) <= spoiled | full}
            faults.damage_cache(server.home / "cache", generator)
            midway[name] += graph.expand().created > 0
            faults.damage_cache(server.home / "cache", generator)
            whole |= {"next run": db.dump() == undisturbed, "answer": graph.recommend(text=TEXT) == answer}
            damaged[name] += not all(whole.values())
            print(f"{number}: {name}; damaged: {[part for part in whole if not whole[part]]}", file=sys.stderr)
    rows = [
        [name, codes.total(), ", ".join(f"{code} ({n})" for code, n in codes.items()), midway[name], damaged[name]]
        for name, codes in sorted(endings.items())
    ]
    table(f"{total:,} inferred edges", ["fault", "times", "exit codes", "left work undone", "damaged"], rows)
    return damaged.total()


if __name__ == "__main__":
    os.environ |= faults.LEASE
    sys.exit(bool(soak(int(sys.argv[1]) if sys.argv[1:] else 100)))
