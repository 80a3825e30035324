"""`review`'s first 100 trade questions from no edges, beside the first release's, answered from `disclosed`."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.data import network
from benchmarks.report import table
from benchmarks.stage import own_server, write_files
from supplygraph.domain.relations import REVIEW, Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge
from supplygraph.scoring.arrays import blocks, entries
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from tests.promises import release

ASK = """
import json, sys, supplygraph
with supplygraph.connect(home=sys.argv[1]) as graph:
    graph.load(sys.argv[1] + "/companies.csv", vectors=sys.argv[1] + "/vectors.npy")
    found = graph.questions(["customers", "suppliers"], count=100)
print(json.dumps([[q.company.id, q.other.id][:: 1 if q.relation == "customers" else -1] for q in found]))
"""


def asked(package, whole):
    """The supplier and customer of each question."""
    with own_server() as server:
        write_files(server.home, whole.catalogue.companies, whole.catalogue.vectors, [])
        environment = os.environ | {"PYTHONPATH": str(package)}
        printed = subprocess.check_output([sys.executable, "-P", "-c", ASK, server.home], env=environment)
    return set(map(tuple, json.loads(printed)))


def taught(whole, questions, left_out):
    """The yeses, and today's scorer's recall@20 with those answers, of the links that nobody was asked about."""
    true, catalogue, scorer = {edge.key[:2] for edge in whole.edges}, whole.catalogue, SCORERS["evidence"]
    answers = [
        KnownEdge(*pair, "SUPPLIES" if pair in true else "NOT_SUPPLIES", (REVIEW,)) for pair in sorted(questions)
    ]
    rest, recalls = Snapshot(catalogue, [edge for edge in whole.edges if edge.key[:2] not in left_out]), []
    for relation in (Relation.CUSTOMERS, Relation.SUPPLIERS):
        task, wanted, hits = Snapshot(catalogue, answers).task(relation, Settings()), rest.labels.claims(relation), 0
        inferrer = Inferrer(scorer, task, Model.fit(scorer, task))
        for block in blocks(np.arange(len(catalogue)), 256):
            pairs = inferrer.offers(catalogue.queries(block), 20)[1]
            hits += entries(wanted, block[pairs.at], pairs.to).sum()
        recalls.append(float(hits / wanted.nnz))
    return [len(questions & true), *recalls]


if __name__ == "__main__":
    disclosed = network("disclosed")
    with TemporaryDirectory() as folder:
        packages = {"d3e7352": release.unpack("d3e7352", Path(folder)), "now": release.ROOT}
        each = {name: asked(package, disclosed) for name, package in packages.items()}
    rows = [[name, *taught(disclosed, pairs, set().union(*each.values()))] for name, pairs in each.items()]
    table("The first 100 questions", ["questions of", "yeses", "recall@20, customers", "suppliers"], rows)
