"""What the pages' forms do, through a plain HTTP client."""

import html
import re
import secrets

import pytest

from supplygraph.web.notices import as_notices, merge_question

HEADER = "Date,Buyer,Supplier,Category,Amount\n"
FINANCE, ESTATES = HEADER + "2025-01-05,Us,Mill,Flour,10\n", HEADER + "2025-01-05,Us,Dairy,Milk,4\n"


def sent(client, path, data=None, **files):
    """Send a form, and return the page that its job ends with."""
    page = client.post(path, data={"once": secrets.token_hex(8), **(data or {})}, follow_redirects=True, **files)
    while "data-poll" in page.text:
        page = client.get(page.url)
    assert page.status_code == 200, page.text
    return page


def checked(client, text, name="export.csv", **options):
    return sent(client, "/data/files", options, files={"files": (name, text.encode())})


def pressed(client, page, path, **options):
    hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    return sent(client, path, hidden | options)


@pytest.mark.slow
def test_a_file_with_a_used_name_is_said_to_correct_and_both_can_be_kept(graph, client):
    first = checked(client, FINANCE)
    assert "Keep both" not in first.text
    pressed(client, first, "/data/load")
    second = checked(client, ESTATES)
    assert "A file named export.csv was loaded before" in second.text
    assert "10.00 would no longer count" in second.text
    pressed(client, pressed(client, second, "/data/keep-both"), "/data/load")
    assert graph.spend().total == 14
    assert client.post("/api/overview").json()["sources"] == ["export", "export (2)"]
    assert "export (3).csv" in checked(client, FINANCE).text


@pytest.mark.slow
def test_a_check_is_repeated_if_a_colleague_has_loaded_that_name_since(graph, client):
    mine, theirs = checked(client, FINANCE), checked(client, ESTATES)
    loaded = pressed(client, theirs, "/data/load")
    assert pressed(client, theirs, "/data/load").url == loaded.url  # a double click
    assert "Done." in client.get(loaded.url).text
    assert "Keep both" in pressed(client, mine, "/data/load").text
    assert graph.spend().total == 4


@pytest.mark.slow
def test_a_document_of_a_company_added_by_hand_is_not_replaced_unasked(graph, client):
    pressed(client, checked(client, FINANCE), "/data/load")
    assert "new company" in sent(client, "/data/add", {"name": "Tarn Bakery", "text": "It bakes bread."}).text
    report = "<p>We buy our flour from Mill.</p>", "report.html"
    assert (
        "Done."
        in pressed(client, checked(client, *report, about="Tarn Bakery"), "/data/load", about="Tarn Bakery").text
    )
    assert "report (2).html" in checked(client, *report, about="Us").text


@pytest.mark.slow
def test_names_are_folded_and_a_family_is_shown_with_what_it_is_paid(graph, client):
    names = ["Capita plc", "Capita Resourcing", "Capita Symonds", "Mill Ltd", "MILL LIMITED"]
    names += ["Brakewell GmbH", "Brakewell GmbH & Co. KG"]
    page = checked(client, HEADER + "".join(f"2025-01-05,Us,{name},Staff,200\n" for name in names))
    assert (page.text.count('class="folded"'), 'class="limits"' in page.text) == (3, False)
    assert "/data#duplicates" in page.text
    pressed(client, page, "/data/load")
    family = client.get("/review", params={"relation": "owners", "company": "Capita plc"}).text
    assert "Paid for: Staff" in family
    assert "200 by Us" in family
    assert client.get("/parts/group", params={"id": "Capita plc"}).status_code == 200


@pytest.mark.slow
def test_an_address_that_is_sent_on_undoes_nobody_elses_verdict(graph, workbench, client):
    pressed(client, checked(client, FINANCE), "/data/load")
    saved = sent(client, "/verdict", {"company": "Mill", "other": "Us", "relation": "competitors", "answer": "yes"})
    done = {"done": saved.url.params["done"]}
    with workbench.client("Bob") as bob:
        assert "Undo" not in bob.get(saved.url).text
        assert bob.post("/undo", data=done).status_code == 400
    assert len(graph.verdicts()) == 1
    sent(client, "/undo", done)
    assert graph.verdicts() == []


@pytest.mark.slow
def test_a_total_leads_to_all_of_its_dealings_or_to_none(graph, client):
    rows = "".join(f"2025-01-05,Us,Firm {number},Parts,1\n" for number in range(70))
    pressed(client, checked(client, HEADER + rows, exact_names="true"), "/data/load", exact_names="true")

    def totals(path, **parameters):
        page = client.get(f"/parts/report/{path}", params=parameters).text
        links = re.findall(r'href="([^"]+)" title="The dealings behind this"', page)
        behind = (client.get(f"/parts/report{html.unescape(link)}").text for link in links)
        return [float(re.search(r"a total of (\d+)", text)[1]) for text in behind]

    assert totals("spend", top=2) == [1, 1]
    assert totals("impact", company=[f"Firm {number}" for number in range(70)]) == [70]


def test_lists_of_matches_are_one_notice_after_those_that_need_attention():
    warnings = ["Matched 3 names by spelling (x would not): 'a' as A.", "Also: 'b' as B; 'c' as C.", "Row 6: no date."]
    assert [(notice.line, len(notice.items)) for notice in as_notices(warnings)] == [
        ("Row 6: no date.", 0),
        ("Matched 3 names by spelling", 3),
    ]


def test_a_merge_is_asked_about_without_commands_or_needless_ids():
    asked = "This moves 2 edges and the values of A + B (id A + B) to C (id c-1). `unmerge` takes that back."
    assert merge_question(asked).startswith("This moves 2 links and the values of A + B to C (id c-1). “Part again”")


@pytest.mark.slow
def test_two_companies_documents_of_one_name_can_both_be_kept(db, sample, client):
    says = "We buy all our laundry services from Clearwater Wash."
    assert "must be by a company of the graph" in checked(client, says, "report.txt").text
    pressed(client, checked(client, says, "report.txt", about="Heron House"), "/data/load", about="Heron House")
    second = checked(client, f"{says} That is all.", "report.txt", about="hotel-5")
    assert "the earlier file of this name was by Heron House" in second.text
    assert "must be by a company of the graph" not in second.text
    pressed(client, pressed(client, second, "/data/keep-both", about="hotel-5"), "/data/load", about="hotel-5")
    buyers = db("MATCH (a)-[:INFERRED_CONSUMES {calibration: 'read'}]->() RETURN a.name ORDER BY a.name")
    assert buyers == [("Heron House",), ("Saltmarsh Lodge",)]
