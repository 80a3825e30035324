"""Helpers for the tests and the soak run."""

import json
import os
import subprocess
import sys

import neo4j
import numpy as np
from click.testing import CliRunner

import supplygraph
from supplygraph.cli import main
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.jobs.snapshot import Snapshot
from supplygraph.scoring.catalogue import Catalogue


class Neo4j:
    """A test's own view of the database, with none of the product in between."""

    def __init__(self, address):
        self.address = address
        auth = address.username, address.password
        self.driver = neo4j.GraphDatabase.driver(
            address.uri, auth=auth, liveness_check_timeout=1, notifications_min_severity="OFF"
        )
        self.environment = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.close()

    def __call__(self, text, **parameters):
        return [tuple(record) for record in self.driver.execute_query(text, parameters).records]

    def connect(self):
        return supplygraph.connect(self.address.uri, self.address.username, self.address.password)

    def wipe(self):
        self("DROP INDEX company_embedding IF EXISTS")
        with self.driver.session() as session:
            session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 100 ROWS").consume()

    def edges(self, types="SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED"):
        return sorted(self(f"MATCH (a)-[r:{types}]->(b) RETURN a.id, type(r), b.id"))

    def dump(self, inferred=True):
        """All but the bookkeeping and what differs from run to run. A doubled edge shows twice."""
        nodes = self("MATCH (c:Company) RETURN c {.*, embedding: size(c.embedding)}")
        edges = self("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, r {.*, run: null, first_seen: null}")
        kept = [edge for edge in edges if inferred or not edge[1].startswith(("INFERRED", "DESCRIBED"))]
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in nodes + kept)

    def cli(self, *arguments, status=0, input=None):
        return cli(*arguments, status=status, input=input, env=self.environment)

    def spawn(self, *arguments, **environment):
        return spawn(*arguments, **self.environment, **environment)


def cli(*arguments, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def spawn(*arguments, **environment):
    command = [sys.executable, "-m", "supplygraph", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


def planted(kinds=8, each=12, seed=0, dimensions=32):
    """Companies in clusters. Two thirds of each kind supply some of the next kind, and compete within their own."""
    generator = np.random.default_rng(seed)
    centres = generator.normal(size=(kinds, dimensions))
    ids = [f"k{kind}-{number:02}" for kind in range(kinds) for number in range(each)]
    vectors = np.repeat(centres, each, axis=0) + 0.6 * generator.normal(size=(len(ids), dimensions))
    companies = [
        Company(id_, id_.upper(), f"trade{id_[1]} firm", {"even": row % 2 == 0}) for row, id_ in enumerate(ids)
    ]
    edges = [
        KnownEdge(f"k{kind}-{number:02}", f"k{(kind + step) % kinds}-{other:02}", edge_type, ("planted",))
        for kind in range(kinds)
        for number in range(each * 2 // 3)
        for step, edge_type in ((1, "SUPPLIES"), (0, "COMPETES"))
        for other in generator.choice(each * 2 // 3, 3, replace=False)
        if step or other != number
    ]
    return Snapshot(Catalogue(companies, vectors), edges)
