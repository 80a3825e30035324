import csv
import json

import networkx as nx
import openpyxl
import pytest

from supplygraph.operations.demo import sample_files

BETWEEN = "MATCH (a {id: $a})-[r]-({id: $b}) WHERE type(r) =~ '.*(SUPPLIES|CONSUMES)' AND (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = a) RETURN type(r), r.sources ORDER BY type(r)"  # noqa: E501
VERDICTS = "MATCH (a)-[r]->(b) WHERE 'review' IN r.sources RETURN a.id, type(r), b.id, r.reviewed_by"


def test_a_verdict_clears_both_ends_and_outlives_reloads(db, sample):
    pair = {"a": "laundry-2", "b": "hotel-1"}
    assert db(BETWEEN, **pair) == [("INFERRED_CONSUMES", None), ("INFERRED_SUPPLIES", None)]
    db.cli("reject", "Gullrock Hotel", "Pressed Linen Co", "--relation", "suppliers", "--by", "buyer")
    assert db(BETWEEN, **pair) == [("NOT_CONSUMES", ["review"])]
    sample.load(*sample_files(), source="sample", replace=True)
    sample.expand(full=True)
    assert db(BETWEEN, **pair) == [("NOT_CONSUMES", ["review"])]
    assert db(VERDICTS) == [("hotel-1", "NOT_CONSUMES", "laundry-2", "buyer")]
    sample.accept("laundry-2", "hotel-1", "customers", by="buyer")
    assert db(BETWEEN, **pair) == [("SUPPLIES", ["review"])]


def test_a_verdict_outranks_a_file_without_erasing_it(db, sample):
    routes = "MATCH ()-[r:INFERRED_SUPPLIES]->() WHERE any(i IN range(0, 2) WHERE r.route_similar[i] = 'farm-1' AND r.route_related[i] = 'bakery-1') RETURN count(r) > 0"  # noqa: E501
    assert db(routes) == [(True,)]
    sample.reject("bakery-1", "farm-1", "suppliers")
    sample.expand()
    assert db(routes) == [(False,)]
    assert db(BETWEEN, a="farm-1", b="bakery-1") == [("NOT_CONSUMES", ["review"]), ("SUPPLIES", ["sample"])]


def test_review_saves_each_answer_and_undo_restores_the_graph(db, sample):
    before, asked = db.dump(), sample.questions()
    db.cli("review", input="y\nn\nu\nu\nq\n")
    assert db.dump() == before
    printed = db.cli("review", "--by", "buyer", input="yes\ns\nwhat\nn\n").stdout
    assert sorted(db(VERDICTS)) == sorted(
        (q.company.id, kind, q.other.id, "buyer")
        for q, kind in ((asked[0], asked[0].relation.known), (asked[2], asked[2].relation.negative))
    )
    assert all(text in printed for text in (asked[0].company.description, asked[0].other.description, asked[0].reason))


def test_with_no_known_edges_review_has_something_to_ask_and_it_teaches_expand(db, graph):
    graph.load(sample_files()[0])
    asked = graph.questions(count=18)
    assert len({q.relation for q in asked}) == 3
    assert len({company.id for q in asked for company in (q.company, q.other)}) >= 20
    graph.accept("hotel-1", "laundry-1", "suppliers")
    graph.expand()
    assert ("hotel-3", "INFERRED_CONSUMES", "laundry-1") in db.edges("INFERRED_CONSUMES")


def test_an_exported_sheet_with_verdicts_loads_back(db, sample, tmp_path):
    path = tmp_path / "review.xlsx"
    sample.export(path, company="hotel-5", relation="suppliers")
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.rows
    verdict = [cell.value for cell in header].index("verdict")
    rows[0][verdict].value, rows[1][verdict].value = "Yes", "no"
    book.save(path)
    assert (sample.load(path).verdicts, sample.load(path).verdicts) == (2, 0)
    assert {row[:3] for row in db(VERDICTS)} == {
        (row[0].value, row[2].value.replace("INFERRED_", prefix), row[3].value)
        for row, prefix in zip(rows, ("", "NOT_"), strict=False)
    }


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_companies_and_known_edges_make_the_same_graph_again(db, sample, write, tmp_path, suffix):
    odd = [{"id": "007", "name": "=1+1", "description": "-a\n\"b\", 'é'", "size": 5, "tags": ["x"], "note": "'@me"}]
    odd += [{"id": "v8", "name": "Eight", "description": "x", "share": 1.0}]
    ledger = "supplier,customer,name,description,date,spend\nfarm-1,hotel-1,Eggs,Free range,2025-01-31,100.0\n"
    sample.load(write("ledger.csv", ledger + "farm-1,hotel-1,Eggs,Large,2025-02-28,20.5\nfarm-1,hotel-1,,,,1\n"))
    links = "source,target,type,confidence,since\n007,hotel-1,supplies,0.5,2020-01-02\n007,007,unrelated,,\n"
    sample.load(write("odd.json", json.dumps(odd)), write("links.csv", links))
    sample.reject("farm-1", "bakery-1", "customers")
    sample.accept("farm-1", "brewery-1", "customers")
    db("MATCH (c {id: 'farm-1'}) SET c.size = '5', c.share = 1, c.seen = date('2025-01-01'), c.levels = [1.0, 2.0]")
    files, before = [tmp_path / f"{name}{suffix}" for name in ("firms", "edges")], db.dump(inferred=False)
    sample.export(files[0], "companies")
    sample.export(files[1])
    db.wipe()
    sample.load(*files)
    assert db.dump() == before
    assert sample.load(*files).replaced == {}
    sample.load(tmp_path / "ledger.csv")  # its payments are there already
    assert db.dump() == before


def test_formulas_stay_text(graph, write, tmp_path):
    graph.load(write("a.json", json.dumps([{"name": name, "description": "x"} for name in ("=A1", "+1", "-1", "@a")])))
    graph.export(tmp_path / "out.csv", "companies")
    graph.export(tmp_path / "out.xlsx", "companies")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'+1", "'-1", "'=A1", "'@a"]
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in ("+1", "-1", "=A1", "@a")]


def test_filters_count_both_spellings_once(sample, tmp_path):
    sample.export(tmp_path / "out.graphml", "inferred", company="hotel-5", relation="suppliers", min_confidence=0.6)
    exported = nx.read_graphml(tmp_path / "out.graphml", force_multigraph=True)
    expected = sample.query("likely-suppliers", {"company": "hotel-5", "min_confidence": 0.6})
    found = [(min({a, b} - {"hotel-5"}), edge["confidence"]) for a, b, edge in exported.edges(data=True)]
    assert sorted(found) == sorted((row["id"], row["confidence"]) for row in expected) != []
    assert exported.nodes["hotel-5"]["name"] == "Saltmarsh Lodge"
