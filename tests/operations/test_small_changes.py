"""After a small change only some lists are scored again, and the graph is still what scoring all would make it."""

import numpy as np
import pytest

from benchmarks.data import network
from benchmarks.stage import load
from tests.operations.test_expand import INFERRED, assert_likeness_edges_are_the_hops

EDGES = f"MATCH (a)-[r:{INFERRED}]->(b) RETURN a.id + type(r) + b.id, [r.rank, r.confidence]"
TWO_CONFIDENCES = """MATCH (a)-[there:INFERRED_SUPPLIES|INFERRED_COMPETES]->(b)-[back]->(a)
    WHERE type(back) = replace(type(there), 'SUPPLIES', 'CONSUMES') AND there.confidence <> back.confidence
    RETURN a.id, b.id"""


def changes(db, graph, write, ids, spare):
    def cypher(text):
        return lambda a, b: db(f"MATCH (a:Company {{id: $a}}), (b:Company {{id: $b}}) {text}", a=a, b=b)

    def load_firm(a, b):
        new = spare.pop()
        graph.add(new.name, new.description, id=new.id)
        graph.load(write(f"link {new.id}.csv", f"source,target,type\n{new.id},{a},SUPPLIES\n"), source="later")

    def judge(give):
        def change(a, _):
            for (other,) in db("MATCH ({id: $a})-[:INFERRED_CONSUMES {rank: 1}]->(b) RETURN b.id", a=a):
                give(a, other, "suppliers")

        return change

    return [
        load_firm,
        load_firm,
        judge(graph.accept),
        judge(graph.reject),
        cypher("CREATE (a)-[:SUPPLIES]->(b)"),
        cypher("MATCH (a)-[r:SUPPLIES]-() WITH r LIMIT 1 DELETE r"),
        cypher("SET a.description = b.description + ' It is new.', b.industry = a.industry"),
        cypher("SET a.name = 'Renamed'"),
        cypher("MATCH (a)-[r:INFERRED_COMPETES {rank: 2}]->() DELETE r"),
        cypher("DETACH DELETE a"),
    ]


@pytest.mark.floors
def test_after_random_changes_99_in_100_edges_are_those_of_a_full_rescoring(
    data, db, graph, write, tmp_path, monkeypatch
):
    monkeypatch.setattr("supplygraph.operations.expand.staleness.SMALL_GRAPH", 0)
    whole, generator = network("taiwan"), np.random.default_rng(0)
    *companies, first, second = whole.catalogue.companies
    ids = [company.id for company in companies]
    load(
        graph, tmp_path, companies, whole.catalogue.vectors[:-2], [e for e in whole.edges if max(e.key[:2]) <= ids[-1]]
    )
    every, rescored = graph.expand().rescored, []
    steps, pairs = changes(db, graph, write, ids, [first, second]), iter(generator.choice(ids, (10, 2), False).tolist())
    for some in generator.permutation(len(steps)).reshape(5, 2):
        for step in some:
            steps[step](*next(pairs))
        rescored.append(graph.expand().rescored)
    graph.unload("later", yes=True)
    rescored.append(graph.expand().rescored)
    assert 0 < min(rescored) <= max(rescored) < every / 2
    assert db(TWO_CONFIDENCES) == []
    assert_likeness_edges_are_the_hops(db)

    partly, models = dict(db(EDGES)), db("MATCH (m:SupplyGraphModel) RETURN m.archive")
    db("MATCH (run:SupplyGraphRun) REMOVE run.fingerprint")
    assert graph.expand().rescored >= every - 3
    wholly = dict(db(EDGES))
    assert db("MATCH (m:SupplyGraphModel) RETURN m.archive") == models
    same = [key for key in wholly if partly.get(key) == pytest.approx(wholly[key], rel=0.04)]
    assert len(same) >= 0.99 * max(len(partly), len(wholly))
