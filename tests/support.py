"""Helpers for the tests and the soak run."""

import json
import os
import re
import secrets
import subprocess
import sys

import neo4j
import numpy as np
from click.testing import CliRunner

import supplygraph
from supplygraph.cli import main
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.local_neo4j.local import LocalServer
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session.snapshot import Snapshot

QUICK = "internal.dbms.bolt.netty_server_shutdown_quiet_period=0\ndbms.cypher.min_replan_interval=1h\n"


def own_server(home):
    """On ports that no other test's server will take while this one restarts."""
    server = LocalServer(home)
    (server.root / "conf").mkdir(parents=True)
    (server.root / "conf" / "custom.conf").write_text(QUICK)
    port = 20000 + 2 * secrets.randbelow(5000)
    (server.root / "ports.json").write_text(json.dumps({"bolt": port, "http": port + 1}))
    return server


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
        return [tuple(record) for record in self.driver.execute_query(text, parameters, bookmark_manager_=None).records]

    def connect(self):
        return supplygraph.connect(self.address.uri, self.address.username, self.address.password)

    def wipe(self):
        """Indexes stay, as any change to them makes the server plan every statement again."""
        self("MATCH (n) DETACH DELETE n")

    def copy(self):
        """The whole graph, bookkeeping and indexes too, for `paste`: far quicker than a restore or a new load."""
        schema = self("SHOW CONSTRAINTS YIELD createStatement") + self(
            "SHOW INDEXES YIELD createStatement, owningConstraint, type "
            "WHERE owningConstraint IS NULL AND type <> 'LOOKUP' RETURN createStatement"
        )
        nodes = self("MATCH (n) RETURN labels(n), collect([elementId(n), properties(n)])")
        edges = self("MATCH (a)-[r]->(b) RETURN type(r), collect([elementId(a), elementId(b), properties(r)])")
        return [re.sub(r"(`\w+`) FOR", r"\1 IF NOT EXISTS FOR", text, count=1) for (text,) in schema], nodes, edges

    def paste(self, copy):
        schema, nodes, edges = copy
        self.wipe()
        sizes = self("SHOW VECTOR INDEXES YIELD options RETURN options.indexConfig['vector.dimensions']")
        if sizes != [(384,)]:
            self("DROP INDEX company_embedding IF EXISTS")
        for text in schema:
            self(text)
        new = {}
        for labels, rows in nodes:
            make = f"UNWIND $rows AS row CREATE (n:{':'.join(labels)}) SET n = row[1] RETURN row[0], elementId(n)"
            new |= dict(self(make, rows=rows))
        for edge_type, rows in edges:
            self(
                "UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
                f"CREATE (a)-[r:{edge_type}]->(b) SET r = row[2]",
                rows=[[new[a], new[b], properties] for a, b, properties in rows],
            )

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
