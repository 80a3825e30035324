"""Screening against watch lists."""

import openpyxl
import pytest

import supplygraph
from benchmarks import groups
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.watch_lists import read_lists
from supplygraph.matching.screening import ListIndex

SDN = """10,"OAO ZARYANEFT OIL COMPANY",-0- ,"X",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0-
11,"SEA WANDERER","vessel","X",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0-
12,"KORVEX MICRO SYSTEMS CO., LTD.",-0- ,"X",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0-
\x1a"""
ALT = '12,1,"aka","KMS",-0- \n'
LEDGER = """Date,Buyer,Supplier,Amount
2025-01-05,Us,Pump Works,1000
2025-01-06,Us,KMS,70
2025-01-06,Us,Sea Wanderer,5
2025-01-06,Pump Works,Valve Shop,400
"""
OWNERS = """Owner,Owned,Stake
Zaryaneft Oil Company PJSC,Mid,50%
Mid,Valve Shop,25%
Zaryaneft Oil Company PJSC,Valve Shop,25%
Mid,Pump Works,49%
"""


@pytest.fixture
def lists(graph, write):
    graph.load(write("ledger.csv", LEDGER), write("owners.csv", OWNERS))
    return write("SDN.CSV", SDN), write("ALT.CSV", ALT)


def statuses(result):
    return {hit.name: (hit.status, hit.basis) for hit in result.hits}


@pytest.mark.parametrize(
    ("name", "listed", "certain"),
    [
        ("Korvex Mfg Intl Corp", "KORVEX MANUFACTURING INTERNATIONAL CORPORATION", True),
        ("Oil Company Zaryaneft PJSC", "OTKRYTOE AKTSIONERNOE OBSHCHESTVO ZARYANEFT OIL COMPANY", True),
        ("Зарянефть Сервис", "Zarjaneft Servis", True),
        ("Korvexon", "Hangzhou Korvexon Digital Technology Co., Ltd.", False),
        ("Zaryaneftegas", "ZARYANEFTEGAZ", False),
        ("KMSC", "Korvex Micro Systems Corporation", False),
        ("Delta Ltd", "DELTA LIMITED", False),
        ("Korvexon UK Ltd", "KORVEXON", False),
        ("Korvexno", "KORVEXON", False),
        ("V10023 - Korvex Micro Systems", "KORVEX MICRO SYSTEMS CO., LTD.", True),
        ("PAO «NK «Зарянефть»", "ZARYANEFT", False),
        ("KVX", "SZ KVX Technology Co., Ltd.", False),
    ],
)
def test_a_name_is_found_under_another_spelling(name, listed, certain):
    assert [found.is_certain for found in ListIndex([[listed], ["Other Trading Company"]]).find([name])] == [certain]


def test_a_legal_form_in_brackets_is_no_name():
    assert ListIndex([["Icarus Marine (Pty) Ltd"]]).find(["Carbon Programmes (Pty) Ltd"]) == []


def test_listed_and_owned_companies_with_their_place_in_a_buyers_supply(graph, lists):
    assert statuses(graph.screen(*lists)) == {
        "Zaryaneft Oil Company PJSC": ("matched", "listed"),
        "Mid": ("matched", "owned"),
        "Valve Shop": ("matched", "owned"),
        "KMS": ("check", "listed"),
    }
    result = graph.screen(for_="Us")
    assert [(hit.id, hit.tier, hit.path, hit.amount, hit.stake) for hit in result.hits] == [
        ("Valve Shop", 2, ("Us", "Pump Works", "Valve Shop"), 1000, 0.5),
        ("KMS", 1, ("Us", "KMS"), 70, None),
    ]
    assert (result.screened, result.lists[0].entries, result.lists[0].skipped) == (4, 2, 1)
    assert [hit.id for hit in graph.screen(for_="Us", since="2025-01-06").former] == ["Valve Shop"]


