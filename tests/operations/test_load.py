import json
from collections import Counter

import numpy as np
import pytest

from supplygraph.graph.lease import Writer
from supplygraph.operations.demo import sample_files
from supplygraph.support.errors import DatabaseError, InputError, UnknownCompanyError

FIRMS = "id,name,description,town\na,Acme,Anvils,Ryde\nb,Bolt,Bolts,Cowes\nc,Crumb,Bread,Ryde\nd,Dock,Boats,Ryde\n"
LINKS = "supplier,customer\na,b\nb,c\nc,d\n"


def test_iwsc_loads_whole_and_a_second_load_changes_nothing(data, db, graph):
    result = graph.load(data / "iwsc/IWSC.json", vectors=data / "iwsc/minilm.npy")
    counts = Counter(db("MATCH ()-[r]->() UNWIND r.sources AS source RETURN source, type(r)"))
    kinds = ("SUPPLIES", "NOT_SUPPLIES", "CONSUMES", "NOT_CONSUMES", "COMPETES", "NOT_COMPETES", "UNRELATED")
    assert [counts["iwsc-sl", kind] for kind in kinds] == [376, 712, 142, 563, 82, 396, 0]
    assert [counts["iwsc-es", kind] for kind in kinds] == [206, 0, 92, 0, 95, 0, 431]
    assert db("MATCH (c:Company) RETURN count(c.embedding)") == [(result.companies,)] == [(630,)]
    assert "6 edges from a company to itself" in " ".join(result.warnings)
    before = db.dump()
    assert graph.load(data / "iwsc/IWSC.json").embedded == 0
    assert db.dump() == before


def test_only_new_or_changed_descriptions_are_embedded(db, graph, write):
    assert graph.load(write("firms.csv", FIRMS)).embedded == 4
    before = dict(db("MATCH (c:Company) RETURN c.id, c.embedding"))
    result = graph.load(write("firms.csv", FIRMS.replace("Anvils", "Rockets") + "e,Eel,Fish,\nf,Blank,,\n"))
    after = dict(db("MATCH (c:Company) RETURN c.id, c.embedding"))
    assert (result.embedded, result.companies_added, result.companies_changed) == (2, 2, 1)
    assert [id_ for id_ in sorted(after) if after[id_] != before.get(id_)] == ["a", "e"]


def test_another_encoder_is_refused_until_all_is_embedded_again(db, graph, write, tmp_path):
    firms = write("firms.csv", FIRMS)
    np.save(tmp_path / "v.npy", np.eye(4, 384))
    graph.load(firms, vectors=tmp_path / "v.npy", model="in-house")
    with pytest.raises(InputError, match=r"load re_embed=True model=.sentence-transformers/all-MiniLM-L6-v2"):
        graph.load(firms, model="all-MiniLM-L6-v2")
    assert graph.load(re_embed=True, model="all-MiniLM-L6-v2").embedded == 4
    assert graph.recommend(text="a bakery", relation="competitors")[0].name == "Crumb"
    np.save(tmp_path / "v.npy", np.eye(4, 8))
    graph.load(firms, vectors=tmp_path / "v.npy", model="in-house", re_embed=True)
    assert db("MATCH (c:Company) RETURN DISTINCT size(c.embedding)") == [(8,)]


def test_a_dry_run_and_a_refused_load_write_nothing(db, graph, write):
    firms = write("firms.csv", FIRMS)
    result = graph.load(firms, write("links.csv", LINKS), dry_run=True)
    assert (result.companies_added, result.edges_added, result.embedded) == (4, 3, 4)
    with pytest.raises(InputError, match="row 5: 'z'"):
        graph.load(firms, write("links.csv", LINKS + "a,z\n"))
    assert db("MATCH (n) RETURN count(n)") == [(0,)]


def test_replace_removes_only_what_that_source_alone_stated(db, graph, write):
    more = "e,Eel,Fish,\nf,Fir,Trees,\ng,Gum,Sweets,\nh,Hat,Hats,\n"
    graph.load(write("firms.csv", FIRMS + more), write("links.csv", LINKS), source="crm")
    graph.load(write("other.csv", "supplier,customer\nb,c\n"))
    graph.accept("a", "e", "competitors")
    db("MATCH (f {id: 'f'}) CREATE (:Person)-[:OWNS]->(f)")
    db("MATCH (g {id: 'g'}), (a {id: 'a'}) CREATE (g)-[:SUPPLIES]->(a)")
    files = (
        write("firms.csv", "id,name,description,town\na,Acme,Anvils,\nb,Bolt,Bolts,Cowes\n"),
        write("links.csv", LINKS[:22]),
    )
    before = db.dump()
    with pytest.raises(InputError, match="source="):
        graph.load(*files, replace=True)
    with pytest.raises(InputError, match="yes=True"):
        graph.load(*files, source="crm", replace=True)
    assert db.dump() == before
    result = graph.load(*files, source="crm", replace=True, yes=True)
    assert (result.companies_removed, result.companies_kept, result.edges_removed) == (2, 4, 1)
    assert db("MATCH (c:Company) RETURN c.id, c.town ORDER BY c.id")[:3] == [("a", None), ("b", "Cowes"), ("c", "Ryde")]
    assert db.edges() == [
        ("a", "COMPETES", "e"),
        ("a", "SUPPLIES", "b"),
        ("b", "SUPPLIES", "c"),
        ("g", "SUPPLIES", "a"),
    ]
    assert graph.unload("other", yes=True).companies_removed == 1
    assert [id_ for (id_,) in db("MATCH (c:Company) RETURN c.id ORDER BY c.id")] == list("abefg")


