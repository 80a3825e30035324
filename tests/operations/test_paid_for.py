"""Companies that are described by their dealings, placeholders, and former suppliers."""

import json
from datetime import date
from importlib import resources

import numpy as np
import pytest

import supplygraph
from supplygraph import InputError
from supplygraph.graph import companies, vectors
from supplygraph.session import dealings, embed
from supplygraph.support.errors import SetupError, SupplyGraphWarning

SAMPLE = resources.files("supplygraph.loaders") / "sample" / "ledger.csv"
HEADER = "Date,Buyer,Supplier,Category,Amount\n"
LEDGER = HEADER + "".join(
    [
        *(f"2025-0{month}-01,Hotel,Quill,Legal services,100\n" for month in range(1, 8)),
        *(f"2025-0{month}-02,Hotel,Quill,Tax advice.,900\n" for month in (1, 2)),
        "2025-03-03,Hotel,Quill,Postage,99000\n",
        "2025-03-04,Yard,Brief,LEGAL SERVICES,50\n",
        "2023-03-04,Hotel,Gavel,Legal services,70\n",
        "2025-03-05,Hotel,Suds,Laundry,300\n",
        "2025-03-06,Yard,Suds,Laundry,200\n",
        "2025-03-07,Hotel,REDACTED,Legal services,100\n",
        "2025-03-08,Yard,Personal expense,Legal services,100\n",
    ]
)


@pytest.fixture
def ledger(graph, write):
    graph.load(write("ledger.csv", LEDGER))
    return graph


def texts(db):
    return dict(db("MATCH (c:Company) WHERE c.paid_for IS NOT NULL RETURN c.name, c.paid_for"))


def embedded(db):
    return {name for (name,) in db("MATCH (c:Company) WHERE c.embedding IS NOT NULL RETURN c.name")}


def test_the_text_lists_regular_categories_first_and_is_no_description(db, ledger, tmp_path):
    assert texts(db) == {
        "Quill": "Paid for: Legal services; Tax advice",
        "Brief": "Paid for: Legal services",
        "Gavel": "Paid for: Legal services",
        "Suds": "Paid for: Laundry",
    }
    assert embedded(db) == texts(db).keys()
    assert db("MATCH (c:Company) WHERE c.description <> '' RETURN c.name") == []
    assert db("MATCH (r:SupplyGraphRecord) WHERE r.company CONTAINS 'Paid for' RETURN r.of") == []
    db.cli("export", tmp_path / "out.csv", "--what", "companies")
    assert "paid" not in (tmp_path / "out.csv").read_text().lower()


def test_a_repeated_load_and_an_idle_expand_write_no_text_or_vector(db, ledger, write, monkeypatch):
    ledger.expand()
    before, written = db.dump(), []
    monkeypatch.setattr(companies, "write_paid_for", lambda _, changed: written.extend(changed))
    monkeypatch.setattr(vectors, "write", lambda _, ids, *rest: written.extend(ids))
    assert ledger.load(write("ledger.csv", LEDGER)).embedded == 0
    assert ledger.expand().rescored == 0
    assert (written, db.dump()) == ([], before)


def test_unload_leaves_no_trace(db, graph, write):
    graph.load(write("first.csv", "Buyer,Supplier\nHotel,Quill\n"), unknown="create")
    before = db.dump()
    graph.load(write("ledger.csv", LEDGER), source="ledger")
    assert "Quill" in texts(db)
    graph.unload("ledger", yes=True)
    assert db.dump() == before


def test_a_description_takes_the_place_of_the_text_and_both_kinds_are_found(db, ledger):
    ledger.load([{"name": "Quill", "description": "Quill provides legal services to hotels."}], source="firms")
    assert "Quill" not in texts(db)
    quotes = {found.name: found.quote for found in ledger.find("legal services")}
    assert quotes["Quill"] == "Quill provides legal services to hotels."
    assert quotes["Brief"] == "Paid for: Legal services (1 buyer, 1 month, last in 2025-03)"
    ledger.unload("firms", yes=True)
    assert texts(db)["Quill"] == "Paid for: Legal services; Tax advice"


