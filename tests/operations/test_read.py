"""Claims that were read in documents: stored with their quotes, checked by a person, and taken back."""

import json
import shutil
from pathlib import Path

import docx
import pypdfium2
import pytest

from supplygraph import InputError
from supplygraph.operations.demo import sample_files
from supplygraph.operations.read import one_document

DOCUMENTS = sample_files()[0].parent / "documents"
REVIEW = DOCUMENTS / "Millrace Bakery annual review.txt"
READ = "MATCH (a)-[r {calibration: 'read'}]->(b) RETURN a.id, type(r), b.id, r.quotes, r.documents"
SAYS = "We buy all our laundry services from Clearwater Wash."
CLAIM = ("hotel-5", "INFERRED_CONSUMES", "laundry-3"), ("laundry-3", "INFERRED_SUPPLIES", "hotel-5")


@pytest.fixture
def note(sample, write):
    path = write("Saltmarsh Lodge.txt", SAYS)
    sample.read(path)
    return path


def test_the_samples_documents(db, sample):
    printed = json.loads(db.cli("read", DOCUMENTS, "--format", "json").stdout)
    assert {(c["company_name"], c["relation"], c["name"]) for c in printed["claims"]} == {
        *(("Millrace Bakery", "customers", name) for name in ("Gullrock Hotel", "Saltmarsh Lodge")),
        *(("Millrace Bakery", "suppliers", name) for name in ("Windle Grain", "Longacre Estate")),
        ("Millrace Bakery", "competitors", "Crust and Crumb"),
        *(("Heron House", "suppliers", name) for name in ("Highcombe Farm", "Crust and Crumb", "Whitecap Laundry")),
    }
    assert [unknown["name"] for unknown in printed["unknown"]] == ["Pier Head Diner Ltd."]
    assert len(db(READ)) == 2 * sum(not claim["known"] for claim in printed["claims"]) > 0


def test_a_claim_stands_beside_the_lists_outlives_expand_and_trains_nothing(db, sample, write):
    before = {i.id: i.confidence for i in sample.recommend("hotel-5", "suppliers", top=11)}
    sample.read(write("Saltmarsh Lodge.txt", SAYS))
    stored = sorted(db(READ))
    assert stored == [(*edge, [SAYS], ["Saltmarsh Lodge.txt"]) for edge in CLAIM]
    read, *scored = sample.recommend("hotel-5", "suppliers")
    assert (read.id, read.calibration, read.quotes[0].quote, len(scored)) == ("laundry-3", "read", SAYS, 10)
    assert all(before[i.id] == i.confidence for i in scored)
    sample.expand()
    assert sorted(db(READ)) == stored
    assert db("MATCH ({id: 'hotel-5'})-[r:INFERRED_CONSUMES]->(b) RETURN count(r), count(DISTINCT b)") == [(11, 11)]
    assert (sample.expand().outcome, sample.expand(full=True).updated) == ("nothing to do", 0)


def test_the_quote_shows_wherever_the_claim_does(db, sample, note, tmp_path):
    assert SAYS in sample.questions(count=5)[0].reason
    for command in (
        "recommend hotel-5",
        "explain hotel-5 laundry-3",
        "exposure hotel-5 --inferred",
        "impact laundry-3 --inferred",
    ):
        assert f"“{SAYS}” (Saltmarsh Lodge.txt)" in db.cli(*command.split()).stdout, command
    sample.recommend("hotel-5", out=tmp_path / "list.html")
    assert SAYS in (tmp_path / "list.html").read_text()


def test_an_accepted_claim_keeps_its_quote_and_a_rejected_one_never_returns(db, sample, note):
    quotes = "MATCH ({id: 'laundry-3'})-[r:SUPPLIES|NOT_SUPPLIES]->({id: 'hotel-5'}) RETURN type(r), r.quotes"
    sample.undo(sample.accept("laundry-3", "hotel-5", "customers"))
    assert (len(db(READ)), db(quotes)) == (2, [])
    sample.accept("laundry-3", "hotel-5", "customers")
    assert (db(quotes), db(READ)) == ([("SUPPLIES", [SAYS])], [])
    sample.reject("laundry-3", "hotel-5", "customers")
    note.write_text(f"{SAYS} That is all.")
    assert sample.read(note).claims == []
    sample.expand()
    assert db(READ) == []


def test_unload_takes_back_claims_and_created_companies(db, sample):
    before = db.dump(inferred=False)
    result = sample.read(REVIEW, unknown="create")
    assert (result.unknown, "Pier Head Diner Ltd." in [target for _, _, target, *_ in db(READ)]) == ([], True)
    sample.unload(REVIEW.stem, yes=True)
    assert (db(READ), db.dump(inferred=False), db("MATCH (d:SupplyGraphDocument) RETURN d")) == ([], before, [])


def test_claims_follow_a_merge_and_a_changed_document(db, sample, note):
    sample.merge("laundry-2", "laundry-3", yes=True)
    assert ("hotel-5", "INFERRED_CONSUMES", "laundry-2") in [row[:3] for row in db(READ)]
    sample.unmerge("laundry-3")
    assert sorted(row[:3] for row in db(READ)) == list(CLAIM)
    note.write_text("We are a subsidiary of Oakhaven Homes.")
    sample.read(note)
    assert [row[1:3] for row in db(READ)] == [("INFERRED_OWNS", "hotel-5")]


