"""The workbench's pages, beside one `recommend` on an open connection. Usage: `[SIZE]`."""

from __future__ import annotations

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np

import supplygraph
from benchmarks.data import real_network
from benchmarks.report import ratio, seconds, table
from benchmarks.stage import load, own_server
from tests.web.serving import finished, serving, upload

PEOPLE, VERDICTS_EACH = 10, 5


def page(client, path, **query):
    return seconds(lambda: client.get(path, params=query).raise_for_status())


def pages(client, companies):
    """The median seconds for the search's suggestions, and for a company's page."""
    searches = [page(client, "/parts/names", q=company.name[:8]) for company in companies]
    return median(searches), median(page(client, "/company", id=company.id) for company in companies)


def verdict(client, company, other):
    claim = {"company": company.id, "other": other.id, "relation": "suppliers"}
    client.post("/api/accept", json=claim).raise_for_status()


def after_verdicts(client, companies):
    timings = []
    for company, other in zip(companies[::2], companies[1::2], strict=True):
        verdict(client, company, other)
        timings.append(page(client, "/company", id=company.id))
    return median(timings)


def ten_people(workbench, companies):
    """Each gives verdicts and opens pages. Any error ends the run."""

    def review(number):
        with workbench.client(f"person{number}") as client:
            return after_verdicts(client, companies[number::PEOPLE])

    with ThreadPoolExecutor(PEOPLE) as pool:
        return median(pool.map(review, range(PEOPLE)))


def during_expand(client, companies):
    """Open pages all through an `expand`, with a file waiting behind it. Return the medians, and how both ended."""
    expanding = client.post("/api/expand", json={"full": True})
    file = upload(client, "ledger.csv", "Date,Buyer,Supplier,Amount\n2025-01-01,Us,Them,10\n")
    loading, timings = client.post("/api/load", json={"files": [file]}), []
    while client.get(f"/api/jobs/{expanding.json()['job']}").json()["state"] in ("waiting", "running"):
        timings.append(pages(client, companies))
        time.sleep(5)
    return np.median(timings, axis=0), [finished(client, job)["state"] for job in (expanding, loading)]


def measure(graph, workbench, companies):
    chosen = [companies[row] for row in np.random.default_rng(0).permutation(len(companies))]
    some, judged, shared = chosen[:15], chosen[20:40], chosen[40 : 40 + 2 * PEOPLE * VERDICTS_EACH]
    with workbench.client("Ann") as client:
        busy, endings = during_expand(client, some[:5])
        reference = median(seconds(graph.recommend, company.id) for company in some)
        search, company = pages(client, some)
        rows = [
            ["search", ratio(search, reference), ratio(busy[0], search)],
            ["a company's page", ratio(company, reference), ratio(busy[1], company)],
            ["the same, just after a verdict", ratio(after_verdicts(client, judged), reference), ""],
            ["the same, with ten people reviewing", ratio(ten_people(workbench, shared), reference), ""],
        ]
    table(f"`recommend` takes {reference:.3f} s", ["", "against `recommend`", "during `expand`, against idle"], rows)
    given = (len(judged) + len(shared)) // 2
    header = ["verdicts given", "kept", "`expand`", "the upload behind it"]
    table("Nothing is lost", header, [[given, len(graph.verdicts()), *endings]])


if __name__ == "__main__":
    listed, vectors, edges = real_network(int(sys.argv[1]) if sys.argv[1:] else 36_000)
    with own_server() as server, supplygraph.connect(home=server.home) as connection:
        load(connection, server.home, listed, vectors, edges)
        with serving(server.address, server.home) as served:
            measure(connection, served, listed)
