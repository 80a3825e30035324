"""One small file for each kind that is easy to misread."""

import json
from datetime import date
from pathlib import Path

import pytest

from supplygraph import InputError

FILES = Path(__file__).parents[1] / "loaders" / "misread"


@pytest.fixture
def load(graph):
    return lambda *names, **options: graph.load(*(FILES / name for name in names), **options)


@pytest.fixture
def firms(load):
    load("firms.csv")


def said(result):
    return " ".join(result.notes + result.warnings)


def names(db):
    return dict(db("MATCH (c:Company) RETURN c.id, c.name"))


def edge(db, source, target):
    ((found,),) = db("MATCH ({id: $a})-[r:SUPPLIES]->({id: $b}) RETURN properties(r)", a=source, b=target)
    return found


@pytest.mark.parametrize(
    ("name", "options", "pairs", "message"),
    [
        ("03-several-in-a-cell.csv", {}, "102>101 102>104 103>101 103>104", "names each company's customers"),
        ("04-other-types.csv", {"other_types": "skip"}, "102>101 103>101", "'LOCATED_NEAR' in 1 row"),
        ("04-other-types.csv", {"type": "supplies"}, "102>101 102>103 103>101 104>101", "whatever 'type' says"),
        ("10-blank-end.csv", {}, "102>101 103>104", "row 3: left out"),
        ("10-merged-cells.xlsx", {}, None, "3 rows of relationships"),
        ("13-error-cells.csv", {"unknown": "create"}, "102>101", "row 3, supplier: #N/A; row 4, customer: #REF!"),
        ("14-matrix.csv", {"type": "supplies"}, "101>104 102>101 102>104", "matrix"),
        ("16-spellings.csv", {"unknown": "create"}, "102>101 103>104", "'The Dune Hotel Limited' as Dune Hotel Ltd"),
        ("17-competitors.csv", {"type": "supplies"}, "101>102", "say COMPETES"),
    ],
)
@pytest.mark.usefixtures("firms")
def test_edges_among_the_firms(db, load, name, options, pairs, message):
    result = load(name, **options)
    assert (result.companies_added, message in said(result)) == (0, True), said(result)
    found = [f"{a}>{b}" for a, kind, b in db.edges() if kind == "SUPPLIES"]
    assert found == pairs.split() if pairs else len(found) == 3


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("01-reused-ids.csv", {}, "101 is 'Alder Bakery Ltd' in the graph and 'Quarry Cement' here.*id_prefix="),
        ("04-other-types.csv", {}, "'LOCATED_NEAR' in 1 row.*other_types="),
        ("14-matrix.csv", {}, "is a matrix.*type='supplies'"),
        ("16-spellings.csv", {"exact_names": True}, "4 unknown companies"),
    ],
)
@pytest.mark.usefixtures("firms")
def test_a_refusal_leaves_the_graph_as_it_was(db, load, name, options, message):
    before = db.dump()
    with pytest.raises(InputError, match=message):
        load(name, **options)
    assert db.dump() == before