def test_an_unchanged_document_is_not_read_again_but_finds_companies_that_came_since(db, sample, monkeypatch):
    sample.read(REVIEW, dry_run=True)
    assert db(READ) == []
    first = sample.read(REVIEW)
    sample.add("Pier Head Diner", "A diner.")
    monkeypatch.delattr(one_document, "pages_of")
    again = sample.read(REVIEW)
    assert (again.unchanged, again.unknown, len(again.claims)) == (1, [], len(first.claims) + 1)


def test_a_list_stays_a_list_when_its_folder_is_read(sample, write):
    path = write("Heron House suppliers.txt", "Highcombe Farm\n")
    for files, options in ((path, {"as_": "suppliers"}), (path.parent, {})):
        assert [claim.name for claim in sample.read(files, **options).claims] == ["Highcombe Farm"]


def test_a_document_does_not_join_a_loaded_source_of_its_name(db, sample, write):
    sample.load(write("notes.csv", "name,description\nQuillon,Makes candles.\n"))
    sample.read(write("notes.txt", "We buy candles from Quillon."), about="Heron House")
    assert "claims of 1 document" in sample.unload("notes (read)").notes[-1]
    assert db("MATCH (c:Company {name: 'Quillon'}) RETURN count(c)") == [(1,)]


def test_a_reader_of_ones_own(sample, write):
    path = write("Saltmarsh Lodge.txt", "Tablemate is marvellous.")
    (claim,) = sample.read(path, reader=lambda names: [("suppliers", 0.6) for _ in names]).claims
    assert (claim.name, claim.relation) == ("Tablemate", "suppliers")
    with pytest.raises(InputError, match="A reader must return"):
        sample.read(path, reader=lambda names: ["friend"] * 9)


def test_each_bad_file_gets_one_line_and_the_rest_are_read(db, sample, tmp_path):
    document = docx.Document()
    document.add_paragraph("Our suppliers are:")
    document.add_table(1, 2).rows[0].cells[0].text = "Clearwater Wash"
    document.save(tmp_path / "Saltmarsh Lodge.docx")
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(600, 800)
    scan.save(tmp_path / "scan.pdf")
    shutil.copy(Path(__file__).with_name("locked.pdf"), tmp_path)
    for name in ("broken.pdf", "broken.docx", "whose.txt", "picture.png"):
        (tmp_path / name).write_text("We buy from Tablemate.")
    done = db.cli("read", tmp_path)
    causes = ["damaged", "damaged", "needs a password", "a scan", "--about"]
    assert [cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True)] == [True] * 5
    assert ("Clearwater Wash" in done.stdout, "5 files could not be read" in done.stdout) == (True, True)
    assert db.cli("read", tmp_path / "scan.pdf", status=1).stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "as_", "about", "least", "some"),
    [
        ("BOEING_2017_10K.pdf", None, "The Boeing Company", 1, "Airbus SE"),
        ("apple-supplier-list.pdf", "suppliers", "Apple Inc.", 180, "Corning Incorporated"),
        ("exxon-subsidiaries.html", "subsidiaries", "Exxon Mobil Corporation", 110, "Imperial Oil Limited"),
    ],
)
def test_published_documents(data, graph, name, as_, about, least, some):
    graph.load([{"name": about}, {"name": some}], source="firms")
    result = graph.read(data / "documents" / name, as_=as_)
    assert [(claim.company, claim.name) for claim in result.claims] == [(about, some)]
    assert len(result.unknown) >= least


@pytest.mark.slow
def test_a_cluster_reads_the_same(sample, write):
    from distributed import LocalCluster

    files = [sample_files()[0].parent / "documents", write("nobody.txt", "We buy flour."), write("empty.txt", "")]
    here = sample.read(*files, dry_run=True)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        assert sample.read(*files, dry_run=True, scheduler=cluster.scheduler_address) == here
    assert (len(here.claims) > 2, len(here.failed)) == (True, 2)


def test_another_companys_document_at_the_same_path_takes_no_claims_away(db, sample, write):
    path = write("report.txt", SAYS)
    sample.read(path, about="hotel-5")
    stored = sorted(db(READ))
    path.write_text("We buy all our laundry services from Whitecap Laundry.")
    with pytest.raises(InputError, match=r"report\.txt.* by Saltmarsh Lodge.* by Heron House.*unload 'report'"):
        sample.read(path, about="Heron House")
    assert sorted(db(READ)) == stored != []
    sample.unload("report", yes=True)
    assert [claim.company_name for claim in sample.read(path, about="Heron House").claims] == ["Heron House"]


def test_a_documents_author_can_be_corrected_or_merged(db, sample, write):
    path = write("report.txt", SAYS)
    sample.read(path, about="Heron House")
    sample.read(path, about="hotel-5")
    assert sorted(row[:3] for row in db(READ)) == list(CLAIM)
    sample.merge("Heron House", "hotel-5", yes=True)
    path.write_text(f"{SAYS} That is all.")
    assert [claim.company_name for claim in sample.read(path, about="Heron House").claims] == ["Heron House"]
