"""Sources own their values, and the user's edits stand."""

import pytest

from supplygraph import InputError

FIRMS = "id,name,description,town\na,Acme,Anvils,Ryde\nb,Bolt,Bolts,Cowes\nc,Crumb,Bread,Ryde\n"
LEDGER = "supplier,customer,date,spend,item\n"
JANUARY = "a,b,2025-01-15,10,nails\na,b,2025-01-15,10,nails\n"
FEBRUARY = "a,b,2025-02-15,5,screws\n"
PAID = "MATCH ({id: 'a'})-[r:SUPPLIES]->({id: 'b'}) RETURN r.amount, r.spend, r.item"


@pytest.fixture
def firms(graph, write):
    graph.load(write("firms.csv", FIRMS))


@pytest.mark.parametrize("together", [False, True])
def test_unloading_the_second_file_leaves_what_the_first_did(db, graph, write, together):
    first = write("one.json", '{"firms": [{"id": "a", "name": "Acme", "about": "Anvils", "size": 1}], "links": '
                  '[{"supplier": "a", "customer": "Zed", "note": "old"}]}')  # fmt: skip
    second = write("two.json", '{"firms": [{"id": "a", "name": "Acme Ltd", "about": "Axes", "size": 2.0, "new": 1}, '
                   '{"id": "Zed", "name": "Zed", "about": "Zips"}], "links": [{"supplier": "a", "customer": "Zed", '
                   '"note": "new", "amount": 5}]}')  # fmt: skip
    graph.load(first, unknown="create")
    expected = db.dump()
    if together:
        db.wipe()
        graph.load(first, second, unknown="create")
    else:
        assert graph.load(second).replaced == {"description": 1, "name": 1, "note": 1, "size": 1}
    assert db("MATCH (c {id: 'a'})-[r]->() RETURN c.description, r.note") == [("Axes", "new")]
    graph.unload("two", yes=True)
    assert db.dump() == expected


@pytest.mark.usefixtures("firms")
class TestWithFirms:
    def test_edits_stand_until_they_are_given_up(self, db, graph, write):
        db("MATCH (a {id: 'a'}) WHERE a:Company SET a.description = 'Mine', a.note = 1 REMOVE a.town")
        again, own = write("firms.csv", FIRMS), "MATCH (a:Company {id: 'a'}) RETURN a.description, a.town, a.note"
        assert "description (1), town (1)" in " ".join(graph.load(again, source="firms", replace=True).warnings)
        assert db(own) == [("Mine", None, 1)]
        assert graph.load(again, overwrite_edits=True).replaced == {"description": 1}
        assert graph.unload("firms", yes=True).companies_kept == 1
        assert db(own) == [("Anvils", "Ryde", 1)]

    def test_a_users_own_amount_is_never_overwritten(self, db, graph, write):
        db("MATCH (a:Company {id: 'a'}), (b:Company {id: 'b'}) CREATE (a)-[:SUPPLIES {amount: 'a lot'}]->(b)")
        before = db.dump()
        assert "amount (1)" in " ".join(graph.load(write("ledger.csv", LEDGER + JANUARY)).warnings)
        assert db(PAID) == [("a lot", 20, "nails")]
        graph.unload("ledger", yes=True)
        assert db.dump() == before

    def test_replace_asks_before_it_erases_descriptions_and_knows_its_sources(self, graph, write):
        bare = write("bare.csv", "id,name\na,Acme\nb,Bolt\nc,Crumb\n")
        assert "No source is named 'frims'" in " ".join(graph.load(bare, source="frims", replace=True).warnings)
        with pytest.raises(InputError, match="erases the description of 3 companies"):
            graph.load(bare, source="firms", replace=True)

    def test_a_list_that_names_some_companies_is_governed_by_unknown(self, graph, write):
        with pytest.raises(InputError, match="row 3: 'Dock'"):
            graph.load(write("a.csv", "name,staff\nAcme,1\nDock,2\n"))
        assert "text_column=" in " ".join(graph.load(write("b.csv", "name,staff\nDock,2\n")).warnings)
        assert graph.load(write("b.csv", "name,staff\nDock,2\nEel,3\n")).companies_added == 1

    def test_a_new_file_adds_dealings_and_the_same_one_replaces_its_own(self, db, graph, write):
        for name, rows in (("feb", FEBRUARY), ("jan", JANUARY), ("feb", FEBRUARY)):
            graph.load(write(f"{name}.csv", LEDGER + rows), source="books")
        assert db(PAID) == [(25, 25, "nails; screws")]
        corrected = graph.load(write("feb.csv", LEDGER + FEBRUARY.replace("a,b", "c,b")), source="books")
        assert db(PAID)[0][:2] == (20, 20)
        assert corrected.replaced["amount"] == 1

    def test_two_sources_that_list_one_payment_count_it_once(self, db, graph, write):
        graph.load(write("list.csv", "supplier,customer,amount\na,b,999\n"))
        assert db(PAID) == [(999, None, None)]
        both = graph.load(write("books.csv", LEDGER + JANUARY), write("bank.csv", LEDGER + JANUARY[:24] + FEBRUARY))
        assert (db(PAID)[0][:2], "both count" in " ".join(both.warnings)) == ((999 + 25, 15), True)
        for source in ("books", "bank"):
            graph.unload(source, yes=True)
        assert db(PAID) == [(999, None, None)]

    def test_files_of_one_name_in_two_folders(self, db, graph, write, tmp_path):
        for folder, rows, total in (
            ("1", JANUARY, 20),
            ("2", FEBRUARY, 25),
            ("moved", JANUARY, 25),
            ("2", FEBRUARY, 25),
        ):
            (tmp_path / folder).mkdir(exist_ok=True)
            graph.load(write(f"{folder}/spend.csv", LEDGER + rows))
            assert db(PAID)[0][0] == total
