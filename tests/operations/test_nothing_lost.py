"""No file and no verdict is lost, and no setting goes wrong in silence."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from supplygraph import InputError

SHEET = "source,type,target,verdict\nhotel-5,INFERRED_CONSUMES,laundry-1,yes\n"
VERDICTS = "MATCH (a)-[r]->(b) WHERE 'review' IN r.sources RETURN type(r), b.id ORDER BY b.id"


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".graphml"])
def test_only_an_empty_file_or_an_earlier_export_is_replaced_unasked(sample, write, suffix):
    path = write(f"out{suffix}", "")
    for what in ("known", "companies", "inferred", "both"):
        assert sample.export(path, what, company="hotel-1")
    write(path.name, "name,description\nAcme,Anvils\n")
    with pytest.raises(InputError, match="yes=True"):
        sample.export(path)
    assert path.read_text() == "name,description\nAcme,Anvils\n"
    assert sample.export(path, "companies", yes=True) == 56


def test_a_filled_in_sheet_a_page_and_an_edited_style_are_kept(db, sample, write, tmp_path):
    sheet, page = tmp_path / "checked.csv", write("map.html", "<p>mine")
    sample.export(sheet, "inferred", company="hotel-5")
    sheet.write_text(sheet.read_text().replace(",,,,\n", ",yes,,,\n", 1))
    sample.browser_files(tmp_path)
    sample.browser_files(tmp_path)
    write("style.grass", "node { color: red; }")
    for arguments in (("export", sheet), ("plot", "descriptions", "--out", page), ("browser-files", tmp_path)):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        assert "--yes" in db.cli(*arguments, status=1).stderr
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        db.cli(*arguments, "--yes")
        db.cli(*arguments)


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv"])
def test_a_full_disk_leaves_the_old_file(db, sample, tmp_path, name):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    sample.export(path := tmp_path / name, "known", company="hotel-1")
    before, command = path.read_bytes(), [sys.executable, "-m", "supplygraph", "export", path]
    done = subprocess.run(command, env=os.environ | db.environment, preexec_fn=little_room, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n"), b"Cannot write" in done.stderr) == (1, 1, True)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_an_old_sheet_never_overrules_a_newer_verdict(db, sample, write):
    sample.load(write("checked.csv", SHEET))
    sample.reject("laundry-1", "hotel-5", "customers", by="buyer", settle=True)
    saved_again = write("checked.csv", SHEET + "hotel-5,INFERRED_CONSUMES,laundry-2,yes\n")
    copied = write("copy.csv", saved_again.read_text())
    never_loaded = write("earlier.csv", SHEET + "hotel-5,INFERRED_CONSUMES,laundry-3,\n")
    os.utime(never_loaded, (0, 0))
    for sheet in (saved_again, copied, never_loaded):
        assert "hotel-5" not in (said := " ".join(sample.load(sheet).warnings))
        assert "Saltmarsh Lodge is not a customer of" in said
        assert db(VERDICTS) == [("NOT_SUPPLIES", "hotel-5"), ("CONSUMES", "laundry-2")]
    changed = sample.load(write("checked.csv", SHEET.replace("laundry-1,yes", "laundry-2,no")))
    assert "reverses 1 verdict" in changed.warnings[0]
    assert {verdict.id for verdict in sample.verdicts(disputed=True)} == {"laundry-2"}  # with its copy


def test_undoing_an_old_receipt_leaves_a_later_verdict(db, sample, caplog):
    receipt = sample.accept("hotel-5", "laundry-1", "suppliers")
    sample.reject("hotel-5", "laundry-1", "suppliers", by="buyer", settle=True)
    before = db.dump()
    sample.undo(receipt)
    assert (db.dump(), "buyer has given another" in caplog.text) == (before, True)


@pytest.mark.parametrize(("option", "value"), [("--source", "extra"), ("--where", "grade>1"), ("--where-edge", "k=1")])
def test_a_saved_setting_that_no_longer_fits_is_named(db, sample, write, option, value):
    files = write("a.csv", "id,grade\nhotel-1,2\n"), write("b.csv", "supplier,customer,k\nfarm-1,hotel-5,1\n")
    sample.load(*files, source="extra")
    db.cli("expand", "--relation", "competitors", option, value, "--save")
    assert f"saved setting {option} {value}" in db.cli("unload", "extra", "--yes").stderr
    before = db.dump()
    assert f"expand {option} '' --save" in db.cli("expand", status=1).stderr
    assert f"saved setting {option} {value}" in db.cli("doctor", status=1).stdout
    assert db.dump() == before
    db.cli("expand", option, "", "--save")
    db.cli("doctor")


def test_doctor_finds_a_wrong_index_and_a_company_with_no_id(db, sample):
    db("DROP INDEX company_embedding")
    db("""CREATE VECTOR INDEX company_embedding FOR (c:Company) ON c.embedding
          OPTIONS {indexConfig: {`vector.dimensions`: 8, `vector.similarity_function`: 'cosine'}}""")
    assert "index is for 8 numbers" in db.cli("doctor", status=1).stdout
    assert sample.recommend(text="A hotel", scorer="tsr-e")
    sample.expand()
    db.cli("doctor")
    db("CREATE (:Company {name: 'Nameless Ltd'})")
    assert "Nameless Ltd" in db.cli("doctor", status=1).stdout
    assert "Nameless Ltd" in db.cli("expand").stderr
