"""Odd graphs, arguments and streams end in a result or one clear line. `cli` lets any other exception through."""

import json
import os
import subprocess
import sys

import networkx as nx
import openpyxl
import pytest

HUGE = "9" * 25


def test_a_graph_with_every_source_unloaded(db, sample):
    sample.unload("sample", yes=True)
    for arguments in (("recommend", "--text", "bread"), ("review",), ("evaluate",), ("explain", "--text", "a", "b")):
        assert "has no companies" in db.cli(*arguments, status=1).stderr


def test_ids_and_inferred_edges_that_were_edited_in_cypher(db, sample, tmp_path):
    db("MATCH (c {id: 'laundry-2'}) SET c.id = 7")
    db("""MATCH (a {id: 'hotel-1'}), (b {id: 'farm-3'}), (c {id: 'farm-2'})
          CREATE (a)-[:INFERRED_CONSUMES]->(b), (b)-[:INFERRED_COMPETES {confidence: 0.9}]->(a),
                 (a)-[:INFERRED_CONSUMES {confidence: 'high', rank: 'a', first_seen: 'May', route_similar: 1}]->(c)""")
    for other in ("farm-2", "farm-3"):
        assert "In the graph" in db.cli("explain", "hotel-1", other).stdout
    assert "Pressed Linen" not in db.cli("exposure", "hotel-1").stdout
    assert "Is " in db.cli("review", "--company", "hotel-1", input="q\n").stdout
    assert len(sample.questions(count=1000)) > 100
    assert sample.export(tmp_path / "all.csv") > sample.export(tmp_path / "one.csv", company="hotel-1") > 0
    sample.expand("competitors")
    sample.expand()
    assert db("MATCH ()-[r:INFERRED_CONSUMES|INFERRED_COMPETES]->() WHERE r.run IS NULL RETURN r") == []


def test_odd_values_and_column_names_in_every_format(db, graph, write, tmp_path):
    odd = "a\u202eb\x9bc"
    firms = [{"name": n, "description": odd, "x\x01y": "[" * 3000} for n in ("A", "B")]
    graph.load(write("firms.json", json.dumps(firms)))
    db("MATCH (c:Company) SET c.ratio = 0.0 / 0.0, c.most = 1.0 / 0.0")
    for suffix in ("xlsx", "graphml", "jsonl"):
        graph.export(tmp_path / f"out.{suffix}", "companies")
    assert nx.read_graphml(tmp_path / "out.graphml").nodes["A"]["x\ufffdy"] == "[" * 3000
    header, row, _ = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert (row[header.index("ratio")], row[header.index("most")]) == (None, "inf")
    assert "NaN" not in (tmp_path / "out.jsonl").read_text()
    printed = db.cli("recommend", "A", "--show", "description", "--format", "json").stdout
    assert (printed.isascii(), json.loads(printed)[0]["description"]) == (True, odd)


def test_arguments_that_cannot_be_used(db, sample):
    for said, *arguments in (
        ("not text", "recommend", "--text", "caf\udce9"),
        ("not text", "add", "caf\udce9", "--text", "x"),
        ("--last", "runs", "--last", HUGE),
        ("--l1", "recommend", "hotel-1", "--l1", HUGE),
        ("too large", "query", "mutual", "--param", f"limit={HUGE}"),
        ("too large", "query", "--cypher", "RETURN $n", "--param", f"n={HUGE}"),
        ("limit of 366d", "expand", "--every", "999999999999d"),
        ("0 to 1", "exposure", "hotel-1", "--min-confidence", "nan"),
    ):
        assert said in db.cli(*arguments, status=1).stderr
    assert db.cli("query", "--cypher", "RETURN size($n) AS n", "--param", "n=" + "[" * 3000).stdout.split()[1] == "3000"


@pytest.mark.parametrize("seconds", ["abc", "-1", "nan", HUGE])
def test_a_lease_that_is_no_number_of_seconds(db, sample, monkeypatch, seconds):
    monkeypatch.setenv("SUPPLYGRAPH_LEASE_SECONDS", seconds)
    assert "SUPPLYGRAPH_LEASE_SECONDS" in db.cli("expand", status=1).stderr


def test_streams_that_are_closed_or_cannot_spell_a_name(db, graph):
    def run(tail, **environment):
        line = f"""{sys.executable} -m supplygraph query --cypher "RETURN '🍞 Co' AS name" {tail}"""
        done = subprocess.run(line, shell=True, env=os.environ | db.environment | environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    assert run(">&- <&-") == b""
    assert b"\\U0001f35e Co" in run("", PYTHONIOENCODING="latin-1")
    assert json.loads(run("--format json", PYTHONIOENCODING="latin-1")) == [{"name": "🍞 Co"}]
