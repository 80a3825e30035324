"""Spellings, `match`, `merge` and `unmerge`."""

import json

import openpyxl
import pytest

from supplygraph import DatabaseError, InputError, UnknownCompanyError
from supplygraph.cypher.statements import Cypher
from supplygraph.graph import lease

FIRMS = """id,name,description,town
F,Ford Motor Company,Cars,Dearborn
T,"Tesla, Inc.",Electric cars,
L,Lear Corporation,Seats,
A1,Acme Inc,Anvils,
A2,Acme GmbH,Ambosse,
F2,Ford Motors,Lorries,Detroit
"""
LEDGER = "supplier,customer,date,amount\nL,F,2025-01-01,5\nL,F2,2025-02-01,7\nF2,F,2025-03-01,1\n"


@pytest.fixture
def firms(graph, write):
    graph.load(write("firms.csv", FIRMS))
    return graph


def test_spellings_link_in_files_and_arguments(db, firms, write, caplog):
    result = firms.load(
        write("a.csv", "name,description\nTESLA INC,Batteries\n"),
        write("b.csv", "supplier,customer\nLEAR CORP,Ford Motor Co\n"),
    )
    assert (result.companies_added, db.edges()) == (0, [("L", "SUPPLIES", "F")])
    assert "'Ford Motor Co' as Ford Motor Company; 'TESLA INC' as Tesla, Inc." in " ".join(result.warnings)
    assert firms.accept("the lear corp.", "Tesla", "customers").verdict.target == "T"
    assert "Taking 'Tesla' to mean Tesla, Inc." in caplog.messages
    with pytest.raises(UnknownCompanyError, match="could be Acme Inc"):
        firms.recommend("Acme")
    with pytest.raises(UnknownCompanyError, match="nearest names: Ford Motor Company"):
        firms.recommend("Frod Motor Co")


def test_conflicting_forms_and_different_ids_stay_apart(firms, write):
    assert (
        firms.load(write("a.csv", "name,description\nLear GmbH,x\nBolt,x\nBolt Inc,x\nBolt AG,x\n")).companies_added
        == 4
    )
    assert firms.load(write("b.csv", "id,name,description\nTSLA,Tesla Inc,x\n")).companies_added == 1


def test_a_list_with_ids_finds_the_companies_that_a_ledger_made(db, graph, write):
    graph.load(write("ledger.csv", "supplier,customer\nACME LTD,Us\n"), unknown="create")
    for _ in range(2):
        assert graph.load(write("vendors.csv", "id,name,description\n17,Acme Limited,Anvils\n")).companies_added == 0
    assert db("MATCH (c:Company {description: 'Anvils'})-->() RETURN c.aliases") == [(["17"],)]


def test_a_checked_workbook_makes_aliases(db, firms, write, tmp_path):
    typed = write("typed.csv", "Vendor\nTESLA INC\nLear Corportion\nAcme\nZebra Zips\n=cmd\nTESLA INC\n")
    before, out = db.dump(), tmp_path / "checked.xlsx"
    rows = json.loads(db.cli("match", typed, "--out", out, "--format", "json").stdout)
    assert [(row["status"], row["id"]) for row in rows] == [
        ("matched", "T"), ("check", "L"), ("check", "A1"), ("new", None), ("new", None), ("matched", "T")
    ]  # fmt: skip
    assert (rows[2]["candidates"][1], db.dump()) == ({"id": "A2", "name": "Acme GmbH", "score": 1.0, "why": ""}, before)
    book = openpyxl.load_workbook(out)
    book.active["F2"], book.active["F3"] = "yes", 2
    book.save(out)
    assert "--yes" in db.cli("match", typed, "--out", out, status=1).stderr
    firms.load(out)
    firms.load(write("links.csv", "supplier,customer\nAcme,Lear Corportion\n"), exact_names=True)
    assert db.edges() == [("A2", "SUPPLIES", "L")]
    for source in ("links", "checked"):
        firms.unload(source, yes=True)
    assert db.dump() == before