def test_merge_and_unmerge_move_it(db, ledger):
    before = texts(db)
    ledger.merge("Suds", "Brief", yes=True)
    assert texts(db)["Suds"] == "Paid for: Laundry; Legal services"
    ledger.unmerge("Brief")
    assert texts(db) == before
    assert all(check.ok for check in ledger.doctor())


def test_expand_follows_edits_in_cypher(db, ledger):
    db("MATCH (:Company {name: 'Gavel'})-[r]-() DELETE r")
    db("MATCH (c:Company {name: 'Brief'}) SET c.description = 'Barristers.'")
    db("MATCH (c {name: 'Yard'}) CREATE (:Company {id: 'Oak', name: 'Oak'})-[:SUPPLIES {category: 'Timber'}]->(c)")
    before = db.dump()
    assert (ledger.expand(dry_run=True).embedded, db.dump()) == (2, before)
    ledger.expand()
    assert (texts(db).keys(), embedded(db)) == ({"Quill", "Suds", "Oak"}, {"Quill", "Suds", "Oak", "Brief"})


@pytest.mark.parametrize(("module", "step"), [(companies, "write_paid_for"), (vectors, "write")])
def test_a_load_that_was_cut_short_is_finished_by_the_next(db, graph, write, monkeypatch, module, step):
    with monkeypatch.context() as patch:
        patch.setattr(module, step, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            graph.load(write("ledger.csv", LEDGER))
    graph.load(write("ledger.csv", LEDGER))
    assert texts(db).keys() == embedded(db) == {"Quill", "Brief", "Gavel", "Suds"}


def test_a_property_of_the_users_by_that_name_is_left_alone(db, ledger):
    db("MATCH (c:Company {name: 'Suds'}) SET c.paid_for = 'by card'")
    ledger.expand()
    assert texts(db)["Suds"] == "by card"


def test_a_detached_node_loses_it(db, graph, write):
    db("CREATE (:Vendor {no: 'q', name: 'Quill'}), (:Vendor {no: 'h', name: 'Hotel', about: 'A hotel.'})")
    graph.attach("Vendor", "no", "about", source="erp")
    db("MATCH (a {no: 'q'}), (b {no: 'h'}) CREATE (a)-[:SUPPLIES {category: 'Legal services'}]->(b)")
    graph.expand()
    assert texts(db) == {"Quill": "Paid for: Legal services"}
    graph.unload("erp", yes=True)
    assert db("MATCH (v:Vendor {no: 'q'}) RETURN properties(v)") == [({"no": "q", "name": "Quill"},)]


def test_undated_dealings_describe_too(db, graph, write):
    graph.load(write("list.csv", "Buyer,Supplier,Category,Amount\nHotel,Quill,Legal services,5\n"), unknown="create")
    assert [found.quote for found in graph.find("lawyers")] == ["Paid for: Legal services (1 buyer)"]


def test_with_no_category_no_dealing_is_read(graph, write, monkeypatch):
    monkeypatch.setattr(dealings, "_read", lambda *_: 1 / 0)
    graph.load(write("bare.csv", "Date,Buyer,Supplier,Amount\n2025-01-01,Hotel,Quill,5\n"))
    graph.expand()
    assert graph.find("legal services") == []


def test_a_text_is_embedded_once_however_many_share_it(db, write):
    seen = []

    def encode(some):
        seen.extend(some)
        return np.array([np.random.default_rng(len(text)).normal(size=384) for text in some])

    address = db.address
    with supplygraph.connect(address.uri, address.username, address.password, encoder=encode) as graph:
        graph.load(write("ledger.csv", LEDGER))
    assert (seen.count("Legal services"), len(embedded(db))) == (1, 4)


def test_a_ledger_loads_where_the_model_cannot_run(db, graph, write, monkeypatch):
    def fail(*_):
        raise SetupError("Cannot download it.")

    with monkeypatch.context() as patch:
        patch.setattr(embed, "embed_block", fail)
        with pytest.warns(SupplyGraphWarning, match="could not be embedded"):
            assert graph.load(write("ledger.csv", LEDGER)).embedded == 0
    assert graph.expand().embedded == 4


def test_placeholders_count_as_spend_and_are_offered_to_nobody(db, ledger):
    withheld = {"REDACTED", "Personal expense"}
    assert "REDACTED" in [row.key[0] for row in ledger.spend().rows]
    offered = [found.name for found in ledger.find("legal services", for_="Yard")]
    offered += [member.name for need in ledger.needs("Hotel", top=9).needs for member in need.companies]
    offered += [end.name for question in ledger.questions(count=50) for end in (question.company, question.other)]
    db("MATCH (c:Company {name: 'REDACTED'}) SET c.description = 'Legal services.'")
    for scorer in ("evidence", "tsr-a"):
        ledger.expand(scorer=scorer)
        offered += [end for edge in db.edges("INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES") for end in edge]
    offered += [found.name for found in ledger.find("legal services")]
    offered += [i.name for name in ("Yard", "Hotel", "Brief") for i in ledger.recommend(name)]
    assert "Quill" in offered
    assert withheld.isdisjoint(offered)
    assert ledger.recommend("REDACTED") == []
    with pytest.raises(InputError, match="withheld"):
        ledger.needs("REDACTED")


def test_a_supplier_that_was_not_paid_in_the_period_is_a_former_one(db, ledger):
    found = {hit.name: (hit.known, hit.former, hit.last_seen) for hit in ledger.find("legal services", for_="Hotel")}
    assert found == {
        "Quill": (True, False, None),
        "Gavel": (False, True, date(2023, 3, 4)),
        "Brief": (False, False, None),
    }
    assert "former, last seen 2023-03-04" in db.cli("find", "legal services", "--for", "Hotel").stdout
    assert "Gavel (former, last seen 2023-03-04)" in db.cli("needs", "Hotel").stdout


def test_an_ended_contract_is_not_current(graph, write):
    mills = [{"name": name, "description": f"{name} is a mill that produces wheat flour."} for name in ("Old", "New")]
    graph.load(
        [*mills, {"name": "Loaf", "description": "Loaf is a commercial bakery that produces bread."}], source="s"
    )
    rows = "Old,Loaf,2019-01-01,2020-12-31\nNew,Loaf,2021-01-01,\n"
    graph.load(write("contracts.csv", f"Supplier,Customer,Start date,End date\n{rows}"))
    members = [member for need in graph.needs("Loaf").needs for member in need.companies]
    for listed in (graph.find("wheat flour", for_="Loaf"), members):
        assert {(c.name, c.known, c.last_seen) for c in listed} == {
            ("Old", False, date(2020, 12, 31)),
            ("New", True, None),
        }


def test_needs_of_a_buyer_are_its_own_categories(db, ledger, tmp_path):
    needs = json.loads(db.cli("needs", "Hotel", "--format", "json").stdout)
    assert (needs["industry"]["basis"], needs["period"]) == ("dealings", {"from": "2024-08-01", "to": "2025-07-31"})
    paid = {"Postage": 99000, "Tax advice": 1800, "Legal services": 800, "Laundry": 300}
    assert [(need["name"], need["share"]) for need in needs["needs"]] == [
        (name, round(amount / sum(paid.values()), 4)) for name, amount in paid.items()
    ]
    first, *others = (company["name"] for company in needs["needs"][2]["companies"])
    assert (first, set(others)) == ("Quill", {"Brief", "Gavel"})
    ledger.needs("Hotel", out=tmp_path / "needs.html")
    assert "own purchases" in (tmp_path / "needs.html").read_text()
    assert ledger.needs("Hotel", industry="721000").industry.basis == "given"


def test_the_sample_ledger_alone_gives_answers(db, graph):
    graph.load(SAMPLE)
    assert {found.name.split()[0].lower() for found in graph.find("linen", top=2)} == {"whitecap", "pressed"}
    assert all(found.quote.startswith("Paid for: Beer") for found in graph.find("ale", for_="Gullrock Hotel", top=3))
    assert graph.find("zxqv") == []
    assert "Gullrock Hotel" not in [found.name for found in graph.find("hotel", top=50)]
    offered = graph.recommend("Gullrock Hotel", "suppliers")
    assert offered
    assert all("Paid for: " in inference.reason for inference in offered)
    assert graph.recommend("Foghorn Ales Ltd", "competitors")[0].reason.endswith("Paid for: Beer")
    assert graph.expand().created
