"""Loading a large synthetic ledger in one command, and `spend` on it beside a bare Cypher sum. Usage: `[ROWS]`."""

import json
import resource
import subprocess
import sys
from datetime import date, timedelta
from functools import partial

import numpy as np

import supplygraph
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import own_server

BARE_SUM = """MATCH (s:Company)-[r:SUPPLIES]->() UNWIND range(0, size(r.dates) - 1) AS i
              WITH s, r, i WHERE r.dates[i] >= date('2025-01-01')
              RETURN s.name AS supplier, sum(r.amounts[i]) AS amount ORDER BY amount DESC"""
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def write_ledger(path, rows):
    """Write three years of payments by 20 buyers, with a supplier for every 50 rows. Return the last year's pence."""
    generator, suppliers = np.random.default_rng(0), max(rows // 50, 10)
    names = [f"{''.join(generator.choice(SYLLABLES, 5)).title()} Ltd" for _ in range(suppliers)]
    supplier = (suppliers * generator.random(rows) ** 3).astype(int)
    buyer, category = (
        (supplier + generator.integers(0, 5, rows)) % 20,
        (supplier * 7 + generator.integers(0, 2, rows)) % 300,
    )
    day, pence = generator.integers(0, 1096, rows), generator.lognormal(10, 2, rows).astype(int)
    with path.open("w") as file:
        file.write("Date,Buyer,Supplier,Category,Invoice,Amount (GBP)\n")
        for number, row in enumerate(zip(*(c.tolist() for c in (day, buyer, supplier, category, pence)), strict=True)):
            paid = date(2023, 1, 1) + timedelta(row[0])
            file.write(f"{paid},Department {row[1]},{names[row[2]]},Service {row[3]},INV{number},{row[4] / 100:.2f}\n")
    return int(pence[day >= 731].sum())


def command(home, *arguments):
    line = [sys.executable, "-m", "supplygraph", "--home", home, *arguments, "--format", "json"]
    return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with own_server() as server, supplygraph.connect(home=server.home) as graph:
        expected, run = write_ledger(ledger := server.home / "ledger.csv", size), partial(command, server.home)
        loading = seconds(run, "load", ledger)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024**2
        first = seconds(run, "spend")
        assert round(run("spend")["total"] * 100) == expected
        rows = [["load", "", f"{loading:.0f} s, {peak:.1f} GB"], ["first spend after a change", "", f"{first:.3g} s"]]
        for how, bare, answer in (
            ("a new process", partial(run, "query", "--cypher", BARE_SUM), partial(run, "spend")),
            ("an open connection", partial(graph.query, cypher=BARE_SUM), graph.spend),
        ):
            reference, timing = (min(seconds(call) for _ in range(3)) for call in (bare, answer))
            rows.append([f"spend, from {how}", f"{reference:.3g} s", ratio(timing, reference)])
        table(f"A ledger of {size:,} rows", ["", "bare Cypher sum", "supplygraph"], rows)