def test_with_no_file_match_lists_duplicates(db, firms):
    assert {(own.typed_id, own.id) for own in firms.match()} >= {("A1", "A2")}
    assert "Tesla" not in db.cli("match").stdout


@pytest.fixture
def twins(db, firms, write):
    firms.load(write("ledger.csv", LEDGER))
    firms.accept("F", "T", "competitors")
    firms.reject("T", "F2", "competitors")
    db("""MATCH (f:Company {id: 'F'}), (o:Company {id: 'F2'}), (a:Company {id: 'A1'})
          SET o:Watched, o.seen = datetime('2025-01-01T10:00:00.123456789[Europe/Paris]'), o.at = point({x: 1, y: 2})
          CREATE (p:Person)-[:OWNS {share: 1}]->(o), (p)-[:OWNS {share: 2}]->(f), (o)-[:PART_OF]->(f),
                 (a)-[:SUPPLIES {note: 'by hand'}]->(o)""")
    return firms


def test_a_merge_moves_everything_and_unmerge_takes_it_back(db, twins):
    before = db.dump()
    assert "--yes" in db.cli("merge", "F", "F2", status=1).stderr
    assert db.dump() == before
    db.cli("merge", "F", "Ford Motors", "--yes")
    assert db("MATCH (c:Company {id: 'F'}) RETURN c.name, c.town, c.aliases, c.at.y") == [
        ("Ford Motor Company", "Dearborn", ["F2", "Ford Motors"], 2)
    ]
    assert db.edges() == [("A1", "SUPPLIES", "F"), ("L", "SUPPLIES", "F"), ("T", "NOT_COMPETES", "F")]
    assert db("MATCH ({id: 'L'})-[r]->() RETURN r.amounts") == [([5, 7],)]
    assert db("MATCH ()-[r:OWNS]->({id: 'F'}) RETURN r.share ORDER BY r.share") == [(1,), (2,)]
    db.cli("unmerge", "F2")
    assert (db.dump(), db("MATCH (c:Watched) RETURN c.id")) == (before, [("F2",)])
    assert "None has been merged" in db.cli("unmerge", "F2", status=1).stderr


def test_a_merge_outlives_reloads_and_gives_back_what_came_since(db, twins, write):
    twins.merge("F", "F2", yes=True)
    merged = db.dump()
    for replace in (False, True):
        twins.load(write("firms.csv", FIRMS), source="firms", replace=replace)
        twins.load(write("ledger.csv", LEDGER), source="ledger", replace=replace)
        assert db.dump() == merged
    twins.load(write("later.csv", "supplier,customer\nFORD MOTORS,T\nF,A2\n"))
    twins.unmerge("F2")
    assert {("F2", "SUPPLIES", "T"), ("F", "SUPPLIES", "A2"), ("F2", "SUPPLIES", "F")} <= set(db.edges())


def test_a_merge_that_is_killed_halfway_has_not_begun(db, twins, monkeypatch):
    before, commit_once = db.dump(), lease._commit_once

    class Halfway(list):
        def __getitem__(self, place):
            """After the fence, the server is given half of the writes, and then a statement that fails."""
            taken = super().__getitem__(place)
            return taken if place == 0 else [*taken[: len(taken) // 2], (Cypher("killed", "RETURN 1 / 0"), {})]

    def die_halfway(database, writes, seconds):
        return commit_once(database, Halfway(writes) if len(writes) > 1 else writes, seconds)

    with monkeypatch.context() as patch:
        patch.setattr(lease, "_commit_once", die_halfway)
        with pytest.raises(DatabaseError, match="zero"):
            twins.merge("F", "F2", yes=True)
    assert db.dump() == before
    assert twins.merge("F", "F2", yes=True).own_edges == 2
    assert twins.merge("F", "F2", yes=True).own_edges == 0
    with pytest.raises(InputError, match="two different"):
        twins.merge("T", "Tesla Inc", yes=True)
