"""A new user's first week on `disclosed`: some companies, a few of their links, and questions answered truly."""

from __future__ import annotations

import numpy as np

from benchmarks.data import links, profiles
from benchmarks.report import table
from benchmarks.stage import load, own_server
from supplygraph import connect

SUPPLIERS = """MATCH (a)-[r:INFERRED_CONSUMES]->(b) RETURN a.id AS buyer, b.id AS supplier, r.confidence AS confidence,
               r.calibration AS calibration"""


def start(seed, companies=1500, known=100):
    """The catalogue, all the true links in it, and those that the user has."""
    generator, every = np.random.default_rng(seed), links("disclosed")
    ids = set(generator.permutation(sorted({end for edge in every for end in edge.key[:2]}))[:companies])
    true = [edge for edge in every if edge.source in ids and edge.target in ids]
    return profiles(ids), true, [true[place] for place in generator.permutation(len(true))[:known]]


def answer(graph, true, count=100):
    """Answer `review`'s first trade questions from the truth. Returns how many were a yes."""
    pairs, yeses = {edge.key[:2] for edge in true}, 0
    for question in graph.questions(["customers", "suppliers"], count=count):
        ends = question.company.id, question.other.id
        holds = (ends if question.relation == "customers" else ends[::-1]) in pairs
        (graph.accept if holds else graph.reject)(*ends, question.relation)
        yeses += holds
    return yeses


def first_week(graph, folder, seed):
    """What becomes of the inferred suppliers."""
    catalogue, true, known = start(seed)
    load(graph, folder, catalogue.companies, catalogue.vectors, known)
    graph.expand(["customers", "suppliers"])
    answer(graph, true)
    graph.expand("suppliers")
    offers = sorted(graph.query(cypher=SUPPLIERS), key=lambda offer: -offer["confidence"])
    pairs, offered = {(e.target, e.source) for e in true}, [(offer["buyer"], offer["supplier"]) for offer in offers]
    industry = {company.id: company.properties.get("industry") for company in catalogue.companies}
    holds = np.array([pair in pairs for pair in offered])
    return {
        "calibration": ", ".join(sorted({offer["calibration"] for offer in offers})),
        "mean confidence": np.mean([offer["confidence"] for offer in offers]),
        "share true": holds.mean(),
        "top tenth true": holds[: len(holds) // 10].mean(),
        "companies with a list": len({buyer for buyer, _ in offered}) / len(catalogue),
        "own industry": np.mean([industry[a] == industry[b] for a, b in offered]),
        "own industry, true links": np.mean([industry[a] == industry[b] for a, b in pairs]),
    }


if __name__ == "__main__":
    weeks = []
    for draw in range(3):
        with own_server() as server, connect(home=server.home) as graph:
            weeks.append(first_week(graph, server.home, draw))
    table("A first week", ["draw", *weeks[0]], [[draw, *week.values()] for draw, week in enumerate(weeks)])