def test_a_hand_made_edge_outlives_a_file_that_repeated_it(db, graph, write):
    graph.load(write("firms.csv", FIRMS))
    db("MATCH (a {id: 'a'}), (b {id: 'b'}) CREATE (a)-[:SUPPLIES]->(b)")
    graph.load(write("links.csv", LINKS))
    graph.unload("links", yes=True)
    assert db.edges() == [("a", "SUPPLIES", "b")]


def test_a_table_of_properties_serves_where_and_can_be_unloaded(db, sample, write):
    sample.load(write("grades.csv", "id,Grade\nlaundry-3,5\nbakery-3,1\n"))
    assert [i.id for i in sample.recommend("hotel-5", "suppliers", where="grade>=3")] == ["laundry-3"]
    sample.unload("grades", yes=True)
    assert db("MATCH (c:Company) RETURN count(c), count(c.Grade)") == [(56, 0)]


def test_a_load_cut_short_at_any_write_is_completed_by_running_it_again(db, graph, write, monkeypatch):
    def first_month():
        db.wipe()
        graph.load(write("firms.csv", FIRMS), write("links.csv", LINKS), source="crm")

    def next_month():
        firms = write("firms.csv", "id,name,description\na,Acme,Rockets\nb,Bolt,Bolts\ne,Eel,Fish\n")
        graph.load(firms, write("links.csv", "supplier,customer\na,e\n"), source="crm", replace=True, yes=True)

    first_month()
    next_month()
    expected, run = db.dump(), Writer.run
    for statement in (
        "records.write_companies",
        "records.write_edges",
        "records.sweep",
        "companies.delete",
        "vectors.write",
    ):

        def die_at(self, query, /, *arguments, statement=statement, **parameters):
            if query.name == statement:
                raise KeyboardInterrupt
            return run(self, query, *arguments, **parameters)

        first_month()
        with monkeypatch.context() as patch:
            patch.setattr(Writer, "run", die_at)
            with pytest.raises(KeyboardInterrupt):
                next_month()
        next_month()
        assert db.dump() == expected


def test_an_existing_graph_is_refused_until_adopted(db, graph, caplog):
    db("""CREATE (:Company {id: 'a', description: 'Bread', embedding: [1.0]}), (:Company {id: 7, name: 'Seven'}),
          (:Company {id: 'b', description: 'Cakes', mine: 1})-[:OWNS]->(:Shop)""")
    with pytest.raises(DatabaseError, match="adopt=True"):
        graph.expand()
    with pytest.raises(DatabaseError, match="`embedding`"):
        graph.expand(adopt=True)
    db("MATCH (c:Company) REMOVE c.embedding")
    assert graph.expand(adopt=True).created == 2
    assert "not a string: Seven" in caplog.text
    assert db("MATCH (b)-[:OWNS]->(:Shop) RETURN b.mine") == [(1,)]


def test_a_later_format_is_refused(db, sample):
    db("MATCH (f:SupplyGraphFormat) SET f.version = 99")
    with pytest.raises(DatabaseError, match="Upgrade"):
        sample.load(*sample_files())


def test_awkward_names_are_found_and_printed_as_they_are(db, graph, write):
    names = ["Maersk A/S", "Rolls-Royce", "C++ (UK)", "Müller", "[bold]", "O'Neil\"}) DETACH DELETE c //", ":smile:"]
    records = [
        {"id": n, "name": name, "description": "We make \x1b[2J things", "a.`b": n} for n, name in enumerate(names)
    ]
    graph.load(write("firms.json", json.dumps(records)))
    for typed, name in {**{name: name for name in names}, "Rolls-": "Rolls-Royce", "muller": "Müller"}.items():
        assert graph.query("profile", {"company": typed})[0]["name"] == name
    printed = db.cli("recommend", "0", "--show", "description", "--show", "a.`b").stdout
    assert all(name in printed for name in names[1:])
    assert "\x1b" not in printed
    with pytest.raises(UnknownCompanyError, match="nearest names: Maersk A/S"):
        graph.recommend("Mersk")


def test_add_makes_a_company_ready_for_recommend(sample):
    sample.add("Dune Hotel", "A small seaside hotel with a restaurant.")
    assert {i.id.split("-")[0] for i in sample.recommend("dune hotel", "competitors", top=3)} == {"hotel"}
    with pytest.raises(InputError, match="already in the graph"):
        sample.add("Gullrock Hotel", "Something else")
