"""Who owns whom: from files, from names and descriptions, and in spend and risk."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import supplygraph
from supplygraph.analysis.groups import Groups
from supplygraph.domain.values import KnownEdge

OWNS = "MATCH (a)-[r:OWNS]->(b) RETURN a.name, b.name, r.stake ORDER BY a.name, b.name"
LEDGER = """Date,Buyer,Supplier,Category,Amount
2025-01-05,Council,CAPITA BUSINESS SERVICES LTD,Payroll,300
2025-02-05,Council,Capita Resourcing,Staff,200
2025-03-05,Council,Capita plc,Advice,100
2025-03-06,Council,London Paving Ltd,Roads,400
2025-03-07,Council,London Catering Ltd,Meals,250
2025-03-08,Council,Apex Lifts,Lifts,150
2025-03-09,Council,Apex Payroll,Payroll,50
"""


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("Owner,Owned,Stake\nTop,Sub,60%\n", 0.6),
        ("Parent;Subsidiary;Ownership %\nTop;Sub;60,5\n", 0.605),
        ("Company,Shareholder,Share\nSub,Top,0.6\n", 0.6),
        ("Parent,Subsidiary,Shares,% of shares held\nTop,Sub,5,10\n", 0.1),
        ("Company,Shareholder,Equity interest\nSub,Top,10%\n", 0.1),
        ("name,description,Ultimate Parent,Ownership\nSub,Makes bolts.,Top,30%\n", 0.3),
        ("name,description,Parent,Ownership\nSub,Makes bolts.,Top,Private\n", None),
        ("name,description,Parent\nSub,Makes bolts.,Top\nTop,Holds firms.,n/a\n", None),
        ("source,type,target,stake\nSub,subsidiary of,Top,0.6\n", 0.6),
        ("source,type,target\nSub,parent,Top\n", None),
        ("Date,Buyer,Supplier,Supplier Parent,Amount\n2025-01-01,Us,Sub,Top,5\n", None),
    ],
)
def test_ownership_as_people_write_it(db, graph, write, text, stake):
    result = graph.load(write("owners.csv", text))
    assert db(OWNS) == [("Top", "Sub", stake)]
    assert result.dealings == text.count("Amount")
    graph.unload("owners", yes=True)
    assert db("MATCH (c:Company) RETURN c.id") == []


def test_gleif_links_by_lei_and_keeps_only_active_parents(db, graph, write):
    graph.load(write("firms.csv", "name,description,LEI\nBolt Works,Makes bolts.,L1\n"))
    header = "Relationship.StartNode.NodeID,Relationship.EndNode.NodeID,Relationship.RelationshipType,"
    rows = ["L1,L2,IS_DIRECTLY_CONSOLIDATED_BY,ACTIVE", "L1,L3,IS_ULTIMATELY_CONSOLIDATED_BY,ACTIVE"]
    rows += ["L1,L4,IS_DIRECTLY_CONSOLIDATED_BY,INACTIVE", "L5,L1,IS_FUND-MANAGED_BY,ACTIVE"]
    links = write("rr.csv", "\n".join([f"{header}Relationship.RelationshipStatus", *rows]))
    graph.load(links, write("lei.csv", "LEI,Entity.LegalName\nL1,BOLT WORKS LIMITED\nL2,Mid\nL3,Top\nL4,Old\n"))
    assert db(OWNS) == [("Mid", "Bolt Works", None), ("Top", "Mid", None)]
    assert graph.group("Bolt Works").top_name == "Top"


def test_what_cannot_be_is_reported_and_a_bad_stake_is_refused(graph, write):
    result = graph.load(write("a.csv", "Owner,Owned,Stake\nA,B,70%\nB,A,70%\nC,D,70%\nE,D,70%\n"))
    assert "circle" in " ".join(result.warnings)
    assert "more than the whole: D" in " ".join(result.warnings)
    assert graph.group("A").top == graph.group("B").top
    assert graph.group("D").top == "D"
    assert "0.8 is taken to be 80%" in " ".join(graph.load(write("c.csv", "Owner,Owned,Stake %\nA,G,0.8\n")).warnings)
    with pytest.raises(supplygraph.InputError, match=r"b.csv, row 2: 'most' in 'Stake' is no stake"):
        graph.load(write("b.csv", "Owner,Owned,Stake\nA,F,most\n"))


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), st.sampled_from([None, 0.3, 0.5, 0.6]))))
def test_any_owners_give_each_company_one_group_in_any_order(links):
    stakes = {(str(owner), str(owned)): stake for owner, owned, stake in links}
    edges = [KnownEdge(*pair, "OWNS", (), {"stake": stake}) for pair, stake in stakes.items()]
    groups = Groups(edges)
    members = [company for group in groups.all() for company in group]
    assert len(members) == len(set(members))
    assert groups.all() == Groups(reversed(edges)).all()


def test_stakes_of_one_group_add_up_to_control():
    stakes = {("top", "mid"): 1, ("top", "low"): 0.3, ("mid", "low"): 0.3, ("top", "joint"): 0.5, ("x", "joint"): 0.5}
    groups = Groups(KnownEdge(*pair, "OWNS", (), {"stake": stake}) for pair, stake in stakes.items())
    assert groups.all() == [["top", "low", "mid"]]


def test_a_family_counts_only_once_it_is_accepted(db, graph, write):
    graph.load(write("ledger.csv", LEDGER))

    def largest():
        spend = graph.spend(by="group")
        assert sum(row.amount for row in spend.rows) == spend.total == 1450
        return spend.rows[0].key, spend.rows[0].amount

    assert [(q.company.name, q.other.name) for q in graph.questions("subsidiaries")] == [
        ("Capita plc", "CAPITA BUSINESS SERVICES LTD"),
        ("Capita plc", "Capita Resourcing"),
    ]
    assert largest() == (["London Paving Ltd"], 400)
    assert "Are these 2 of the group of Capita plc?" in db.cli("review", "--relation", "owners", input="y\nq\n").stdout
    assert largest() == (["Capita plc"], 600)
    assert {member.basis for member in graph.group("Capita Resourcing").members} == {"known"}

    exposure = graph.exposure("Council", by="group", inferred=False)
    assert (exposure.groups[0].value, exposure.groups[0].amount) == ("Capita plc", 600)
    assert (exposure.choke_points[0].id, exposure.choke_points[0].amount) == ("Capita plc", 600)
    assert graph.impact("Capita Resourcing").total_at_risk == 200
    assert graph.impact("Capita Resourcing", group=True).total_at_risk == 600


def test_a_family_is_checked_in_a_workbook_and_outlives_export_and_merge(db, graph, write, tmp_path):
    graph.load(write("ledger.csv", LEDGER))
    graph.group("Capita plc", out=(path := tmp_path / "family.xlsx"))
    sheet = (book := openpyxl.load_workbook(path))["Likely"]
    sheet["D2"], sheet["D3"] = "yes", "no"
    book.save(path)
    assert graph.load(path).verdicts == 2
    assert db.edges("OWNS|NOT_OWNS") == [
        ("Capita plc", "NOT_OWNS", "Capita Resourcing"),
        ("Capita plc", "OWNS", "CAPITA BUSINESS SERVICES LTD"),
    ]
    assert graph.accept_group("Capita plc") == []
    graph.export(tmp_path / "all.csv", what="known")
    assert graph.load(tmp_path / "all.csv").verdicts == 0
    graph.merge("Apex Lifts", "Capita plc", yes=True)
    assert graph.group("CAPITA BUSINESS SERVICES LTD").top == "Apex Lifts"


def test_a_description_names_an_owner_and_no_rival_comes_from_the_group(db, sample):
    rival = sample.recommend("hotel-5", "competitors")[0]
    sample.add("Cliff Inn", f"A small seaside hotel with a restaurant. Cliff Inn is a subsidiary of {rival.name}.")
    sample.expand()
    assert db("MATCH (a)-[r:INFERRED_OWNS]->({id: 'Cliff Inn'}) RETURN a.id, r.quotes") == [
        (rival.id, [f"Cliff Inn is a subsidiary of {rival.name}."])
    ]
    sample.undo(sample.accept("Cliff Inn", rival.id, "owners"))
    assert db.edges("INFERRED_OWNS|OWNS") == [(rival.id, "INFERRED_OWNS", "Cliff Inn")]
    sample.accept_group("Cliff Inn")
    sample.accept("hotel-5", "Cliff Inn", "owners")
    sample.expand()
    assert db(f"MATCH ({{id: 'hotel-5'}})-[:INFERRED_COMPETES]-(b) WHERE b.id = '{rival.id}' RETURN b") == []
    assert rival.id not in {found.id for found in sample.recommend("hotel-5", "competitors")}
    assert db("MATCH ()-[r:OWNS]->({id: 'Cliff Inn'}) RETURN size(r.quotes)") == [(1,)]


def test_no_replacement_is_of_the_suppliers_group(sample):
    def offered():
        return {r.id for hit in sample.impact("laundry-1", since="all").affected for r in hit.replacements}

    first = min(offered())
    sample.accept("laundry-1", first, "subsidiaries")
    assert first not in offered()