@pytest.mark.usefixtures("firms")
class TestAfterTheFirms:
    def test_another_systems_ids(self, db, graph, write):
        links = write("links.csv", "supplier,customer\n101,102\n103,Dune Hotel Ltd\n")
        graph.load(FILES / "01-reused-ids.csv", links, id_prefix="erp-")
        assert (len(names(db)), db.edges()) == (8, [("erp-101", "SUPPLIES", "erp-102"), ("erp-103", "SUPPLIES", "104")])

    def test_a_ledger(self, db, load):
        assert "total in row 6" in said(load("02-spend.csv"))
        assert db.edges() == [("101", "SUPPLIES", "104"), ("103", "SUPPLIES", "104")]
        found = edge(db, "101", "104")
        assert (found["amount"], "Amount" in found, found["amounts"]) == (1900, False, [1200.5, 800, -100.5])
        assert (found["since"], found["dates"][-1], "until" in found) == (date(2025, 6, 3), date(2025, 6, 24), False)
        assert found["Description"] == "Breakfast rolls; Wedding cakes; Credit note"

    def test_lists(self, db, graph, load, write):
        load("03-list.json", unknown="create")
        assert db.edges() == [("101", "COMPETES", "Fern Bakehouse"), ("101", "COMPETES", "Gorse Breads, Inc.")]
        objects = {"company": "102", "suppliers": [{"name": "Cedar Dairy Ltd"}, {"name": "Elm Packaging Ltd"}]}
        commas = 'company,customers\n105,"Gorse Breads, Inc., Dune Hotel Ltd"\n103,"Dune Hotel Ltd, Nobody"\n'
        graph.load(write("a.json", json.dumps(objects)), write("b.csv", commas), unknown="skip")
        assert [(a, b) for a, _, b in db.edges()[2:]] == [
            ("102", "103"), ("102", "105"), ("105", "104"), ("105", "Gorse Breads, Inc.")
        ]  # fmt: skip

    def test_ids_and_names_in_columns_of_their_own(self, db, load):
        load("06-id-and-name.csv", unknown="create")
        assert (names(db)["20000001"], db.edges()[1]) == ("Larch Laundry", ("20000002", "SUPPLIES", "104"))

    def test_contracts(self, db, graph, load):
        load("07-contracts.csv")
        flour, butter = edge(db, "102", "101"), edge(db, "103", "101")
        assert (flour["amount"], flour["spend"], flour["since"], "until" in flour) == (
            1000,
            1000,
            date(2018, 1, 1),
            False,
        )
        assert (flour["product"], butter["until"]) == ("white flour; rye flour", date(2019, 6, 30))
        for condition, voter in (("until>=2026-12-26", "102"), ("until<2020", "103"), ("product=rye flour", "102")):
            found = graph.recommend("105", "customers", scorer="tsr-a", where_edge=condition)
            assert {route.similar for inference in found for route in inference.routes} == {voter}

    def test_source_and_target_that_are_no_ends(self, db, load):
        load("09-citations.csv")
        found = edge(db, "102", "101")
        assert (len(db.edges()), found["since"], found["until"]) == (2, date(2019, 1, 1), date(2024, 12, 31))

    def test_one_buyer(self, db, load):
        load("14-one-buyer.csv", to_company="Dune Hotel Ltd")
        assert [edge(db, id_, "104")["amount"] for id_ in ("101", "103")] == [1900, 450]

    def test_numbers(self, db, load):
        assert "staff read as blank ('n/a'), in row 3" in said(load("18-numbers.csv"))
        rows = db("MATCH (c:Company) WHERE c.share > 0 RETURN c.share, c.staff ORDER BY c.id")
        assert rows == [(0.35, 12), (0.05, None), (0.6, 40)]

    def test_a_short_list(self, db, graph, load):
        before, called = db.dump(), names(db)
        assert (load("19-short-list.csv").replaced, names(db)) == ({"description": 2}, called)
        graph.unload("19-short-list", yes=True)
        assert db.dump() == before
        kept = load("19-short-list.csv", keep_existing=True)
        assert (kept.replaced, kept.companies_changed) == ({}, 0)


@pytest.mark.parametrize(
    ("files", "options", "expected", "edges"),
    [
        (["05-import-nodes.csv", "05-import-edges.csv"], {}, ["Heath Tools", "Heath Tools", "Ivy Builders"], 2),
        (["05-gephi-nodes.csv"], {}, ["Juniper Gin", "Kelp Foods"], 0),
        (["08-windows-1250.csv"], {"encoding": "cp1250"}, ["Dvořák a synové", "Łódzka Spółka Węglowa"], 0),
        (["12-quotes.tsv"], {}, ["Nettle Pipes", "Oak Valves", "Pine Hoses", "Rowan Pumps"], 0),
        (["15-node-link.json"], {}, ["Sorrel Seeds", "Thistle Farm"], 1),
    ],
)
def test_files_by_themselves(db, load, files, options, expected, edges):
    load(*files, **options)
    assert (sorted(names(db).values()), len(db.edges())) == (expected, edges)


def test_encodings(db, load):
    assert "encoding=" not in said(load("08-utf8.csv"))
    assert "Snowline™ Laundry" in names(db)
    assert "If that is wrong, give encoding=" in said(load("08-windows-1250.csv"))


def test_only_latin_accents_are_folded(load):
    load("11-kana-firms.csv")
    with pytest.raises(InputError, match="row 2: 'バール工業'"):
        load("11-kana-edges.csv")


def test_words_for_nothing_are_good_ids_and_names(db, graph, write):
    graph.load(write("a.csv", "supplier,customer\nNA,None\nNAN,NA\n"), unknown="create")
    assert db.edges() == [("NA", "SUPPLIES", "None"), ("NAN", "SUPPLIES", "NA")]