def test_a_cleared_hit_stays_cleared_until_its_entry_changes(graph, lists, write, tmp_path):
    graph.screen(*lists, out=(path := tmp_path / "hits.xlsx"))
    book = openpyxl.load_workbook(path)
    assert "no legal clearance" in str(list(book["About"].values))
    book["To check"]["E2"] = "no"
    book.save(path)
    assert (graph.load(path).verdicts, graph.load(path).verdicts) == (1, 0)
    assert statuses(graph.screen(*lists))["KMS"][0] == "cleared"
    assert graph.resolve_hit("KMS", "yes", by="Ann")[0].status == "check"
    graph.resolve_hit("KMS", "no", by="Ann")
    write("ALT.CSV", ALT + '12,2,"aka","KORVEX",-0- \n')
    assert statuses(graph.screen(*lists))["KMS"][0] == "check"

    graph.resolve_hit("Zaryaneft Oil Company PJSC", "no")
    assert "Valve Shop" not in statuses(graph.screen())


@pytest.mark.parametrize(("verdict", "status"), [("yes", "matched"), ("no", "cleared")])
def test_a_decision_follows_its_company_through_a_merge(graph, lists, verdict, status):
    graph.screen(*lists)
    graph.resolve_hit("KMS", verdict, by="Ann")
    graph.merge("Sea Wanderer", "KMS", yes=True)
    assert [(hit.id, hit.status) for hit in graph.resolve_hit("Sea Wanderer", verdict, by="Bob")] == [
        ("Sea Wanderer", status)
    ]
    (hit,) = (hit for hit in graph.screen().hits if hit.id == "Sea Wanderer")
    assert (hit.status, "by Ann" in hit.reason) == (status, True)
    graph.unmerge("KMS")
    found = statuses(graph.screen())
    assert (found["KMS"][0], "Sea Wanderer" in found) == (status, False)


def test_a_merge_lets_no_clearance_undo_a_confirmation(graph, lists, write):
    graph.load(write("more.csv", "Date,Buyer,Supplier,Amount\n2025-03-01,Us,Korvex Microsystems Ltd,9\n"))
    graph.screen(*lists)
    graph.resolve_hit(kept := "Korvex Microsystems Ltd", "yes", by="Ann")
    graph.resolve_hit("KMS", "no", by="Ann")
    graph.merge(kept, "KMS", yes=True)
    assert statuses(graph.screen())[kept][0] == "check"
    assert [hit.status for hit in graph.resolve_hit(kept, "yes", by="Ann")] == ["matched"]


def test_a_digest_has_only_the_new_hits_and_a_list_can_be_unloaded(db, graph, lists, write):
    graph.expand(screen=lists)
    assert len(graph.digest().hits) == 4
    graph.load(write("more.csv", "Date,Buyer,Supplier,Amount\n2025-03-01,Us,Korvex Microsystems Ltd,9\n"))
    graph.expand(screen=lists)
    latest = graph.runs()[0]["run"]
    assert [hit.name for hit in graph.digest(since=graph.runs()[1]["run"]).hits] == ["Korvex Microsystems Ltd"]
    assert graph.digest(since=latest).hits == []
    graph.unload("OFAC")
    assert db("MATCH (n:SupplyGraphList|SupplyGraphHit) RETURN n") == []


def test_a_run_whose_list_is_refused_is_recorded_as_failed_and_keeps_its_inferences(sample, write):
    sample.screen(write("own.csv", "name\nMillrace Bakery\n"))
    with pytest.raises(supplygraph.InputError, match="lacks 1 of the 1 names"):
        sample.expand(screen=write("own.csv", "name\nMid\n"), top=15)
    run = sample.runs()[0]
    assert (run["outcome"], "own.csv lacks" in run["error"]) == ("failed", True)
    assert "last run" in [check.check for check in sample.doctor() if not check.ok]
    assert {row["run"] for row in sample.query("latest-run")} == {run["run"]}
    assert sample.expand(top=15).outcome == "nothing to do"


