"""Neo4j Browser in a real Chromium."""

import os

from playwright.sync_api import expect

from tests.support import Neo4j

expect.set_options(timeout=30_000)


def log_in(page, server, url):
    page.goto(url)
    page.locator("[data-testid=password]").fill(server.address.password)
    page.locator("[data-testid=connect]").click()
    expect(page.locator("[data-testid=carousel]")).to_be_visible()


def run_editor(page):
    frames = page.locator("[data-testid=frame]")
    before = frames.count()
    page.locator("[data-testid=editor-Run]").first.click()
    expect(frames).to_have_count(before + 1)
    return frames.first


def test_the_guide_leads_from_a_company_to_its_routes(local_sample, local_server, page):
    log_in(page, local_server, local_server.browser)
    for slide in range(4):
        page.locator("[data-testid=carousel] pre.runnable").click()
        frame = run_editor(page)
        if slide == 0:
            expect(frame).to_contain_text("min_confidence")
        elif slide == 3:
            expect(frame.locator("table")).to_contain_text("strength")
        else:
            expect(frame.locator("g.node").nth(2)).to_be_visible()
            expect(frame.locator("g.node circle.b-outline").first).to_have_attribute("fill", "#dcebfa")
            expect(frame.locator("g.relationship").filter(has_text="0.").first).to_be_attached()
            if folder := os.environ.get("SUPPLYGRAPH_SCREENSHOTS"):
                page.wait_for_timeout(2000)
                frame.screenshot(path=f"{folder}/guide-{slide}.png")
        if slide < 3:
            page.locator("[data-testid=nextSlide]").click()
    assert page.outside == []


def test_the_link_of_explain_draws_any_pair(local_sample, local_server, page):
    awkward = "A&B #1 'x' \\ é"
    local_sample.add("Dune Hotel", "A small seaside hotel with a restaurant.", id=awkward)
    local_sample.expand()
    with Neo4j(local_server.address) as db:
        ((other,),) = db("MATCH ({id: $id})-[:INFERRED_CONSUMES {rank: 1}]->(b) RETURN b.id", id=awkward)
    log_in(page, local_server, local_sample.explain(awkward, other).link)
    expect(run_editor(page).locator("g.node").filter(has_text="Dune")).to_be_visible()
    assert page.outside == []
