import json

import pytest

from supplygraph.support.errors import InputError

INFERRED = "INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES"
HOPS = f"""MATCH (a)-[r:{INFERRED}]->(b) UNWIND range(0, size(r.route_similar) - 1) AS i
           UNWIND [[a.id, r.route_similar[i]], [r.route_related[i], b.id]] AS hop RETURN hop[0], hop[1]"""


def assert_likeness_edges_are_the_hops(db):
    hops = {tuple(sorted(hop)) for hop in db(HOPS) if hop[0] != hop[1]}
    assert [(a, b) for a, _, b in db.edges("DESCRIBED_LIKE")] == sorted(hops)
    off = "abs(r.similarity - (2 * vector.similarity.cosine(a.embedding, b.embedding) - 1))"
    assert db(f"MATCH (a)-[r:DESCRIBED_LIKE]->(b) RETURN max({off})")[0][0] < 0.001


def test_inferred_edges_carry_their_provenance(db, sample):
    assert {frozenset(keys) for (keys,) in db(f"MATCH ()-[r:{INFERRED}]->() RETURN keys(r)")} == {
        frozenset(
            {"confidence", "calibration", "rank", "score", "scorer", "reason", "signals", "contributions", "run"}
            | {"first_seen", "route_similar", "route_related", "route_strength", "route_count"}
        )
    }
    assert_likeness_edges_are_the_hops(db)


def test_with_nothing_changed_a_run_is_recorded_and_no_edge_written(db, sample):
    before = db("MATCH ()-[r]->() RETURN elementId(r), r.run")
    summary = json.loads((result := db.cli("expand")).stdout)
    assert (summary["outcome"], summary["created"], summary["unchanged"]) == (
        "nothing to do",
        0,
        len(db.edges(INFERRED)),
    )
    assert (result.stderr, db("MATCH ()-[r]->() RETURN elementId(r), r.run")) == ("", before)
    assert [run["run"] == summary["run"] for run in sample.runs()] == [True, False]
    rehearsed = sample.expand(dry_run=True)
    assert (rehearsed.rescored, rehearsed.unchanged) == (0, summary["unchanged"])


def test_edits_in_cypher_count_and_only_changed_lists_are_written(db, sample):
    seen = dict(db(f"MATCH (a)-[r:{INFERRED}]->(b) RETURN a.id + type(r) + b.id, r.first_seen"))
    db("MATCH (c {id: 'farm-3'}) SET c.description = 'A seaside hotel with bedrooms and a restaurant'")
    rehearsed, done = sample.expand(dry_run=True), sample.expand()
    assert vars(rehearsed) | {"run": done.run, "outcome": "done"} == vars(done)
    assert (done.embedded, done.created > 0, done.unchanged > 0) == (1, True, True)
    assert db("MATCH ()-[r {run: $run}]->() RETURN count(r)", run=done.run) == [(done.created + done.updated,)]
    assert db("MATCH ({id: 'farm-3'})-[:INFERRED_COMPETES {rank: 1}]->(b) RETURN b.sector") == [("hotel",)]
    now = dict(db(f"MATCH (a)-[r:{INFERRED}]->(b) RETURN a.id + type(r) + b.id, r.first_seen"))
    assert all(now[key] == seen[key] for key in now.keys() & seen.keys())
    assert_likeness_edges_are_the_hops(db)


def test_a_list_with_a_doubled_edge_and_one_to_a_former_company_is_mended(db, sample):
    listed = "MATCH (:Company {id: 'hotel-1'})-[r:INFERRED_COMPETES]->(b) "
    shown = listed + "RETURN r.rank, elementId(b) ORDER BY r.rank"
    before = db(shown)
    for rank, change in (
        (1, "CREATE (a)-[copy:INFERRED_COMPETES]->(b) SET copy = properties(r)"),
        (2, "CREATE (a)-[copy:INFERRED_COMPETES]->(:Archived {id: b.id}) SET copy = properties(r) DELETE r"),
    ):
        db(f"{listed} WHERE r.rank = $rank WITH startNode(r) AS a, r, b {change}", rank=rank)
    assert db(shown) != before
    sample.expand()
    assert db(shown) == before


def test_deleted_inferences_come_back_and_unsupported_ones_go(db, sample, caplog):
    before = db.dump()
    db("MATCH ({id: 'hotel-5'})-[r:INFERRED_CONSUMES|DESCRIBED_LIKE]->() DELETE r")
    sample.expand()
    assert db.dump() == before
    db("MATCH ()-[r:SUPPLIES]->() DELETE r")
    db("MATCH (c {id: 'hotel-5'}) SET c.id = 5")
    sample.expand()
    assert db.edges("INFERRED_SUPPLIES|INFERRED_CONSUMES") == db(f"MATCH ({{id: 5}})-[r:{INFERRED}]-() RETURN r") == []
    assert "no known customers to learn from" in caplog.text
    assert "calibration of customers and suppliers changes from 'judged' to 'none'" in caplog.text


def test_one_relation_leaves_the_others_alone_and_options_last_only_if_saved(db, sample):
    others = "MATCH ()-[r:INFERRED_SUPPLIES|INFERRED_COMPETES]->() RETURN elementId(r), properties(r)"
    longest = "MATCH ()-[r:INFERRED_CONSUMES]->() RETURN max(r.rank), min(r.confidence) >= 0.5"
    before = db(others)
    sample.expand("suppliers", top=2, min_confidence=0.5)
    assert (db(others), db(longest)) == (before, [(2, True)])
    assert_likeness_edges_are_the_hops(db)
    sample.expand()
    assert db(longest) == [(10, False)]
    sample.expand(top=3, save=True)
    assert sample.expand().outcome == "nothing to do"
    assert len(sample.recommend("hotel-5", "suppliers")) == 3


def test_a_failed_run_says_why_and_history_is_pruned(db, sample, monkeypatch):
    db("UNWIND range(1, 150) AS n CREATE (:SupplyGraphRun {id: 'old', number: -n, outcome: 'done', settings: '{}'})")
    with monkeypatch.context() as patch:
        patch.setattr("supplygraph.operations.expand.relation.infer_block", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sample.expand(top=4)
    assert (sample.runs(1)[0]["outcome"], sample.runs(1)[0]["error"]) == ("failed", "division by zero")
    assert sample.expand().outcome == "done"
    assert len(sample.runs(1000)) == 100


def test_an_empty_graph_is_an_error(graph):
    with pytest.raises(InputError, match="no companies"):
        graph.expand()