def test_a_digest_tells_of_failed_runs_and_of_hits_that_a_list_dropped(db, sample, write, tmp_path):
    sample.expand(screen=write("own.csv", "name\nMillrace Bakery\nFoghorn Ales\nMid\n"))
    first, second = (lead.id for lead in sample.recommend("hotel-5", "suppliers", top=2))
    for lead in (first, second):
        sample.accept("hotel-5", lead, "suppliers")
        with pytest.raises(supplygraph.InputError, match="no such file"):
            sample.expand(screen=tmp_path / "gone.csv")
    assert db.cli("digest").stdout.count("The last `expand` failed") == 1

    with pytest.warns(supplygraph.SupplyGraphWarning, match="No longer a hit"):
        sample.expand(screen=write("own.csv", "name\nMillrace Bakery\nMid\n"), digest=tmp_path / "news.html")
    news = sample.digest()
    assert (len(news.confirmed), news.lost_hits, news.last_run_failed) == (2, ["Foghorn Ales"], False)
    assert "No longer on a watch list: Foghorn Ales" in (tmp_path / "news.html").read_text()
    assert sample.digest(company="hotel-5").lost_hits == []


@pytest.mark.parametrize("text", ["Vendor,Type\nPump Works,Security\nBolt Yard,Meals\n", "Pump Works\nBolt Yard\n"])
def test_no_name_of_an_own_list_is_passed_over(write, text):
    (read,) = read_lists([write("barred.csv", text)], ReadOptions())
    assert {entry.names for entry in read.entries} == {("Pump Works",), ("Bolt Yard",)}


def test_another_list_in_a_file_of_the_same_name_takes_no_lists_place(graph, lists, write):
    for number, (name, data_set) in enumerate([("Pump Works", "EU"), ("Valve Shop", "UK")]):
        graph.screen(write("targets.simple.csv", f"id,schema,name,dataset\n{number},Company,{name},{data_set}\n"))
    graph.screen(*lists)
    graph.screen(write("CONS_PRIM.CSV", SDN.replace("ZARYANEFT", "OTHER")))
    assert [one.name for one in graph.screen().lists] == ["EU", "OFAC", "OFAC non-SDN", "UK"]

    graph.screen(write("own.csv", "name\nKMS\n"))
    before = graph.screen().hits
    with pytest.raises(supplygraph.InputError, match=r"lacks 1 of the 1 names.*yes=True"):
        graph.screen(own := write("own.csv", "name\nMid\n"))
    assert graph.screen().hits == before
    with pytest.warns(supplygraph.SupplyGraphWarning, match="takes that list's place"):
        graph.screen(own, yes=True)
    assert graph.screen().hits != before
    graph.unload("own")
    graph.screen(own)
    assert "own" in [one.name for one in graph.screen().lists]


def test_a_new_edition_names_the_hits_that_it_drops(graph, write):
    graph.load([{"name": "Zorblax Pump Works", "description": "Makes pumps."}], source="firms")
    assert graph.screen(write("own.csv", "name,aliases\nZPW Group,Zorblax Pump Works\nValve Shop,\n")).hits
    with pytest.warns(supplygraph.SupplyGraphWarning, match="No longer a hit: Zorblax Pump Works"):
        assert not graph.screen(write("own.csv", "name,aliases\nZPW Group,\nValve Shop,\n")).hits


def test_a_list_with_no_company_clears_nobody(graph, lists, write):
    with pytest.raises(supplygraph.InputError, match=r"Give SDN\.CSV too"):
        graph.screen(lists[1])
    with pytest.raises(supplygraph.InputError, match="names no company"):
        graph.screen(write("people.csv", "id,schema,name,aliases,dataset\n1,Person,A B,,X\n"))


@pytest.mark.floors
def test_real_lists_and_families(data):
    found, right, to_check = groups.screening()
    assert (found >= 0.95, right >= 0.95, to_check < 0.01) == (True, True, True)
    assert groups.ledger_families()[2] >= 0.9
