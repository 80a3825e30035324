"""The workbench's main paths in a real Chromium, with an accessibility check of every page on the way."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.serving import TOKEN

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

AWKWARD = "<img src=x onerror=alert(1)> & Söhne"
LEDGER = f"""Date,Supplier,Category,Amount
03/04/2025,{AWKWARD},Flour,1000.50
05/04/2025,Capita Resourcing,Staff,200
06/05/2025,Capita plc,Advice,300
"""


@pytest.fixture
def visit(page, workbench):
    """Sign in as Ann. Nothing may break the content policy, or leave the machine."""
    refused = []
    page.on("console", lambda message: refused.append(message.text) if "Content Security" in message.text else None)
    page.goto(f"{workbench.url}/name?token={TOKEN}")
    page.get_by_role("textbox").fill("Ann")
    page.get_by_role("button", name="Save").click()
    yield lambda path: (page.goto(workbench.url + path), settled(page))
    assert (page.errors, page.outside, refused) == ([], [], [])


def settled(page):
    expect(page.locator(".loading:visible, [data-poll]")).to_have_count(0)
    assert [(found["id"], found["nodes"][0]["html"]) for found in Axe().run(page).response["violations"]] == []
    page.set_viewport_size({"width": 380, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.set_viewport_size({"width": 1400, "height": 900})


def test_from_an_empty_graph_to_the_dealings_behind_a_total(db, graph, page, visit, write):
    visit("/")
    page.locator("[type=file]").set_input_files(write("ledger.csv", LEDGER))
    expect(page.get_by_role("alert")).to_contain_text("“Buyer of every row”")
    settled(page)
    page.get_by_label("Buyer of every row").fill("Us")
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_role("alert")).to_contain_text("Date order")
    page.get_by_label("Date order").select_option("dmy")
    page.get_by_role("button", name="Check again").click()
    expect(page.locator(".sums")).to_contain_text("1,500.50")
    assert db("MATCH (c:Company) RETURN c") == []
    page.get_by_role("button", name="Load").dblclick()
    expect(page.get_by_text("Done.")).to_be_visible()
    page.reload()
    assert graph.spend().total == 1500.5

    visit("/review?relation=owners")
    page.keyboard.press("y")
    expect(page.get_by_role("status")).to_contain_text("Capita Resourcing")
    visit("/spend?by=group")
    expect(page.get_by_role("link", name=AWKWARD)).to_be_visible()
    page.get_by_role("link", name="500.00", exact=True).click()
    expect(page.locator(".answer")).to_contain_text("2 dealings, with a total of 500.00")
    settled(page)
    with page.expect_popup() as report:
        page.get_by_role("link", name="Printable report").click()
    expect(report.value.locator("td.name").first).to_have_css("font-weight", "600")

    visit("/screening")
    page.locator("[type=file]").set_input_files(write("barred.csv", "name\nCapita Public Limited Company\n"))
    page.get_by_role("link", name=re.compile("See the")).click()
    settled(page)
    page.get_by_role("listitem").filter(has_text="Capita plc listed").get_by_role("button", name="Clear").click()
    expect(page.get_by_role("heading", name="Cleared")).to_be_visible()
    page.locator("[type=file]").set_input_files(write("barred.csv", "name\nAnother Firm\n"))
    expect(page.locator(".answer")).to_contain_text("lacks 1 of the 1 names")
    assert graph.screen().hits
    page.get_by_role("button", name="Replace the list").click()
    expect(page.get_by_text("There is no hit.")).to_be_visible()

    visit("/data")
    page.get_by_role("listitem").filter(has_text=re.compile(r"^ledger")).get_by_role("button").click()
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    assert db.edges() == []


def test_from_a_search_to_a_verdict_and_a_dispute(sample, page, visit):
    visit("/")
    page.get_by_role("searchbox").press_sequentially("saltm")
    expect(page.get_by_role("link", name=re.compile("^Saltmarsh Lodge"))).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Saltmarsh Lodge")
    settled(page)
    lead = sample.recommend("hotel-5", "suppliers")[0]
    row = page.locator("#suppliers li").filter(has=page.get_by_text(lead.name, exact=True))
    row.locator("summary").click()
    expect(row).to_contain_text(lead.reason)
    row.get_by_role("button", name=re.compile("^Yes")).click()
    expect(row.locator(".tag")).to_have_text("known")
    page.get_by_role("link", name=f"Show the suppliers of {lead.name}").click()
    expect(page.locator(".network")).to_contain_text("Tier 2 suppliers")

    sample.reject("hotel-5", lead.id, "suppliers", by="Bob", comment="Not since 2020")
    visit("/disputes")
    page.get_by_role("link", name=re.compile(lead.name)).click()
    expect(page.get_by_text("Not since 2020")).to_be_visible()
    page.get_by_label("Settle it").check()
    page.keyboard.press("y")
    expect(page.get_by_role("status")).to_contain_text("Saved: yes")
    assert sample.verdicts(disputed=True) == []

    visit("/review")
    question = page.get_by_role("heading", level=1).inner_text()
    page.keyboard.press("n")
    expect(page.get_by_role("heading", level=1)).not_to_have_text(question)
    page.wait_for_load_state()
    page.keyboard.press("u")
    expect(page.get_by_role("heading", level=1)).to_have_text(question)
    for path in ("/search?q=who makes bread", "/risk?country=France", "/risk?view=exposure&company=hotel-1"):
        visit(path)
        expect(page.locator("td a").first).to_be_visible()
    for path in ("/history", "/news", "/company/partners?id=hotel-1&relation=suppliers", "/company?id=nobody"):
        visit(path)
